"""Included by the game's `urls.py`, so that they are in its namespace."""

from django.urls import include, path

from characters.games.solar_blades.ships.library import SHIPS
from characters.games.solar_blades.ships.views import enemies, rolls, sheets
from characters.library.views import editing

of_a_character = [
    path("take/", sheets.take_station, name="take_station"),
    path("leave/", sheets.leave_station, name="leave_station"),
    path("pilot/", rolls.pilot, name="ship_pilot"),
    path("evade/", rolls.evade, name="ship_evade"),
    path("ram/", rolls.ram, name="ship_ram"),
    path("fire/", rolls.fire, name="ship_fire"),
    path("boost/", rolls.boost, name="ship_boost"),
    path("patch/", rolls.patch, name="ship_patch"),
    path("mend/", rolls.mend, name="ship_mend"),
]

urlpatterns = [
    path("", sheets.ships, name="ships"),
    path("new/", sheets.add, name="add_ship"),
    path("library/new/", editing.new, {"kind": SHIPS}, name="new_library_ship"),
    path("enemies/new/", enemies.add, name="add_enemy_ship"),
    path("enemies/<slug:key>/", enemies.edit, name="enemy_ship"),
    path("enemies/<slug:key>/copy/", enemies.add, name="copy_enemy_ship"),
    path("enemies/<slug:key>/evade/", enemies.evade, name="enemy_evade"),
    path("enemies/<slug:key>/ram/", enemies.ram, name="enemy_ram"),
    path("enemies/<slug:key>/mend/", enemies.mend, name="enemy_mend"),
    path("entries/<slug:key>/collide/", rolls.collide, name="collide"),
    path("entries/<slug:key>/real-d6/", rolls.real_critical_die, name="real_critical_die"),
    path("entries/<slug:key>/restore-hull/", rolls.restore_hull, name="restore_hull"),
    path("entries/<slug:key>/lose-durability/", rolls.lose_durability, name="lose_ship_durability"),
    path("<slug:key>/", sheets.ship, name="ship"),
    path("<slug:key>/edit/", sheets.edit, name="edit_ship"),
    path("<slug:key>/notes/", sheets.notes, name="ship_notes"),
    path("<slug:key>/lay-up/", sheets.set_serving, {"serving": False}, name="lay_ship_up"),
    path("<slug:key>/lose/", sheets.set_serving, {"serving": False, "lost": True}, name="lose_ship"),
    path("<slug:key>/bring-back/", sheets.set_serving, {"serving": True}, name="bring_ship_back"),
    path("<slug:key>/put-right/", sheets.clear_fault, name="clear_fault"),
    path("<slug:key>/durability/", rolls.durability, name="ship_durability"),
    path("<slug:key>/crew/<slug:hero_key>/", include(of_a_character)),
]
