from django.urls import include, path

from characters.sheets import views

in_campaign = [
    path("characters/<slug:key>/", views.sheet, name="sheet"),
    path("characters/<slug:key>/progress/", views.progress, name="progress"),
    path("characters/<slug:key>/progress/<slug:before>/", views.older_timeline, name="older_timeline"),
    path("characters/<slug:key>/numbers/<slug:stat>/", views.number, name="number"),
    path("characters/<slug:key>/edit/", views.edit, name="edit_sheet"),
    path("characters/<slug:key>/damage/", views.damage, name="damage"),
    path("characters/<slug:key>/heal/", views.heal, name="heal"),
    path("characters/<slug:key>/hand-over/", views.hand_over, name="hand_over"),
    path("characters/<slug:key>/status/", views.set_status, name="set_status"),
    path("characters/<slug:key>/print/", views.printed_sheet, name="printed_sheet"),
]

urlpatterns = [path("c/<slug:campaign_key>/", include(in_campaign))]
