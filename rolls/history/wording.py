"""The sentences beside the figures. Every page takes them from here, so that no two can disagree."""

from django.template.defaultfilters import pluralize

from rolls.history.tallies import Tally


def expectation(tally: Tally) -> str:
    if not tally.without_odds:
        return f"The odds gave {tally.expected:,.1f} successes."
    known = f"Luck counts only the {tally.with_odds:,} with known odds"
    return f"{known}: {tally.passed_with_odds:,} passed, where the odds gave {tally.expected:,.1f}."


def against_the_odds(tally: Tally) -> str:
    """What follows "The party", or a name."""
    passed = f"passed {tally.passed:,} of {tally.tests:,} test{pluralize(tally.tests)}"
    if tally.without_odds:
        return f"{passed}. {expectation(tally)}"
    return f"{passed}, where the odds gave {tally.expected:,.1f}."


def left_out(tally: Tally) -> str:
    parts = []
    if tally.opposing:
        parts.append(f"{tally.opposing:,} roll{pluralize(tally.opposing)} by opponents")
    if tally.void:
        parts.append(f"{tally.void:,} voided roll{pluralize(tally.void)}")
    return f"Not counted as passed or failed: {' and '.join(parts)}." if parts else ""


def surplus(number: float) -> str:
    return f"{number:+.1f}".replace("-", "−") if round(number, 1) else "0"
