from campaign.decorators import read_with_seat
from campaign.feed.kinds import by_master, notice, register_entry_kinds
from campaign.menus import Link, menu_item
from campaign.seats.models import Seat
from campaign.slots import fill_slot
from campaign.tables import export_tables
from characters.planning import services
from characters.planning.models import Plan, Reply

export_tables(Plan, Reply)
read_with_seat("campaign__plan", "reply")
register_entry_kinds(
    notice(
        services.KIND,
        facts=services.PlanFacts,
        same_for_bystanders=True,
        may_undo=by_master,
        revert=services.follow_correction,
        apply=services.follow_correction,
    )
)
fill_slot("sheet_prompts", "planning/on_sheet.html", position=100)
fill_slot("session_bar", "planning/session_bar.html", position=100)


@menu_item(150)
def next_session(seat: Seat) -> list[Link]:
    return [Link("Next session", "next_session", "when, and who is coming")]
