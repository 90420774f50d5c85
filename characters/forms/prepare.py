"""A saved encounter with its lines, and a file of adversaries."""

from django import forms
from django.http import QueryDict

from characters.exchange.library_file import MAX_BYTES
from characters.forms.base import Form, WholeNumber
from characters.forms.drop_downs import DropDownField
from characters.forms.game_sessions import long_text
from characters.forms.merging import StampedForm
from characters.models import SavedEncounter
from characters.operations.saved_encounters import Plan
from characters.presenters.library import library_options
from characters.presenters.long_lists import DropDown
from characters.queries.library import Library
from rulesets.core.enemies import MAX_FOES, NAME_LENGTH
from rulesets.core.lists import Window
from rulesets.core.saved_encounters import Squad

FIND = "find"  # the button that searches a long drop-down without scripts


def _how_many(*, required: bool) -> WholeNumber:
    return WholeNumber(label="Copies", min_value=1, max_value=MAX_FOES, required=required)


class NewEncounterForm(Form):
    name = forms.CharField(label="Name of a new encounter", max_length=NAME_LENGTH)


class EncounterForm(StampedForm):
    """Every button saves all that was typed. `remove` names a line, and `adversary` adds one."""

    name = forms.CharField(max_length=NAME_LENGTH)
    notes = long_text("Notes", 5, "Only GMs see these.")
    count = _how_many(required=False)
    hidden = forms.BooleanField(label="Hidden", required=False)

    def __init__(
        self, library: Library, saved: SavedEncounter, window: Window, data: QueryDict | None
    ) -> None:
        super().__init__(data)
        self.library = library
        self.squads = saved.squads
        self.initial = {"name": saved.name, "notes": saved.notes, "stamp": saved.revision}
        self.initial["count"] = 1
        choices = DropDown("adversary", library_options(library, npcs=True), window, again=FIND)
        self.fields["adversary"] = DropDownField(
            choices, "Choose…", label="Adversary or NPC", required=False
        )
        for squad in self.squads:
            if squad.foe.kind:
                self.fields[f"count-{squad.key}"] = _how_many(required=True)
            self.fields[f"hidden-{squad.key}"] = forms.BooleanField(label="Hidden", required=False)
            self.initial |= {f"count-{squad.key}": squad.count, f"hidden-{squad.key}": squad.hidden}

    def clean(self) -> None:
        self.errors.pop(f"count-{self.data.get('remove')}", None)

    @property
    def rows(self) -> list[tuple[Squad, forms.BoundField | None, forms.BoundField]]:
        """Each line with its fields. An NPC has none for how many."""
        fields = {field.name: field for field in self}
        return [(s, fields.get(f"count-{s.key}"), fields[f"hidden-{s.key}"]) for s in self.squads]

    @property
    def plan(self) -> Plan:
        typed = self.cleaned_data
        squads = []
        for squad in self.squads:
            if squad.key != self.data.get("remove"):
                count = typed.get(f"count-{squad.key}", 1)
                hidden = typed[f"hidden-{squad.key}"]
                squads.append(Squad(key=squad.key, foe=squad.foe, count=count, hidden=hidden))
        plan = Plan(typed["name"], typed["notes"], squads)
        if not typed["adversary"]:
            return plan
        foe = self.library.find(typed["adversary"])
        return plan.adding(foe, typed["count"] or 1, hidden=typed["hidden"])


class LibraryFileForm(Form):
    file = forms.FileField(
        label="File of adversaries",
        help_text=f"From Download or an account’s export, and at most {MAX_BYTES // 2**20} MB.",
        widget=forms.FileInput({"accept": ".json,application/json"}),
    )
