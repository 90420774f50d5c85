from django.urls import include, path

from characters.views import campaigns, characters, people, requests, rules

one = [
    path("", campaigns.overview, name="campaign"),
    path("characters/", campaigns.roster, name="campaign-characters"),
    path("characters/new/", characters.create_in_campaign, name="campaign-new-character"),
    path("characters/bring/", requests.bring, name="bring"),
    path("award/", campaigns.award, name="campaign-award"),
    path("rules/", rules.campaign_rules, name="campaign-rules"),
    path("people/", people.people, name="campaign-people"),
    path("people/notices/", people.notices, name="email-notices"),
    path("people/invitation/", people.invitation, name="invitation"),
    path("people/<int:user_id>/remove/", people.remove, name="remove-member"),
    path("people/<int:user_id>/role/", people.role, name="member-role"),
    path("settings/", campaigns.settings, name="campaign-settings"),
    path("settings/delete/", campaigns.delete, name="delete-campaign"),
]

urlpatterns = [
    path("campaigns/", campaigns.listing, name="campaigns"),
    path("campaigns/new/", campaigns.create, name="new-campaign"),
    path("campaigns/<uuid:campaign_id>/", include(one)),
    path("join/<slug:token>/", people.join, name="join"),
    path("requests/approve/", requests.approve_several, name="approve-several"),
]
