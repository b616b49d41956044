from django.urls import path

from campaign.live import views

urlpatterns = [path("c/<slug:campaign_key>/stream/", views.stream, name="stream")]
