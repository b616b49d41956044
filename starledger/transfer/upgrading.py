"""Brings a campaign from a file of an earlier version up to date, as the migrations do for a database."""

from collections.abc import Iterator
from importlib import import_module

from django.apps import apps

from campaign.models import Campaign
from campaign.tables import tables
from starledger.transfer.files import Row

# The columns that each version added. A row from before it gets their defaults.
ADDED = {
    2: {
        "campaign.adventure": ["removed", "picture", "earlier_picture"],
        "campaign.campaign": ["picture", "earlier_picture", "is_showing"],
        "campaign.entry": ["struck_by"],
        "campaign.figure": ["picture", "earlier_picture"],
        "campaign.gamesession": ["removed"],
        "characters.change": ["operation", "asked", "terms", "place", "replayed_before", "replayed_after"],
        "library.libraryopponent": ["role", "traits"],
        "characters.condition": ["until", "effect", "amount", "side", "tests", "rival", "rival_figure"],
        "lightraiders.settings": ["pinned_checks", "card_ratings"],
        "lightraiders.wordrune": ["whom", "effect", "amount", "side", "tests", "rounds", "until"],
        "notes.handout": ["read_only"],
        "notes.note": ["kind", "tags", "aliases", "position"],
        "notes.version": ["clashed"],
        "rolls.request": ["cancelled"],
        "solar_blades.hero": [*(f"own{number}_used" for number in range(1, 7)), "paid_beyond_book"],
        "training.packing": ["entry"],
    }
}
# The migration whose `upgrade(apps, campaign_id)` fills them in.
MIGRATIONS = {2: "starledger.transfer.migrations.0002_upgrade_to_version_2"}


def with_new_columns(rows: Iterator[tuple[str, Row]], version: int, *, links: bool = True) -> Iterator[tuple[str, Row]]:
    """Without `links`, foreign keys are not added: a character's file has none."""
    defaults: dict[str, Row] = {}
    for added in (columns for since, columns in ADDED.items() if since > version):
        for table, names in added.items():
            for name in names:
                column = tables()[table].columns[name]
                if links or not column.is_relation:
                    defaults.setdefault(table, {})[name] = column.get_default()
    return ((table, defaults.get(table, {}) | row) for table, row in rows)


def upgrade(campaign: Campaign, version: int) -> None:
    for migration in (name for since, name in MIGRATIONS.items() if since > version):
        import_module(migration).upgrade(apps, campaign.pk)
