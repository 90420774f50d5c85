from django import forms

from characters.archive.file import MAX_BYTES
from characters.forms.base import Form


class ArchiveForm(Form):
    file = forms.FileField(
        label="Campaign archive",
        help_text=f"A .campaign.json.gz file, of at most {MAX_BYTES // 2**20} MB when unpacked.",
        allow_empty_file=True,
        error_messages={"required": "Choose a file first."},
    )
