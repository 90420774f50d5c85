"""Routes, by subject. Every one has a row in the tests' table of roles."""

from django.urls import include, path

SUBJECTS = ("site", "characters", "campaigns")

urlpatterns = [path("", include(f"characters.urls.{subject}")) for subject in SUBJECTS]
