"""A recap in words: a few sentences to open the next session with, and the whole of it as Markdown."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from django.template.defaultfilters import date, pluralize
from django.utils.timezone import localtime

from campaign.feed.cards import Card
from campaign.feed.models import Entry
from campaign.models import Figure
from campaign.templatetags.starledger import percent
from campaign.text import listed
from characters.combat.services.fights import rounds_told
from characters.figure_kinds import kind_of
from characters.tracks.showing import ends_reached
from rolls.history.wording import against_the_odds
from rolls.presenters import RollPresenter
from starledger.recap.fights import Battle, Fighting
from starledger.recap.recaps import Guest, Recap

MOST_HIGHLIGHTS = 5
# A sign that means something anywhere, or one that makes its line a list or a heading.
MARKUP = re.compile(r"[\\`*_\[\]<>|~&#]")
LINE_MARKUP = re.compile(r"^ *(\d*)((?<=\d)[.)]|(?<!\d)[-+=])", re.MULTILINE)


def names(figures: Iterable[Figure]) -> str:
    """Opponents that differ only by their number are named once, with a count."""
    alike: dict[str, list[str]] = {}
    for figure in figures:
        alike.setdefault(re.sub(r" \d+$", "", figure.name), []).append(figure.name)
    return listed(f"{name} (×{len(each)})" if len(each) > 1 else each[0] for name, each in alike.items())


def describe_battle(battle: Battle, is_running: bool) -> str:
    rounds, against = rounds_told(battle.fight), f" against {names(battle.foes)}" if battle.foes else ""
    if not battle.ended_here:
        course = f"is in round {rounds}" if is_running else "was not over yet"
    elif battle.began_here:
        course = f"lasted {rounds} round{pluralize(rounds)}"
    else:
        course = f"went on, and ended in round {rounds}"
    fell = "Nobody fell." if battle.began_here and battle.ended_here else ""
    if battle.fallen:
        all_fell = len(battle.foes) > 1 and set(battle.fallen) == set(battle.foes)
        fell = f"{'Every opponent' if all_fell else names(battle.fallen)} fell."
    return f"A fight{against} {course}. {fell}".strip()


def describe_guest(guest: Guest) -> str:
    arrived = f", from {date(localtime(guest.arrived), 'H:i')}" if guest.arrived else ""
    player = f" ({guest.player})" if guest.player else ""
    return f"{guest.character}{player}{arrived}"


def describe_scores(recap: Recap) -> list[str]:
    return [
        f"{each.character}: passed {each.tally.passed} of {each.tally.tests}" for each in recap.guests if each.tally
    ]


def describe_luck(recap: Recap) -> str:
    return f"{recap.luck.verdict}: the party {against_the_odds(recap.tally)}" if recap.luck else ""


def describe_roll(presenter: RollPresenter) -> str:
    roll = presenter.roll
    odds = "" if presenter.chance is None else f" ({percent(presenter.chance)} to succeed)"
    result = ", ".join(str(part) for part in (roll.total, presenter.verdict) if part not in (None, ""))
    return f"{roll.entry.figure or roll.entry.author}, {roll.title}: {result}{odds}"


def describe_card(card: Card) -> str:
    entry = card.entry
    return describe_roll(RollPresenter(entry.roll, card.seat)) if entry.kind == "roll" else f"{card.who}: {entry.text}"


def loot_text(entry: Entry) -> str:
    return entry.data.get("gained", entry.text)


def describe_loot_and_owner(entry: Entry) -> str:
    return f"{entry.figure}: {loot_text(entry)}"


def _departures(fighting: Fighting) -> Iterator[str]:
    by_fate: dict[str, list[Figure]] = {}
    for figure in fighting.membership(-1):
        by_fate.setdefault(kind_of(figure).absent_as, []).append(figure)
    for fate, figures in (by_fate | {"lost": fighting.losses}).items():
        if figures:
            what = f"{pluralize(len(figures), 'was,were')} {fate}" if fate else "left the party"
            yield f"{listed(figures)} {what}."


def events(recap: Recap) -> Iterator[str]:
    fighting = recap.fighting
    yield from (describe_battle(each, recap.is_running) for each in fighting.battles)
    if fighting.other_falls:
        yield f"{names(fighting.other_falls)} fell{' outside a fight' if fighting.battles else ''}."
    if fighting.deaths:
        yield f"{listed(fighting.deaths)} died."
    if joined := fighting.membership(1):
        yield f"{listed(joined)} joined the party."
    yield from _departures(fighting)
    yield from ends_reached(recap.session)
    if recap.credited:
        present = sorted(each.character.name for each in recap.guests)
        whom = "them all" if len(present) > 2 and present == sorted(recap.credited) else listed(recap.credited)
        yield f"The {recap.seat.campaign.game.adventure} is complete, and counts for {whom}."


def company(recap: Recap) -> Iterator[str]:
    if recap.guests:
        playing = "at the table" if recap.is_running else f"played for {recap.length}" if recap.length else "played"
        verb = pluralize(len(recap.guests), "is ,are ") if recap.is_running else ""
        yield f"{listed(each.character for each in recap.guests)} {verb}{playing}."


def gist(recap: Recap) -> Iterator[str]:
    yield from company(recap)
    yield from events(recap)


def highlights(recap: Recap) -> list[str]:
    """A few things worth recalling. Once there are enough, the rest of the recap is never read."""

    def best_first() -> Iterator[str]:
        yield from map(describe_card, recap.starred)
        for each in recap.growth:
            yield f"{each.figure}: {'; '.join(headline for headline, _ in each.gains)}"
        yield from map(describe_loot_and_owner, recap.loot)
        yield from map(describe_roll, recap.long_shots[:1] + recap.upsets[:1])

    return list(islice(best_first(), MOST_HIGHLIGHTS))


def escaped(text: object) -> str:
    return LINE_MARKUP.sub(r"\1\\\2", MARKUP.sub(r"\\\g<0>", str(text)))


def markdown(recap: Recap) -> str:
    session = recap.session
    sections = {
        "Pictures and handouts": _shown(recap),
        "People and places": [note.title for note in recap.met],
        "Starred moments": _with_rest(list(map(describe_card, recap.starred)), recap.stars.paginator.count),
        "Fights and fates": list(events(recap)),
        "Loot": list(map(describe_loot_and_owner, recap.loot)),
        "Advancement": [
            f"{each.figure}: {headline} ({numbers})" if numbers else f"{each.figure}: {headline}"
            for each in recap.growth
            for headline, numbers in each.gains
        ],
        "Who was there": list(map(describe_guest, recap.guests)),
        "The dice": [line for line in (describe_luck(recap), *describe_scores(recap)) if line],
        "Least likely results": list(map(describe_roll, recap.long_shots + recap.upsets)),
        "Criticals": _some_of(recap.criticals, recap.tally.critical),
        "Fumbles": _some_of(recap.fumbles, recap.tally.fumble),
    }
    opening = [recap.name, session.summary, *company(recap)]
    blocks = [f"# {escaped(session.adventure)}", *(escaped(each) for each in opening if each)]
    for title, lines in sections.items():
        if lines:
            blocks += [f"## {title}", "\n".join(f"- {escaped(' '.join(line.split()))}" for line in lines)]
    return "\n\n".join(blocks) + "\n"


def _shown(recap: Recap) -> list[str]:
    """Pictures are only counted, as their addresses open for nobody outside the campaign."""
    titles, count = [note.title for note in recap.handouts], len(recap.pictures)
    return [*titles, f"{count} picture{pluralize(count)}"] if count else titles


def _some_of(presenters: list[RollPresenter], count: int) -> list[str]:
    return _with_rest([describe_roll(each) for each in presenters], count)


def _with_rest(lines: list[str], count: int) -> list[str]:
    more = count - len(lines)
    return [*lines, f"and {more} more"] if more > 0 else lines
