from django.urls import include, path

from characters.games.solar_blades import power_library
from characters.games.solar_blades.house_rules import views as house_rules
from characters.games.solar_blades.views import consequences, heroes, rolls, trained
from characters.library.views import editing

app_name = "solar_blades"

in_campaign = [
    path("ships/", include("characters.games.solar_blades.ships.routes")),
    path("new/", heroes.create, name="create"),
    path("new/roll/", heroes.roll_attributes, name="roll_attributes"),
    path("rules/archetypes/new/", house_rules.new_archetype, name="new_archetype"),
    path("rules/archetypes/<slug:code>/", house_rules.archetype, name="archetype"),
    path("rules/archetypes/<slug:code>/ability/", house_rules.ability, name="archetype_ability"),
    path("rules/<slug:place>/", house_rules.parts, name="house_rules"),
    path("powers/new/", editing.new, {"kind": power_library.POWERS}, name="new_library_power"),
    path("powers/<slug:key>/", editing.edit, {"kind": power_library.POWERS}, name="library_power"),
    path("<slug:key>/pick-power/", power_library.pick_power, name="pick_power"),
    path("ask/", rolls.ask, name="ask"),
    path("ask/ability/", trained.ask, name="ask_ability"),
    path("opponent-roll/", rolls.opponent_roll, name="opponent_roll"),
    path("<slug:key>/ability/", trained.test, name="test_ability"),
    path("<slug:key>/trained-attack/", trained.attack, name="trained_attack"),
    path("<slug:key>/level-up/", heroes.level_up, name="level_up"),
    path("<slug:key>/credit-points/", heroes.credit_points, name="credit_points"),
    path("<slug:key>/test/", rolls.test, name="test"),
    path("<slug:key>/attack/", rolls.attack, name="unarmed"),
    path("<slug:key>/attack/<slug:weapon_key>/", rolls.attack, name="attack"),
    path("<slug:key>/sanity/", rolls.sanity, name="sanity"),
    path("<slug:key>/credits/", rolls.credits, name="credits"),
    path("<slug:key>/luck/", rolls.luck, name="luck"),
    path("<slug:key>/recovery/", rolls.recovery, name="recovery"),
    path("<slug:key>/use/<slug:code>/", rolls.use_ability, name="use_ability"),
    path("<slug:key>/complication/", rolls.invoke_complication, name="complication"),
    path("holdings/<slug:key>/durability/", rolls.durability, name="durability"),
    path("holdings/<slug:key>/spend/", rolls.use_talent, name="use_talent"),
    path("holdings/<slug:key>/cast/", rolls.cast, name="cast"),
    path("entries/<slug:key>/critical/", consequences.critical, name="critical"),
    path("entries/<slug:key>/fumble/", consequences.fumble, name="fumble"),
    path("entries/<slug:key>/shield/", consequences.shield, name="shield"),
    path("entries/<slug:key>/lose-one/", rolls.lose_one, name="lose_one"),
    path("entries/<slug:key>/lose-power/", rolls.lose_power, name="lose_power"),
    path("entries/<slug:key>/backlash/", rolls.backlash, name="backlash"),
    path("entries/<slug:key>/sanity-loss/", rolls.sanity_loss, name="sanity_loss"),
]

urlpatterns = [path("c/<slug:campaign_key>/solar-blades/", include(in_campaign))]
