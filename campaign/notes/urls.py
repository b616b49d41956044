from django.urls import include, path

from campaign.notes import views

notes = [
    path("", views.notes, name="notes"),
    path("new/", views.new, name="new_note"),
    path("<slug:key>/", views.note, name="note"),
    path("<slug:key>/edit/", views.edit, name="edit_note"),
    path("<slug:key>/versions/", views.versions, name="note_versions"),
    path("<slug:key>/hand-out/", views.hand_out, name="hand_out_note"),
    path("<slug:key>/editable/", views.set_editable, name="set_note_editable"),
    path("<slug:key>/withdraw/", views.withdraw, name="withdraw_note"),
    path("<slug:key>/remove/", views.remove, name="remove_note"),
]

urlpatterns = [path("c/<slug:campaign_key>/notes/", include(notes))]
