"""A D6 attack through the app's own storage."""

from characters.models import Roll
from characters.operations import attacks, play
from characters.queries.fights import venue_of
from rulesets.d6.play.state import PlayState, state_of
from tests.tabletop import LiveTable, Loaded, fields_of
from tests.world import build_of


def test_undo_takes_back_a_dodge_the_cp_spent_on_it_and_the_wound_that_it_averted(db):
    table = LiveTable("d6")
    table.move("add-foe", kind="person")
    table.move("start")
    sheet = table.access_to(table.ansa)
    gm = venue_of(table.gm_access)
    cp = build_of(table.ansa).balances["cp"]

    def press(venue, name, *falls, **fields):
        return attacks.press(venue, name, fields_of(fields), dice=Loaded(*falls))

    logged = press(gm, "fight-attack", 3, 3, 3, 3, attacker="1", target=table.ansa.pk)
    press(venue_of(sheet), "fight-answer", 4, 4, 4, 3, attack=logged.pk, choice="dodge", real=10)
    hit = press(venue_of(sheet), "fight-answer", attack=logged.pk, real=10)
    assert hit.attack.verdict == "Wounded"

    dodge = Roll.objects.get(label="Dodge")
    play.act(sheet, "spend-cp", fields_of({"roll": dodge.pk, "real": 3}))
    state = state_of(build_of(table.ansa))
    assert (state.wound, state.reactions) == ("healthy", {"dodge": 13})

    press(gm, "fight-undo", attack=logged.pk)
    after = build_of(table.ansa)
    assert (state_of(after), after.balances["cp"]) == (PlayState(), cp)


def test_the_table_ends_a_fallen_enemys_power_on_a_sheet_with_the_round(db):
    table = LiveTable("d6")
    table.move("add-foe", kind="person", style=10)  # it dims senses
    table.move("start")
    aim = {"attacker": "1", "target": table.ansa.pk, "real": 30, "opposing": 9}
    logged = attacks.press(venue_of(table.gm_access), "fight-attack", fields_of(aim))
    assert logged.attack.verdict == "Perception −3D"
    table.move("next-round")
    assert state_of(build_of(table.ansa)).effect("dimmed").pips == -9
    table.move("edit-foe", foe="1", level=3)
    table.move("next-round")
    assert state_of(build_of(table.ansa)).effects == ()
