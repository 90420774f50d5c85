"""Typing a stat line's weapons and skills."""

from urllib.parse import urlencode

from django.http import QueryDict

from characters.forms.stat_lines import StatLineForm
from rulesets.core.encounter import Foe, Rated
from rulesets.core.stat_lines import Field, Kind

KIND = Kind(
    "thug",
    "Thug",
    "",
    stats=(Field("guard", "Guard", 2),),
    harm=(),
    weapon=(
        Field("damage", "Damage", 4, high=9),
        Field("reach", "Reach", 1, options=((0, "Near"), (1, "Far"))),
        Field("stun", "Stun", tick=True),
    ),
    skill=(Field("rank", "Rank", None),),
)
CLUB = Rated(name="Club", stats={"damage": 3, "reach": 0, "stun": 1})


def sent(fields, foe=None):
    """A browser sends every spare row's drop-down too."""
    spare = {f"weapon-{row}-reach": 1 for row in range(12)}
    return StatLineForm(KIND, foe, QueryDict(urlencode({"name": "Thug"} | spare | fields)))


def test_blank_rows_are_left_out_and_blank_numbers_are_the_usual_ones():
    form = sent({"weapon-3-name": "Rifle", "skill-0-name": "Search", "skill-0-rank": "+3"})
    assert form.is_valid()
    assert form.foe.stats == {"guard": 2}
    assert form.foe.weapons == [Rated(name="Rifle", stats={"damage": 4, "reach": 1, "stun": 0})]
    assert form.foe.skills == [Rated(name="Search", stats={"rank": 3})]


def test_each_error_is_beside_its_field_and_its_row_stays_in_view():
    rifle = {"weapon-0-name": "Rifle", "weapon-0-damage": "10"}
    form = sent(rifle | {"weapon-2-damage": "5", "skill-0-name": "Search"})
    assert set(form.errors) == {"weapon-0-damage", "weapon-2-name", "skill-0-rank"}
    assert [len(rows.shown) for rows in form.lists] == [3, 1]


def test_a_row_that_is_ticked_to_go_needs_no_right_numbers():
    foe = Foe(id="", name="Thug", kind="thug", weapons=[CLUB])
    form = sent({"weapon-0-name": "Club", "weapon-0-damage": "x", "weapon-0-gone": "on"}, foe)
    assert form.is_valid() and form.foe.weapons == []


def test_a_stored_weapon_fills_its_row():
    form = StatLineForm(KIND, Foe(id="", name="Thug", kind="thug", weapons=[CLUB]))
    (row,) = form.lists[0].shown
    assert [field.value() for field in row] == ["Club", "3", 0, 1, None]
