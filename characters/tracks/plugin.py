from campaign.decorators import read_with_seat
from campaign.feed.kinds import EntryKind, by_master, register_entry_kinds
from campaign.slots import fill_slot
from campaign.stylesheets import add_stylesheet
from campaign.tables import export_tables
from characters.tracks import services
from characters.tracks.changes import TrackFacts
from characters.tracks.models import Board, Track, TrackChange

export_tables(Track, TrackChange, Board)
read_with_seat("campaign__track_board")
register_entry_kinds(
    EntryKind(
        services.KIND,
        "tracks/card.html",
        facts=TrackFacts,
        extended_by=TrackChange,
        same_for_bystanders=True,
        may_undo=by_master,
        revert=services.follow_correction,
        apply=services.follow_correction,
    )
)
add_stylesheet("tracks", 67)
fill_slot("prep_tab", "tracks/new.html", position=250)
fill_slot("above_feed", "tracks/on_table.html", position=-100)
fill_slot("sheet_prompts", "tracks/open.html", position=-100)
fill_slot("figure_prompts", "tracks/open.html")
fill_slot("screen_stage", "tracks/open.html")
