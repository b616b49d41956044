from django.urls import include, path

from campaign.vault import views

vault = [
    path("", views.upload, name="import_notes"),
    path("download/", views.download_notes, name="download_notes"),
    path("<slug:key>/", views.report, name="notes_import"),
    path("<slug:key>/step/", views.step, name="step_notes_import"),
    path("<slug:key>/cancel/", views.cancel, name="cancel_notes_import"),
    path("<slug:key>/files/<slug:item_key>/", views.compare, name="compare_imported_note"),
    path("<slug:key>/files/<slug:item_key>/decide/", views.decide, name="decide_imported_note"),
]

urlpatterns = [path("c/<slug:campaign_key>/vault/", include(vault))]
