"""Uploading a campaign's archive."""

from django import forms
from django.core.files.uploadedfile import UploadedFile

from characters.exchange.archive.packing import MAX_FILE_BYTES, TOO_LARGE
from characters.forms.base import Form


class ArchiveForm(Form):
    file = forms.FileField(
        label="Campaign archive",
        help_text=f"A .campaign.json.gz file, of at most {MAX_FILE_BYTES // 2**20} MB.",
        allow_empty_file=True,
        error_messages={"required": "Choose a file first."},
    )

    def clean_file(self) -> "UploadedFile[bytes]":
        file: UploadedFile[bytes] = self.cleaned_data["file"]
        if (file.size or 0) > MAX_FILE_BYTES:
            raise forms.ValidationError(TOO_LARGE)
        return file
