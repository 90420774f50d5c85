from django.urls import path

from characters.views import jobs

urlpatterns = [
    path("jobs/<uuid:job_id>/", jobs.page, name="job"),
    path("jobs/<uuid:job_id>/download/", jobs.download, name="job-download"),
]
