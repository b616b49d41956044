"""Checks that the imported rows, each valid by itself, are consistent with each other."""

import logging
import reprlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from django.core.exceptions import ValidationError
from django.db import OperationalError
from django.db.models import F, Max, Min, Q

from campaign.library_kinds import library_kinds
from campaign.models import Campaign, Figure
from campaign.tables import table_of, tables
from characters.adventures.models import AdventureChange
from characters.combat.services.opponents import AttackFacts
from characters.figure_kinds import figure_kinds
from characters.gear.models import Holding, Stash
from characters.ledger.audit import audit
from characters.ledger.models import Change, Ledgered
from characters.ledger.operations import OPERATIONS
from characters.library.checking import checked
from characters.library.models import LibraryOpponent
from characters.rulebook import Rulebook, rulebook
from characters.sheets.models import Character
from characters.sheets.services import MAX_CHARACTERS
from characters.training.formulas import FormulaError
from characters.training.models import Settings
from characters.training.ratings import AbilityList
from characters.training.rulebook import TrainingRulebook
from characters.training.services.lists import MAX_ABILITIES
from starledger.transfer.files import Damaged
from starledger.transfer.kind_checks import faults_by_kind, type_error

logger = logging.getLogger(__name__)


def check(campaign: Campaign) -> None:
    """Each check may rely on the ones before it."""
    for find in (
        _seats_and_figures,
        _subclass_rows,
        _game_settings,
        faults_by_kind,
        _bounds,
        _ledger_lines,
        _operations,
        _adventure_changes,
        _texts,
        _abilities,
        _library,
        audit,
    ):
        with damaged_if_it_fails("its ledgers cannot be replayed"):
            fault = next(iter(find(campaign)), None)
        if fault:
            raise Damaged(fault)


@contextmanager
def damaged_if_it_fails(cause: str) -> Iterator[None]:
    """Turns a crash of code that assumes valid rows into a refusal of the file."""
    try:
        yield
    except OperationalError:
        raise
    except Exception as error:
        logger.info("Refusing an import: %s", cause, exc_info=True)
        raise Damaged(cause) from error


def out_of_bounds(row: Ledgered) -> Iterator[str]:
    for name, stat in row.stats.items():
        if not stat.is_text:
            (low, high), value = row.bounds(name), getattr(row, name)
            if not low <= value <= high:
                yield f"{row} has {value} for {name}, which must be from {low} to {high}"


def unknown_texts(game: Rulebook, model: Any, values: Iterable[tuple[str, Any]]) -> Iterator[str]:
    """Reports text stats that are too long, or not among the choices of the game's form."""
    holdings = (each for kind in figure_kinds(game.slug) for each in kind.holding_kinds(game).values())
    forms = [each.form for each in holdings if each.model is model]
    form = forms[0] if forms else game.edit_form if model is game.sheet_model else None
    for name, text in values:
        if model.stats[name].is_text and text:
            choices = getattr(form and form.base_fields.get(name), "choices", None)
            if len(text) > model._meta.get_field(name).max_length or (choices and text not in dict(choices)):
                yield f"a {model._meta.label_lower} cannot have {reprlib.repr(text)} for {name}"


def _seats_and_figures(campaign: Campaign) -> Iterator[str]:
    if not campaign.seats.current().filter(is_master=True).exists():
        yield f"it has no seat for the {campaign.game.master}"
    if not Stash.objects.filter(party=campaign).exists():
        yield "it has no party stash"
    if Character.objects.filter(campaign=campaign).count() > MAX_CHARACTERS:
        yield f"it has more than {MAX_CHARACTERS} characters"


def _subclass_rows(campaign: Campaign) -> Iterator[str]:
    """Each row of a parent model needs one child row, unless the parent is a kind of figure by itself."""
    for table in tables().values():
        if children := table.model.__subclasses__():
            ids = [pk for child in children for pk in table_of(child).rows_of(campaign).values_list("pk", flat=True)]
            parents = set(table.rows_of(campaign).values_list("pk", flat=True))
            is_whole = table.model in _sheet_models(campaign) or set(ids) == parents
            if len(ids) != len(set(ids)) or not is_whole:
                yield f"each {table.name} needs exactly one row that says which kind it is"


def _sheet_models(campaign: Campaign) -> list[Any]:
    return [kind.sheet_model(campaign) for kind in figure_kinds(campaign.game_slug)]


def _game_settings(campaign: Campaign) -> Iterator[str]:
    model = campaign.game.settings_model
    if model and not table_of(model).rows_of(campaign).exists():
        yield f"it has no settings for {campaign.game.short_title}"


