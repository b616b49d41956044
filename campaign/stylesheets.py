"""The style sheets that every page has. A feature adds its own in `plugin.py`."""

from campaign.registry import Registry

STYLESHEETS = Registry[int]("style sheet")


def add_stylesheet(name: str, position: int) -> None:
    """For `static/css/NAME.css`. Lower positions come first."""
    STYLESHEETS.add(f"css/{name}.css", position)
