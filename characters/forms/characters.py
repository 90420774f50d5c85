"""A character's name, story and secret notes."""

from django import forms

from characters.forms.merging import StampedForm
from characters.models.character import NAME_LENGTH, STORY_LENGTH


class StoryForm(StampedForm):
    name = forms.CharField(max_length=NAME_LENGTH)
    story = forms.CharField(
        max_length=STORY_LENGTH, required=False, widget=forms.Textarea(attrs={"rows": 6})
    )
    secret = forms.CharField(
        label="Secret notes",
        max_length=STORY_LENGTH,
        required=False,
        help_text="Only the player and the GMs see these.",
        widget=forms.Textarea(attrs={"rows": 3}),
    )
