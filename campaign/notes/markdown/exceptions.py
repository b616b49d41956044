class TooIntricate(Exception):
    """The message says what to simplify."""
