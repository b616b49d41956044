from django.urls import path

from campaign import views

urlpatterns = [path("healthz", views.health, name="health")]
