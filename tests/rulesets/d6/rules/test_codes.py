import pytest

from rulesets.core import BadInput
from rulesets.d6.rules.codes import format_code, parse_code, show_code, signed_code
from tests.rulesets.d6.people import D6


@pytest.mark.parametrize(
    ("text", "pips"),
    [
        ("3d+1", 10),
        ("3D + 1", 10),
        ("3D+0", 9),
        (" 3 D ", 9),
        ("0D+2", 2),
        ("3D+4", 13),
        ("4d6+2", 14),
        ("\uff13\uff24\uff0b\uff11", 10),
    ],
)
def test_a_die_code_is_read_as_people_write_it(text, pips):
    assert parse_code(text) == pips


@pytest.mark.parametrize(
    "text", ["", "3", "D", "3D+", "3D-1", "-1D", "3D1", "1.5D", "9" * 50 + "D"]
)
def test_anything_else_is_refused_with_an_example(text):
    with pytest.raises(BadInput, match=r"3D\+1"):
        parse_code(text)


def test_pips_carry_and_every_code_reads_back():
    assert format_code(parse_code("3D+2") + 2) == "4D+1"
    assert all(parse_code(format_code(pips)) == pips for pips in range(100))


def test_people_never_see_0d():
    assert [show_code(pips) for pips in (0, 1, 2, 3)] == ["None", "1 pip", "2 pips", "1D"]
    assert [signed_code(pips) for pips in (2, 5, -3)] == ["+2", "+1D+2", "−1D"]


def test_a_bare_number_is_not_taken_for_dice():
    with pytest.raises(BadInput, match="skill:dodge"):
        D6.parse_rank("skill:dodge", 2)
    assert D6.parse_rank("skill:dodge", 0) == 0
    assert D6.parse_rank("stat:move", 2) == 2
