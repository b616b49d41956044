"""The properties at the top of a note, between two lines of `---`."""

import re

_BLOCK = re.compile(r"---[ \t]*\n(.*?)\n---[ \t]*(?:\n|\Z)", re.DOTALL)
_PROPERTY = re.compile(r"(\w[^:]{0,60}):(?:[ \t](.*))?")


def split(text: str) -> tuple[list[tuple[str, list[str]]], str]:
    """Each name with its values, and the rest of the text. Values stay as typed: YAML would read 010 as 8."""
    block = _BLOCK.match(text)
    if not block:
        return [], text
    properties: list[tuple[str, list[str]]] = []
    for line in block[1].split("\n"):
        if named := _PROPERTY.fullmatch(line):
            properties.append((named[1], _values(named[2] or "")))
        elif properties and line.startswith((" ", "\t", "- ", "#")):
            properties[-1][1].extend(_values(line.strip().removeprefix("- ")))
        elif line.strip():
            # Prose between two rules.
            return [], text
    return properties, text[block.end() :]


def _values(typed: str) -> list[str]:
    typed = typed.strip()
    is_list = re.fullmatch(r"\[[^\[\]\"']*\]", typed)
    values = [each.strip() for each in typed[1:-1].split(",")] if is_list else [typed]
    return [value[1:-1] if re.fullmatch(r"\"[^\"]*\"|'[^']*'", value) else value for value in values if value]
