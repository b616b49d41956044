from django.urls import URLPattern, URLResolver, include, path

from characters.training.views import lists, skills

on_character = [
    path("ratings/<slug:code>/", skills.rating, name="rating"),
    path("ratings/<slug:code>/xp/", skills.claim, name="claim_xp"),
    path("ratings/<slug:code>/potential/", skills.type_potential, name="type_potential"),
    path("originals/", skills.choose_originals, name="choose_originals"),
    path("weapons/", skills.pack, name="pack_weapons"),
    path("weapons/found/", skills.find, name="find_weapon"),
]

in_campaign: list[URLPattern | URLResolver] = [
    path("characters/<slug:key>/", include(on_character)),
    path("abilities/", lists.overview, name="ability_list"),
    path("abilities.csv", lists.download, name="download_abilities"),
    path("abilities/new/", lists.edit, name="new_ability"),
    path("abilities/upload/", lists.upload, name="upload_abilities"),
    path("abilities/<slug:code>/edit/", lists.edit, name="edit_ability"),
    path("abilities/<slug:code>/remove/", lists.remove, name="remove_ability"),
    path("xp/", skills.award, name="award_xp"),
    path("xp/claims/", skills.answer_claims, name="answer_xp_claims"),
    path("xp/<slug:key>/counts/", skills.set_counting, name="set_counting"),
]

urlpatterns = [path("c/<slug:campaign_key>/", include(in_campaign))]
