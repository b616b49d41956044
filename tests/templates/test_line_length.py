from django.conf import settings

LIMIT = 160


def test_no_line_of_a_template_passes_the_limit():
    """`bin/format` breaks no line of a template, as only its author knows where a space would show."""
    paths = list((settings.ASSETS_DIR / "templates").rglob("*.html"))
    assert paths
    too_long = [
        f"{path}:{number}"
        for path in paths
        for number, line in enumerate(path.read_text("utf-8").splitlines(), 1)
        if len(line) > LIMIT
    ]
    assert too_long == []
