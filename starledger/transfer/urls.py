from django.urls import include, path

from starledger.transfer.views import campaigns, characters

in_campaign = [
    path("records/export/", campaigns.export, name="export_campaign"),
    path("records/characters/<slug:key>/export/", characters.export, name="export_character"),
    path("move/", characters.move, name="move_character"),
    path("move/<slug:key>/", characters.review, name="arrival"),
    path("move/<slug:key>/approve/", characters.approve, name="approve_arrival"),
    path("move/<slug:key>/dismiss/", characters.dismiss, name="dismiss_arrival"),
]

urlpatterns = [
    path("records/import/", campaigns.upload, name="import_campaign"),
    path("imports/<slug:key>/", campaigns.progress, name="import_progress"),
    path("c/<slug:campaign_key>/", include(in_campaign)),
]
