from django.urls import path

from starledger.search import views

urlpatterns = [path("c/<slug:campaign_key>/search/", views.search, name="search")]
