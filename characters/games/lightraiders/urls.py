from django.urls import include, path

from characters.games.lightraiders.views import enchantments, grid, raiders, rolls, setup

app_name = "lightraiders"

in_campaign = [
    path("new/", raiders.create, name="create"),
    path("new/roll/", raiders.roll_scores, name="roll_scores"),
    path("ask/", rolls.ask, name="ask"),
    path("units/", raiders.award_units, name="award_units"),
    path("units/take/", raiders.take_units, name="take_units"),
    path("grid/", grid.show, name="grid"),
    path("grid.csv", grid.download, name="download_grid"),
    path("ask/pins/", setup.pin_checks, name="pin_checks"),
    path("cards/", setup.card_ratings, name="card_ratings"),
    path("weapons/", setup.weapon_damage, name="weapon_damage"),
    path("grid/type/", grid.type_in, name="type_grid"),
    path("grid/house/", grid.use_house, name="use_house_grid"),
    path("grid/cell/", grid.set_cell, name="set_cell"),
    path("grid/upload/", grid.upload, name="upload_grid"),
    path("<slug:key>/check/", rolls.check, name="check"),
    path("<slug:key>/attack/", rolls.attack, name="attack"),
    path("<slug:key>/defend/", rolls.defend, name="defend"),
    path("<slug:key>/scores/<slug:code>/", raiders.score, name="score"),
    path("<slug:key>/scores/<slug:code>/raise/", raiders.raise_score, name="raise_score"),
    path("<slug:key>/scores/<slug:code>/lower/", raiders.lower_score, name="lower_score"),
    path("holdings/<slug:key>/recite/", raiders.recite, name="recite"),
    path("holdings/<slug:key>/ask/", enchantments.ask, name="ask_to_resist"),
    path("entries/<slug:key>/recite/<slug:figure_key>/", enchantments.recite, name="recite_against"),
    path("entries/<slug:key>/rule/", rolls.rule, name="rule"),
    path("entries/<slug:key>/number/", rolls.enter_number, name="enter_number"),
    path("entries/<slug:key>/judge-again/", grid.judge_again, name="judge_again"),
    path("entries/<slug:key>/damage/", rolls.name_damage, name="name_damage"),
]

urlpatterns = [path("c/<slug:campaign_key>/lightraiders/", include(in_campaign))]
