from collections.abc import Iterable


def listed(things: Iterable[object]) -> str:
    """Such as "Ana, Ben and Cleo"."""
    *first, last = [str(each) for each in things] or [""]
    return f"{', '.join(first)} and {last}" if first else last
