"""A campaign's notes as files: one for each note, or for all the parts of a long one."""

import posixpath
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import count

from django.db.models import Q, QuerySet

from campaign.notes.links import Directory
from campaign.notes.markdown import pieces
from campaign.notes.models import Note
from campaign.notes.permissions import notes_of
from campaign.pictures.converting import writable_name
from campaign.pictures.embeds import name_key
from campaign.seats.models import Seat
from campaign.text import fold
from campaign.vault import parts, properties
from campaign.vault.links import NOTE_ENDING, Index, outside_code
from campaign.vault.models import Source
from campaign.vault.properties import Properties
from campaign.vault.reading import checksum

_RESERVED = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)


@dataclass
class Document:
    path: str
    notes: list[Note]
    source: Source | None = None

    @property
    def note(self) -> Note:
        return self.notes[0]

    @property
    def state(self) -> str:
        def held(note: Note) -> list[object]:
            pictures = [(each.file_name, each.picture) for each in note.attachments.all() if each.file_name]
            return [note.title, note.text, str(note.kind), note.tags, note.aliases, note.removed, pictures]

        return checksum(ascii([held(note) for note in self.notes]).encode())

    @property
    def is_edited(self) -> bool:
        return self.source is None or self.source.state != self.state

    @property
    def has_readers(self) -> bool:
        return any(note.handouts.all() or not note.author.is_master for note in self.notes)

    @property
    def text(self) -> str:
        return parts.join([note.text for note in self.notes if not note.removed] or [""])


def _loaded(campaign_id: int) -> QuerySet[Note]:
    return notes_of(campaign_id).select_related("author").prefetch_related("handouts", "attachments", "sources")


def _grouped(notes: Iterable[Note]) -> list[Document]:
    """Those that came from no file have no path yet."""
    from_files: dict[str, Document] = {}
    written_here = []
    for note in sorted(notes, key=lambda note: ([each.part for each in note.sources.all()], note.pk)):
        if source := next(iter(note.sources.all()), None):
            from_files.setdefault(source.path, Document(source.path, [], source)).notes.append(note)
        else:
            written_here.append(Document("", [note]))
    return [*from_files.values(), *written_here]


def document_of(campaign_id: int, note_id: int | None) -> Document | None:
    paths = Source.objects.filter(note=note_id or 0).values("path")
    found = _grouped(_loaded(campaign_id).filter(Q(pk=note_id or 0) | Q(sources__path__in=paths)))
    return found[0] if found else None


def _file_name(title: str) -> str:
    """One that every system accepts, and that Obsidian can link to."""
    name = " ".join(re.sub(r'[\x00-\x1f<>:"/\\|?*#^\[\]]', " ", title).split())
    name = name.encode()[:200].decode(errors="ignore").strip(". ") or "Untitled"
    return f"_{name}" if _RESERVED.match(name) else name


def _numbered(path: str) -> Iterator[str]:
    stem, ending = posixpath.splitext(path)
    yield path
    yield from (f"{stem} {number}{ending}" for number in count(2))


class Collection:
    """All of a campaign's notes, secrets too. For a game master."""

    def __init__(self, seat: Seat) -> None:
        self.directory = Directory(seat)
        found = _grouped(_loaded(seat.campaign_id).prefetch_related("redirects"))
        self.documents = [each for each in found if each.source or not each.note.removed]
        taken = {fold(each.path) for each in self.documents}
        for document in self.documents:
            if not document.path:
                author = document.note.author
                folder = "" if author.is_master else f"Players/{_file_name(author.name)}/"
                paths = _numbered(f"{folder}{_file_name(document.note.title)}.md")
                document.path = next(path for path in paths if fold(path) not in taken)
                taken.add(fold(document.path))
        self.standing = [each for each in self.documents if not all(note.removed for note in each.notes)]
        self.paths = {note.pk: each.path for each in self.standing for note in each.notes}

    @cached_property
    def pictures(self) -> dict[int, dict[str, tuple[str, str]]]:
        """For each document's first note, the path and digest of its pictures by `name_key`."""
        found: dict[int, dict[str, tuple[str, str]]] = {}
        taken = {fold(each.path): "a note" for each in self.documents}
        for document in self.standing:
            known = document.source.pictures if document.source else {}
            own = found[document.note.pk] = {}
            for each in (each for note in document.notes for each in note.attachments.all() if each.picture):
                name = _file_name(each.file_name or f"{document.note.title} portrait.webp")
                beside = posixpath.join(posixpath.dirname(document.path), name)
                paths = _numbered(writable_name(known[each.file_name][0] if each.file_name in known else beside))
                path = next(path for path in paths if taken.setdefault(fold(path), each.picture) == each.picture)
                own[name_key(each.file_name)] = path, each.picture
        return found

    @cached_property
    def _index(self) -> Index:
        pictures = (path for own in self.pictures.values() for path, _ in own.values())
        return Index([*(each.path for each in self.standing), *pictures])

    def file_text(self, document: Document) -> str:
        """As it came, unless it has been edited or a picture's name must change."""
        source = document.source
        if source and not document.is_edited and all(writable_name(name) == name for name in source.pictures):
            return source.original
        note = document.note
        text = outside_code(document.text, lambda prose: pieces.NAMED.sub(partial(self._link, document), prose))
        return properties.write(document.path, Properties(note.title, note.kind, note.tags, note.aliases), text)

    def _link(self, document: Document, link: re.Match[str]) -> str:
        """Obsidian goes by the names of files, not by titles or aliases."""
        piece = pieces.named_piece(link)
        if piece is None:
            return link[0]
        if piece.kind == "embed":
            path = self.pictures.get(document.note.pk, {}).get(name_key(piece.name), ("", ""))[0]
            by_path = f"![[{path}|{piece.alt}]]" if piece.alt else f"![[{path}]]"
        else:
            target = self.directory.resolve(document.note, [piece.name]).get(piece.name)
            path = self.paths.get(target.pk, "") if target and target.kind == "note" else ""
            by_path = f"[[{NOTE_ENDING.sub('', path)}{''.join(piece.name.partition('#')[1:])}|{piece.text}]]"
        return by_path if path and self._index.find(piece.name, document.path) != path else link[0]
