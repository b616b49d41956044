from django.urls import include, path

from campaign.pictures import views

pictures = [
    path("of/<slug:place>/<slug:key>/", views.manage, name="manage_picture"),
    path("of/<slug:place>/<slug:key>/upload/", views.upload, name="upload_picture"),
    path("of/<slug:place>/<slug:key>/remove/", views.remove, name="remove_picture"),
    path("of/<slug:place>/<slug:key>/bring-back/", views.bring_back, name="bring_back_picture"),
    path("in-note/<slug:key>/upload/", views.add_to_note, name="add_picture_to_note"),
    path("<slug:digest>/<slug:size>/", views.picture, name="picture"),
]
show = [
    path("", views.showings, name="showings"),
    path("upload/", views.upload_and_show, name="upload_and_show"),
    path("picture/<slug:digest>/", views.show_picture, name="show_picture"),
    path("note/<slug:key>/", views.show_note, name="show_note"),
    path("<slug:key>/take-down/", views.take_down, name="take_down"),
]

urlpatterns = [
    path("c/<slug:campaign_key>/pictures/", include(pictures)),
    path("c/<slug:campaign_key>/show/", include(show)),
]