def _ledgered(campaign: Campaign) -> dict[str, Any]:
    found = {name: table.model for name, table in tables().items() if issubclass(table.model, Ledgered)}
    sheets = _sheet_models(campaign)
    return {name: model for name, model in found.items() if model in sheets or not model.__subclasses__()}


def _bounds(campaign: Campaign) -> Iterator[str]:
    for model in _ledgered(campaign).values():
        for row in table_of(model).rows_of(campaign).iterator():
            yield from out_of_bounds(row)


def _ledger_lines(campaign: Campaign) -> Iterator[str]:
    lines, models = Change.objects.filter(figure__campaign=campaign).order_by(), _ledgered(campaign)
    for group in lines.exclude(stat="").values("table", "stat").annotate(low=Min("after"), high=Max("after")):
        model = models.get(group["table"])
        stat = model.stats.get(group["stat"]) if model else None
        if stat is None:
            yield f"a ledger line changes {group['table']} {group['stat']}, which does not exist"
        elif group["low"] < min(0, stat.low) or group["high"] > (len(stat.words) - 1 if stat.words else stat.high):
            yield f"a ledger line takes {group['table']} {group['stat']} out of range"
    for name, model in models.items():
        rows = table_of(model).rows_of(campaign).values("pk")
        if issubclass(model, Holding):
            fits = Q(holding__in=rows, holding__figure=F("figure"))
        else:
            fits = Q(holding=None, figure__in=rows) if issubclass(model, Figure) else Q()
        own = lines.filter(table=name)
        if own.count() != own.filter(fits).count():
            yield f"a ledger line for a {name} points at something else"


def _operations(campaign: Campaign) -> Iterator[str]:
    """Those of struck lines too: a Redo runs them."""
    lines = Change.objects.filter(figure__campaign=campaign).exclude(operation="")
    for name, terms in lines.values_list("operation", "terms").iterator():
        if name not in OPERATIONS:
            yield f"a ledger line asks for {reprlib.repr(name)}, which this version of Starledger does not know"
        elif error := type_error(terms, OPERATIONS[name]):
            yield f"a ledger line asks for {name} on wrong terms ({error})"


def _adventure_changes(campaign: Campaign) -> Iterator[str]:
    for change in AdventureChange.objects.filter(adventure__campaign=campaign).iterator():
        if not change.is_well_formed:
            yield f"a change to an adventure has an impossible {change.aspect}"


def _texts(campaign: Campaign) -> Iterator[str]:
    """Earlier texts matter too: an undo puts them back."""
    for table, model in _ledgered(campaign).items():
        lines = Change.objects.filter(figure__campaign=campaign, table=table).exclude(before_text="")
        yield from unknown_texts(rulebook(campaign), model, lines.values_list("stat", "before_text").iterator())
        for row in table_of(model).rows_of(campaign).iterator():
            yield from unknown_texts(rulebook(campaign), model, ((name, getattr(row, name)) for name in model.stats))


def _abilities(campaign: Campaign) -> Iterator[str]:
    if not isinstance(campaign.game, TrainingRulebook):
        return
    if not Settings.objects.filter(campaign=campaign).exists():
        yield "it has no settings for Ability XP"
    if campaign.abilities.filter(listed=True).count() > MAX_ABILITIES:
        yield f"it lists more than {MAX_ABILITIES} abilities"
    try:
        abilities = AbilityList(campaign)
    except FormulaError as error:
        yield f"a formula is faulty ({error})"
    else:
        for code in sorted(abilities.game.needed_abilities - abilities.definitions.keys()):
            yield f"its list of abilities lacks {code}, which the rules need"


def _library(campaign: Campaign) -> Iterator[str]:
    """What a pack may not hold, a campaign may not. Removed things too, as they can be brought back."""
    game = rulebook(campaign)
    for kind in library_kinds(game):
        for row in table_of(kind.model).rows_of(campaign).filter(**kind.marks).iterator():
            try:
                checked(kind, kind.values_of(row), game)
            except ValidationError as error:
                yield f"the library's {kind.noun} “{row}” is faulty ({error.messages[0]})"
    targets, opponents = {"", *dict(game.attack_targets)}, LibraryOpponent.all_objects.filter(campaign=campaign)
    roles = [kind.marks["role"] for kind in library_kinds(game) if kind.model is LibraryOpponent]
    if stranger := opponents.exclude(role__in=roles).first():
        yield f"the library's opponent “{stranger}” is of a kind that this game does not have"
    for name, attacks in opponents.filter(role="").values_list("name", "attacks"):
        if type_error(attacks, list[AttackFacts]) or any(each["against"] not in targets for each in attacks):
            yield f"the library's opponent “{name}” has an attack that this game cannot roll"
