"""From files to drafts of notes. It knows nothing of the campaign."""

import hashlib
import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from campaign.exceptions import Refused
from campaign.notes.services import MAX_NOTES
from campaign.pictures import encoding
from campaign.pictures.encoding import MEGABYTE
from campaign.spreadsheets.files import decode
from campaign.vault import limits, parts, properties
from campaign.vault.files import File, Unreadable, clutter_in, in_order, is_safe
from campaign.vault.links import NOTE_ENDING, PICTURE_ENDING, Index, Linked
from campaign.vault.properties import Properties


@dataclass
class Draft:
    path: str
    original: str
    properties: Properties
    texts: list[str]
    links: dict[str, str]
    """Paths, by the folded name in the link."""
    pictures: dict[str, tuple[str, str]]
    """The path and checksum of each, by its name in the note."""


@dataclass
class Vault:
    drafts: list[Draft] = field(default_factory=list)
    pictures: dict[str, File] = field(default_factory=dict)
    skipped: list[tuple[str, str]] = field(default_factory=list)
    """Each path with its reason."""


def checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:32]


def _objection(file: File) -> str:
    if not is_safe(file.path):
        return "Its path is too long, or leads outside the folder."
    if file.fault:
        return file.fault
    if file.path.lower().endswith(".excalidraw.md"):
        return "It is a drawing. Export it as a PNG."
    if NOTE_ENDING.search(file.path):
        too_long = f"A note's file may have {limits.MAX_NOTE_FILE // 1024} KB. Divide it."
        return too_long if file.size > limits.MAX_NOTE_FILE else ""
    if PICTURE_ENDING.search(file.path):
        return encoding.TOO_LARGE if file.size > encoding.MAX_BYTES else ""
    return "It is not Markdown, or a JPEG, PNG, WebP, GIF or HEIC picture."


def _usable(files: Iterable[File], vault: Vault) -> dict[str, File]:
    usable: dict[str, File] = {}
    clutter = set()
    for file in in_order(files):
        if own := clutter_in(file.path):
            clutter.add(own)
        elif reason := "Another file has the same path." if file.path in usable else _objection(file):
            vault.skipped.append((file.path, reason))
        else:
            usable[file.path] = file
    vault.skipped += [(path, "It is hidden, or a program's own.") for path in sorted(clutter)]
    return usable


def _check_limits(notes: list[File], pictures: Iterable[File]) -> None:
    text = sum(file.size for file in notes)
    if len(notes) > MAX_NOTES:
        raise Refused(f"That is {len(notes):,} notes, and a campaign can have {MAX_NOTES:,}.")
    if text > limits.MAX_ALL_TEXT or text + sum(file.size for file in pictures) > limits.MAX_UNPACKED:
        raise Refused(
            f"That is too much at once. Unpacked, notes may take {limits.MAX_ALL_TEXT // MEGABYTE} MB, "
            f"and {limits.MAX_UNPACKED // MEGABYTE} MB with their pictures."
        )


def _text_of(file: File) -> str:
    text = decode(content) if (content := file.read()) else ""
    if text is None or "\0" in text:
        raise Unreadable("It is not text that can be read. Save it as UTF-8.")
    return re.sub(r"\r{1,2}\n|\r", "\n", text).lstrip("\ufeff")


def read(files: Iterable[File]) -> Vault:
    vault = Vault()
    usable = _usable(files, vault)
    notes = [file for path, file in usable.items() if NOTE_ENDING.search(path)]
    pictures = {path: file for path, file in usable.items() if PICTURE_ENDING.search(path)}
    _check_limits(notes, pictures.values())
    checksums = {}
    for path, file in pictures.items():
        try:
            checksums[path] = checksum(file.read())
        except Unreadable as reason:
            vault.skipped.append((path, str(reason)))
    index = Index([*(file.path for file in notes), *checksums])
    for file in notes:
        linked = Linked(index, file.path)
        try:
            original = _text_of(file)
            found, text = properties.read(file.path, original.lstrip("\n"))
            texts = parts.split(linked.convert(text))
        except Unreadable as reason:
            vault.skipped.append((file.path, str(reason)))
            continue
        embedded = {name: (path, checksums[path]) for name, path in linked.pictures.items()}
        vault.drafts.append(Draft(file.path, original, found, texts, linked.notes, embedded))
        vault.pictures |= {path: pictures[path] for path in linked.pictures.values()}
        missing = sorted(linked.missing)[:20]
        vault.skipped += [(name, f"{file.path} shows it, but it did not come along.") for name in missing]
    vault.skipped += [(path, "No note shows this picture.") for path in checksums if path not in vault.pictures]
    return vault
