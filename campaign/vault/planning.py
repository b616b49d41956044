"""Which note each file belongs to, and what an import may do to it without asking."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import chain, count
from pathlib import PurePosixPath

from campaign.notes.links import spellings
from campaign.pictures.converting import as_named
from campaign.pictures.embeds import name_key
from campaign.seats.models import Seat
from campaign.text import fold
from campaign.vault import parts, properties
from campaign.vault.documents import Collection, Document
from campaign.vault.links import key_of, name_of
from campaign.vault.models import Item
from campaign.vault.reading import Draft, checksum

Status = Item.Status
EDITED = "It has been edited here, and the file differs."
SHARED = "Players can read it, and would get the new text and pictures."
NAMESAKE = "A note of this name is here already, and did not come from this file."
REMOVED = "Its note has been removed here. Restore that first."


@dataclass
class Plan:
    draft: Draft
    title: str
    status: str = Status.NEW.value
    reason: str = ""
    note_id: int | None = None
    state: str = ""
    """Of the notes, when this was planned."""
    is_in_step: bool = False
    """The file says what the note says already."""
    pictures: list[str] = field(default_factory=list)
    """The names of those to store."""
    redirects: dict[str, str] = field(default_factory=dict)
    """Paths, for the links that name a file and not its title."""


def _matches(drafts: list[Draft], documents: list[Document]) -> dict[str, Document]:
    """By path; then by path without the folder that was zipped; then by name. Only what is unambiguous."""
    found: dict[str, Document] = {}

    def inner(path: str) -> str:
        return key_of(path).split("/", 1)[-1]

    ways: list[tuple[Callable[[str], str], Callable[[str], str]]] = [
        (str, str),
        (key_of, key_of),
        (inner, key_of),
        (key_of, inner),
        (inner, inner),
        (name_of, name_of),
    ]
    for of_file, of_note in ways:
        used = {id(each) for each in found.values()}
        free = defaultdict(list)
        for each in documents:
            if id(each) not in used and (of_note is not name_of or each.note.author.is_master):
                free[of_note(each.path)].append(each)
        waiting = [draft.path for draft in drafts if draft.path not in found]
        claims = Counter(map(of_file, waiting))
        found |= {
            path: free[of_file(path)][0] for path in waiting if claims[of_file(path)] == 1 == len(free[of_file(path)])
        }
    return found


def is_same_place(one: str, other: str) -> bool:
    one, other = f"/{key_of(one)}", f"/{key_of(other)}"
    return one.endswith(other) or other.endswith(one)


def _changed_pictures(seat: Seat, draft: Draft, document: Document) -> list[str]:
    """Not those that are as they were last imported, or as they were downloaded."""
    before = document.source.pictures if document.source else {}
    changed = [name for name, (_, digest) in draft.pictures.items() if before.get(name, ["", ""])[1] != digest]
    if not changed:
        return []
    attached = {each.picture: each.file_name for note in document.notes for each in note.attachments.all()}
    stored = seat.campaign.pictures.filter(digest__in=attached).values_list("digest", "full")
    known, wanted = set(), set(map(name_key, changed))
    for digest, content in stored.iterator(chunk_size=5):
        known.add(checksum(bytes(content)))
        if name_key(attached[digest]) in wanted:
            known.add(checksum(as_named(bytes(content), attached[digest])))
    return [name for name in changed if draft.pictures[name][1] not in known]


def _compare(seat: Seat, collection: Collection, draft: Draft, document: Document) -> Plan | None:
    """None if the file is to be a new note after all."""
    plan = Plan(draft, document.note.title, Status.SAME.value, note_id=document.note.pk, state=document.state)
    source, in_place = document.source, is_same_place(draft.path, document.path)
    if document.note.removed:
        return replace(plan, status=Status.SKIPPED.value, reason=REMOVED) if in_place else None
    if document.path.endswith(f"/{draft.path}"):
        # A file sent by itself keeps the kind that its folder gave it.
        draft.properties.kind = properties.read(document.path, draft.original.lstrip("\n"))[0].kind
    plan.pictures = _changed_pictures(seat, draft, document)
    plan.is_in_step = draft.original == collection.file_text(document)
    if not plan.pictures and (plan.is_in_step or (source and source.original == draft.original)):
        return plan
    if source is None or not in_place:
        plan.reason = NAMESAKE
    elif document.is_edited:
        plan.reason = EDITED
    if document.has_readers:
        plan.reason = f"{plan.reason} {SHARED}".strip()
    if plan.reason:
        return replace(plan, status=Status.HELD.value, pictures=list(draft.pictures))
    if len(draft.texts) > 1 or len(document.notes) > 1:
        # A picture may have moved to another part.
        plan.pictures = list(draft.pictures)
    assert source
    if properties.read(source.path, source.original.lstrip("\n"))[0].title != draft.properties.title:
        plan.title = ""
    return replace(plan, status=Status.UPDATED.value)


def free_title(draft: Draft, taken: set[str], *, is_contested: bool = False) -> str:
    """Notes of one name are told apart by their folders."""
    title, folders = draft.properties.title, PurePosixPath(draft.path).parent.parts
    suffixes = chain((", ".join(folders[-depth:]) for depth in range(1, len(folders) + 1)), count(2))
    plain = [] if is_contested and folders else [title]
    titles = chain(plain, (parts.with_suffix(title, suffix) for suffix in suffixes))
    return next(each for each in titles if fold(each) not in taken)


def make_plans(seat: Seat, drafts: list[Draft]) -> list[Plan]:
    collection = Collection(seat)
    matches = _matches(drafts, collection.documents)
    plans = [
        (_compare(seat, collection, draft, matches[draft.path]) if draft.path in matches else None)
        or Plan(draft, "", pictures=list(draft.pictures))
        for draft in drafts
    ]
    renamed = {plan.note_id for plan in plans if not plan.title}
    # A player's private note must not change a title: that would tell the others of it.
    standing = (note for each in collection.standing for note in each.notes if note.author.is_master)
    taken = {fold(note.title) for note in standing if note.pk not in renamed}
    wanted = Counter(fold(draft.properties.title) for draft in drafts)
    for plan in plans:
        if not plan.title:
            plan.title = free_title(plan.draft, taken, is_contested=wanted[fold(plan.draft.properties.title)] > 1)
            taken.add(fold(plan.title))
        if len(plan.draft.texts) > 1 and not plan.reason:
            plan.reason = f"Too long for one note, so it is in {len(plan.draft.texts)} linked parts."
    titles = {plan.draft.path: fold(plan.title) for plan in plans}
    for plan in plans:
        links = plan.draft.links.items()
        plan.redirects = {name: path for name, path in links if path in titles and titles[path] not in spellings(name)}
    return plans
