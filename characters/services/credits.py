"""Who has earned an adventure. Every correction ends in `settle`, so the order of corrections never matters."""

from campaign.acts import Act
from campaign.models import Adventure, Audience, Entry
from characters.ledger.undoing import reverse, undo_slip
from characters.ledger.writing import add_to, record
from characters.models import Attendance, Character, Part
from characters.rulebook import rulebook


def deserving(adventure: Adventure) -> set[int]:
    if adventure.state != Adventure.State.COMPLETE:
        return set()
    present = Attendance.objects.filter(session__adventure=adventure).values_list("character_id", flat=True)
    rulings = dict(adventure.parts.values_list("character_id", "ruling"))
    return {each for each in {*present, *rulings} if rulings.get(each, Part.Ruling.CREDIT) == Part.Ruling.CREDIT}


def settle(act: Act, adventure: Adventure, about: Entry) -> None:
    adventure.refresh_from_db()
    due = deserving(adventure)
    standing = {line.figure_id: line.entry for line in adventure.credits.filter(undone=False)}
    for figure_id in sorted(standing.keys() - due):
        reverse(act, standing[figure_id], about=about, quiet=True)
        act.signal(about=standing[figure_id])
    for sheet in rulebook(act.campaign).sheets(act.campaign).filter(pk__in=due - standing.keys()):
        edit = add_to(sheet, adventures=1)
        fields = {
            "about": about,
            "quiet": True,
            "audience": Audience.SHEET if sheet.spare else Audience.EVERYONE,
        }
        record(act, f"Survived {adventure}", edit, kind="credit", adventure=adventure, **fields)


def rule(adventure: Adventure, character: Character, ruling: str) -> None:
    """An empty ruling goes back to judging by attendance."""
    if ruling:
        Part.objects.update_or_create(adventure=adventure, character=character, defaults={"ruling": ruling})
    else:
        Part.objects.filter(adventure=adventure, character=character).delete()


def last_adventure(character: Character) -> Adventure | None:
    played = Adventure.objects.filter(sessions__attendance__character=character)
    return played.order_by("sessions__date", "sessions__id").last()


def undo_status(act: Act, entry: Entry) -> Entry:
    """A death that never was does not cost its adventure."""
    undoing = undo_slip(act, entry, kind="status")
    character = Character.objects.get(pk=entry.figure_id or 0)
    if adventure := _decided_by(entry, character):
        if character.status == Character.Status.DEAD:
            rule(adventure, character, Part.Ruling.DIED)
        else:
            adventure.parts.filter(character=character, ruling=Part.Ruling.DIED).delete()
        settle(act, adventure, undoing)
    return undoing


def _decided_by(entry: Entry, character: Character) -> Adventure | None:
    """The adventure whose credit hangs on a change of status, or on the undoing of one."""
    is_undoing = entry.data.get("undoes")
    change = entry.about if is_undoing else entry
    assert change
    if change.about:
        return change.about.closing.adventure
    if is_undoing:
        return Adventure.objects.filter(credits__entry__about=entry, credits__undone=False).first()
    if not change.changes.filter(after=Character.Status.DEAD).exists():
        return None
    died_in = Adventure.objects.filter(parts__character=character, parts__ruling=Part.Ruling.DIED)
    return died_in.filter(sessions=change.session_id or 0).first() or last_adventure(character)


def undo_credit(act: Act, entry: Entry) -> Entry:
    line = entry.changes.get()
    assert line.adventure
    rule(line.adventure, line.figure.character, Part.Ruling.NO_CREDIT)
    return reverse(act, entry, kind="credit_withdrawn")


def restore_credit(act: Act, withdrawal: Entry) -> Entry:
    assert withdrawal.about
    line = withdrawal.about.changes.get()
    assert line.adventure
    rule(line.adventure, line.figure.character, Part.Ruling.CREDIT)
    Entry.objects.filter(pk=withdrawal.pk).update(struck=True)
    entry = act.notice(f"{line.adventure} counts after all.", figure=line.figure, about=withdrawal)
    settle(act, line.adventure, entry)
    return entry
