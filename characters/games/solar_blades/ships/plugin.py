from django.db.models import Exists, OuterRef
from django.template import Context
from django.template.loader import render_to_string
from django.utils.html import format_html

from campaign.feed.kinds import by_master_or_last_author, register_entry_kinds
from campaign.figure_kinds import register_figure_kinds
from campaign.library_kinds import register_library_kinds
from campaign.menus import Link, menu_item
from campaign.notes.targets import TargetKind, register_link_targets
from campaign.searchable import register_searchable
from campaign.seats.models import Seat
from campaign.slots import fill_slot, fills_slot
from campaign.tables import export_tables
from campaign.templatetags.starledger import here
from characters.games.solar_blades.ships.figure_kinds import EnemyShipKind, ShipKind
from characters.games.solar_blades.ships.forms import LibraryShipForm
from characters.games.solar_blades.ships.library import SHIPS
from characters.games.solar_blades.ships.models import EnemyShip, Ship, ShipRoll, ShipWeapon, Station
from characters.games.solar_blades.ships.search import CREWS_SHIPS, SHIP_NOTES, known_to
from characters.games.solar_blades.ships.services import criticals, enemies, engineering, gunnery, keeping, piloting
from characters.ledger.kinds import with_lines
from characters.library.editors import register_editor
from characters.library.search import searchable_library
from characters.sheet_annotations import read_with_sheet
from rolls.kinds import register_roll_kinds

GAME = "solar_blades"

register_figure_kinds(ShipKind, EnemyShipKind, game=GAME)
export_tables(Ship, EnemyShip, ShipWeapon, Station, ShipRoll, game=GAME)
register_library_kinds(SHIPS)
register_editor(SHIPS, LibraryShipForm)
register_searchable(CREWS_SHIPS, SHIP_NOTES, searchable_library(SHIPS, "Library ships", "notes"))
register_link_targets(TargetKind("ship", "Ship", 26, Ship, known_to, ShipKind.view, redirect_field="target_figure"))
# Losing a ship, laying it up and bringing it back.
register_entry_kinds(with_lines(keeping.BERTH, needs_figure=True, may_undo=by_master_or_last_author), game=GAME)
register_roll_kinds(
    piloting.Piloting,
    piloting.Evading,
    piloting.Ramming,
    gunnery.Gunnery,
    engineering.Boosting,
    engineering.Patching,
    engineering.Mending,
    engineering.ShipDurability,
    criticals.ShipCritical,
    enemies.AttackOnShip,
    enemies.FoeRamming,
    enemies.FoeEvading,
    enemies.FoeMending,
    game=GAME,
)
read_with_sheet("has_ships", Exists(Ship.objects.filter(campaign=OuterRef("campaign"), serving=1)), game=GAME)
fill_slot("below_attacks", "ships/on_sheet.html")


@menu_item(250)
def ships(seat: Seat) -> list[Link]:
    if seat.campaign.game_slug != GAME:
        return []
    return [Link("Starships", "solar_blades:ships", "the crew's ships and vehicles")]


@fills_slot("rules")
def ship_rules(context: Context) -> str:
    return render_to_string("ships/rules.html") if context["campaign"].game_slug == GAME else ""


@fills_slot("opponent_sources", position=10)
def enemy_ship_instead(context: Context) -> str:
    if context["campaign"].game_slug != GAME or context.get("is_ship"):
        return ""
    address = here(context, "solar_blades:add_enemy_ship")
    return format_html('<p><button type="button" class="quiet" hx-get="{}">A ship instead</button></p>', address)
