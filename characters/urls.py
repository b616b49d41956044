from django.urls import URLPattern, URLResolver, include, path

from characters.views import adventures, fights, holdings, sheets, table

on_figure = [
    path("", sheets.sheet, name="sheet"),
    path("gear/", holdings.gear, name="gear"),
    path("progress/", sheets.progress, name="progress"),
    path("progress/<slug:before>/", sheets.older_timeline, name="older_timeline"),
    path("numbers/<slug:stat>/", sheets.number, name="number"),
    path("edit/", sheets.edit, name="edit_sheet"),
    path("damage/", sheets.damage, name="damage"),
    path("heal/", sheets.heal, name="heal"),
    path("hand-over/", sheets.hand_over, name="hand_over"),
    path("status/", sheets.set_status, name="set_status"),
    path("present/", adventures.mark_present, name="mark_present"),
    path("end-turn/", fights.next_turn, name="next_turn"),
    path("add/<slug:kind_name>/", holdings.add, name="add_holding"),
]

on_holding = [
    path("", holdings.edit, name="holding"),
    path("numbers/<slug:stat>/", holdings.number, name="holding_number"),
    path("remove/", holdings.remove, name="remove_holding"),
    path("step/", holdings.step, name="step_holding"),
    path("wear/", holdings.wear, name="wear"),
    path("hand/", holdings.hand, name="hand_item"),
    path("roll/", holdings.roll_saved, name="roll_saved"),
]

opponents = [
    path("new/", fights.add_opponent, name="add_opponent"),
    path("reveal/", fights.reveal, name="reveal_opponents"),
    path("put-away/", fights.put_away, name="put_away_fallen"),
    path("away/", fights.put_away_list, name="put_away_list"),
    path("attacks/<slug:key>/", fights.attack, name="opponent_attack"),
    path("<slug:key>/", fights.edit_opponent, name="opponent"),
    path("<slug:key>/copy/", fights.add_opponent, name="copy_opponent"),
    path("<slug:key>/reveal/", fights.reveal, name="reveal_opponent"),
    path("<slug:key>/share/", fights.share_numbers, name="share_numbers"),
    path("<slug:key>/put-away/", fights.put_away, name="put_away"),
]

on_adventures = [
    path("", adventures.overview, name="adventures"),
    path("new/", adventures.edit, name="plan_adventure"),
    path("past/", adventures.enter_past, name="past_adventure"),
    path("<slug:key>/", adventures.adventure, name="adventure"),
    path("<slug:key>/edit/", adventures.edit, name="edit_adventure"),
    path("<slug:key>/start/", adventures.start_session, name="start_adventure"),
    path("<slug:key>/close/", adventures.close, name="close"),
    path("<slug:key>/reopen/", adventures.reopen, name="reopen"),
    path("<slug:key>/drop/", adventures.drop_plan, name="drop_plan"),
    path("<slug:key>/past-session/", adventures.add_past_session, name="past_session"),
    path("<slug:key>/parts/<slug:character_key>/", adventures.correct_part, name="correct_part"),
]

in_campaign: list[URLPattern | URLResolver] = [
    path("", table.enter, name="enter"),
    path("my-gear/", table.enter, {"page_name": "gear"}, name="my_gear"),
    path("my-progress/", table.enter, {"page_name": "progress"}, name="my_progress"),
    path("table/", table.table, name="table"),
    path("stash/", holdings.stash, name="stash"),
    path("characters/<slug:key>/", include(on_figure)),
    path("holdings/<slug:key>/", include(on_holding)),
    path("opponents/", include(opponents)),
    path("adventures/", include(on_adventures)),
    path("start/", adventures.start_session, name="start_session"),
    path("new-day/", adventures.new_day, name="new_day"),
    path("sessions/<slug:key>/edit/", adventures.correct_session, name="correct_session"),
    path("sessions/<slug:key>/attach/", adventures.attach_earlier, name="attach_earlier"),
    path("sessions/<slug:key>/discard/", adventures.discard_session, name="discard_session"),
    path("fight/order/", fights.set_order, name="set_order"),
    path("fight/back/", fights.previous_turn, name="previous_turn"),
    path("fight/end/", fights.end_fight, name="end_fight"),
    path("entries/<slug:key>/damage/", fights.roll_damage, name="roll_damage"),
    path("entries/<slug:key>/apply/", fights.apply_damage, name="apply_damage"),
]

urlpatterns = [path("c/<slug:campaign_key>/", include(in_campaign))]
