from django.urls import path

from characters.library.table_results import views

urlpatterns = [
    path("c/<slug:campaign_key>/entries/<slug:key>/bring-out/", views.bring_out, name="bring_out_result"),
    path("c/<slug:campaign_key>/entries/<slug:key>/give/", views.give, name="give_result"),
]
