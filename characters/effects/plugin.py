"""Conditions with effects. Their columns are a `Condition`'s, so there is nothing to declare."""
