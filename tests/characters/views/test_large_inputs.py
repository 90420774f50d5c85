import io
import json
import zipfile

import pytest
import typst
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from benchmarks import histories
from benchmarks.histories import character
from characters.exchange.character_file import export_character
from characters.exchange.printing import glyphs
from characters.models import User
from characters.operations import character_import, imported_ledger
from characters.operations.character_import import import_character
from characters.presenters.prose import markdown
from characters.queries.rules_revisions import rules_of
from rulesets import get_ruleset
from rulesets.core import BadInput
from rulesets.core.file import parse_character
from rulesets.core.importing import data_sets


@pytest.fixture
def user(db):
    return User.objects.create_user("owner")


def test_changes_of_rules_come_back_in_the_same_few_queries(user):
    counts = []
    for steps in (4, 200):
        history = histories.revisions("d6", steps) + histories.options("d6", 1)
        file = parse_character(character("d6", 3, history, homebrew=histories.skills(5)))
        with CaptureQueriesContext(connection) as made:
            imported = import_character(user, file)
        counts.append(len(made))
    assert counts[0] == counts[1]
    assert len(rules_of(imported.rules_id).homebrew) == 5
    exported = export_character(imported)["history"]
    assert [step.get("options") for step in exported] == [step.get("options") for step in history]


def test_changes_of_rules_with_nothing_between_them_are_one_revision(user):
    imported = import_character(
        user, parse_character(character("d6", 0, histories.options("d6", 50)))
    )
    assert imported.own_rules.number == 2
    assert imported.own_rules.options["starting_cp"] == 7


def test_too_many_revisions_of_much_homebrew_are_refused_at_the_preview(client, db):
    file = character("d6", 0, histories.revisions("d6", 102), homebrew=histories.skills(2_000))
    page = client.post(reverse("import"), {"text": json.dumps(file)})
    assert "With 2,000 homebrew entries in the file, the limit is 50." in page.text


def test_a_history_is_worked_out_before_the_transaction(user, monkeypatch):
    depths = []
    describe = imported_ledger.changes_between
    monkeypatch.setattr(
        imported_ledger,
        "changes_between",
        lambda *args: depths.append(len(connection.atomic_blocks)) or describe(*args),
    )
    file = parse_character(character("d6", 0, histories.grants("d6", 2)))
    character_import.confirm(user, file, [], None, "key")
    assert set(depths) == {len(connection.atomic_blocks)}


@pytest.mark.parametrize(("traits", "note"), [(900, "A word. " * 50), (20, "x" * 2_000)])
def test_a_sheet_too_long_to_print_is_refused_before_it_is_set(
    client, user, monkeypatch, traits, note
):
    monkeypatch.setattr(typst, "compile", None)
    file = character("d6", traits, [])
    file["notes"] = dict.fromkeys(file["traits"], note)
    sheet = import_character(user, parse_character(file))
    client.force_login(user, "django.contrib.auth.backends.ModelBackend")
    page = client.get(reverse("export-pdf", args=[sheet.pk]), follow=True)
    assert "The sheet of Heavy is too long to print here" in page.text


def test_the_fonts_end_where_the_typesetter_says():
    missing = glyphs._picture(glyphs._IN_NO_FONT)
    assert glyphs._picture(glyphs.LAST_IN_FONTS) != missing
    later = map(chr, range(ord(glyphs.LAST_IN_FONTS) + 1, 0x2E80))
    assert all(glyphs._picture(sign) == missing for sign in later)


def test_a_data_set_of_empty_tags_is_refused_before_any_is_parsed(monkeypatch):
    monkeypatch.setattr(data_sets, "read_xml", None)
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for number in range(3):
            archive.writestr(f"Data/Species/{number}.xml", "<a>" + "<b/>" * 250_000 + "</a>")
    with pytest.raises(BadInput, match="600,000 XML tags"):
        list(data_sets.read_data_set(packed, get_ruleset("eote").rules()))


@pytest.mark.parametrize(
    "text",
    [
        "|a" * 3_000 + "\n" + "|-" * 3_000 + "\n" + "a\n" * 100,
        "[a]: https://example.org/" + "x" * 10_000 + "\n\n" + "[a] " * 500,
    ],
    ids=["table", "references"],
)
def test_markdown_does_not_swell(text):
    assert len(text) / 2 < len(markdown(text)) < 3 * len(text)


def test_a_usual_table_and_reference_are_drawn():
    html = markdown("|a|b|\n|-|-|\n|[c]|d|\n\n[c]: https://example.org/")
    assert '<td><a href="https://example.org/"' in html
