from django import forms

from characters.archive.packing import MAX_FILE_BYTES
from characters.forms.base import Form


class ArchiveForm(Form):
    file = forms.FileField(
        label="Campaign archive",
        help_text=f"A .campaign.json.gz file, of at most {MAX_FILE_BYTES // 2**20} MB.",
        allow_empty_file=True,
        error_messages={"required": "Choose a file first."},
    )
