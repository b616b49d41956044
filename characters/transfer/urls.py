from django.urls import include, path

from characters.transfer.views import campaigns

in_campaign = [
    path("records/export/", campaigns.export, name="export_campaign"),
]

urlpatterns = [
    path("records/import/", campaigns.upload, name="import_campaign"),
    path("imports/<slug:key>/", campaigns.progress, name="import_progress"),
    path("c/<slug:campaign_key>/", include(in_campaign)),
]
