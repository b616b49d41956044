"""The front matter that becomes a note's title, kind, tags and aliases. All other properties stay in its text."""

import json
import re
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from campaign.notes import front_matter
from campaign.notes.models import MAX_LABELS, MAX_TITLE, Note
from campaign.text import fold

_WORDS = {
    "scene": "scene scenes",
    "person": "person persons people npc npcs character characters",
    "place": "place places location locations",
    "faction": "faction factions organisation organisations organization organizations",
    "handout": "handout handouts",
}
KINDS = {word: kind for kind, words in _WORDS.items() for word in words.split()}
_NAMES = {"title": "title", "kind": "kind", "tag": "tags", "tags": "tags", "alias": "aliases", "aliases": "aliases"}
_MAX_PROPERTY = 4000


@dataclass
class Properties:
    title: str
    kind: str = Note.Kind.OTHER.value
    tags: list[str] = field(default_factory=list)
    aliases: list[str] = field(default_factory=list)


def _blocks(text: str) -> tuple[list[str], str]:
    """Each property with its further lines, and the rest of the text."""
    body = front_matter.split(text)[1]
    lines = text[: len(text) - len(body)].rstrip().split("\n")[1:-1]
    return re.split(r"\n(?=\w)", "\n".join(lines)) if lines else [], body


def _joined(blocks: list[str], body: str) -> str:
    return "\n".join(["---", *blocks, "---", body]) if blocks else body


def _values(block: str, *, is_list: bool) -> list[str] | None:
    """None unless it is text, or a list of texts."""
    import yaml  # noqa: PLC0415

    typed = block.partition(":")[2]
    if len(block) > _MAX_PROPERTY or block.count("[") + block.count("{") > MAX_LABELS:
        return None
    try:
        # This loader makes only strings, lists and dicts, so "No" and "010" stay as typed.
        value = yaml.load(f"value:{typed}", yaml.BaseLoader)["value"]
    except (yaml.YAMLError, RecursionError, ValueError):
        value = ""
    if (
        "\n" not in typed.strip()
        and isinstance(value, str)
        and typed.strip().startswith(value)
        and typed.strip() not in ("''", '""')
    ):
        # People write "title: Act 1: Docks" and "tags: #npc", which YAML refuses or takes for a comment.
        value = typed.strip().strip("\"'")
    if isinstance(value, str):
        value = value.split(",") if is_list else [value]
    if not isinstance(value, list) or not all(isinstance(each, str) and each.isprintable() for each in value):
        return None
    return [each.strip() for each in value if each.strip()]


def _take(found: Properties, name: str, values: list[str]) -> bool:
    """Whether it was understood in full."""
    if len(values) > MAX_LABELS or any(len(each) > MAX_TITLE for each in values):
        return False
    if name == "tags":
        tags = (tag.strip() for each in values for tag in re.split(r"(?:^|\s)#", each))
        values = list(dict.fromkeys(filter(None, tags)))
        if len(values) > MAX_LABELS:
            return False
    if name in ("tags", "aliases"):
        if getattr(found, name):
            return False
        setattr(found, name, values)
    elif len(values) != 1:
        return not values
    elif name == "title":
        found.title = values[0]
    elif fold(values[0]) in (*KINDS, Note.Kind.OTHER):
        found.kind = KINDS.get(fold(values[0]), Note.Kind.OTHER.value)
    else:
        return False
    return True


def read(path: str, text: str) -> tuple[Properties, str]:
    """With no `kind`, its `type` or else its folder may say what it is."""
    file = PurePosixPath(path)
    found = Properties(file.stem.strip()[:MAX_TITLE] or "Untitled")
    types = [value for name, values in front_matter.split(text)[0] if fold(name) == "type" for value in values]
    hints = map(fold, [*types, *reversed(file.parent.parts)])
    found.kind = next((KINDS[hint] for hint in hints if hint in KINDS), found.kind)
    blocks, body = _blocks(text)
    kept, seen = [], set()
    for block in blocks:
        typed = fold(block.partition(":")[0])
        name = _NAMES.get(typed) if typed not in seen else None
        seen.add(typed)
        values = _values(block, is_list=name in ("tags", "aliases")) if name else None
        if name is None or values is None or not _take(found, name, values):
            kept.append(block)
    return found, _joined(kept, body).strip("\n").rstrip()


def write(path: str, properties: Properties, text: str) -> str:
    """Names only what the path does not say."""
    implied = read(path, text)[0]
    blocks, body = _blocks(text)
    taken = {fold(block.partition(":")[0]) for block in blocks}
    own = [
        f"{name}: {json.dumps(value, ensure_ascii=False)}"
        for name, value in vars(properties).items()
        if value != getattr(implied, name) and name not in taken
    ]
    return _joined(own + blocks, body) + "\n"
