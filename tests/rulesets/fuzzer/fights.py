"""The sheet fuzzer in a running fight, against the stock adversaries and with a lenient GM."""

from contextlib import suppress
from dataclasses import replace

from rulesets.core import BadInput, enemies, tracker
from rulesets.core.attacks import Attack
from rulesets.core.encounter import Encounter
from rulesets.core.fight_changes import take_back
from rulesets.core.overruling import Overruling, RuleRefusal
from rulesets.core.participants import bout_between, participants, targets_of
from rulesets.core.play import Params
from rulesets.core.referee import next_in
from tests.rulesets.driver import Driver
from tests.rulesets.fuzzer.sheets import Fuzzer, Party

ENEMIES = 4


def filled(fields, random):
    """Some of a game's fields, each with a value that it allows."""
    sent = {}
    for one in fields:
        if random.random() < 0.6:
            continue
        if one.tick:
            sent[one.name] = "1"
        elif one.options:
            sent[one.name] = str(random.choice(one.options)[0])
        else:
            sent[one.name] = one.show(random.randint(one.low, max(one.low, min(one.high, 9))))
    return sent


def copy_of(fight):
    return replace(fight, encounter=fight.encounter.model_copy(deep=True))


class FightingParty(Party):
    """Every refusal by a rule is overruled, and every attack is checked and tried with Undo."""

    def __init__(self, build, **rest):
        super().__init__(build, **rest)
        self.encounter = Encounter()
        self.attacks_made = 0

    @property
    def scene(self):
        return replace(super().scene, fight_round=self.encounter.round)

    def act(self, action, params, dice):
        return self._leniently(lambda: Party.act(self, action, params, dice))

    def _leniently(self, press):
        try:
            while True:
                try:
                    return press()
                except RuleRefusal as refusal:
                    rules = {breach.rule for breach in refusal.breaches}
                    assert rules - self._overruling.rules, f"Overruling did not get past {refusal}"
                    self._overruling = Overruling(self._overruling.rules | rules)
        finally:
            self._overruling = Overruling()

    def _fight(self):
        encounter = self.encounter.model_copy(deep=True)
        return replace(super()._fight(), encounter=encounter, overruling=self._overruling)

    def _answer_fields(self, choice, dice):
        return filled(choice.fields, dice)

    def _attack_ended(self, referee, attack):
        fight = referee.fight
        assert Attack.model_validate_json(attack.model_dump_json()).verdict
        take_back(copy_of(fight), referee.changes)
        unresolved = copy_of(fight)
        take_back(unresolved, attack.applied)
        assert next_in(unresolved, attack).verdict == attack.verdict
        self._keep(fight)
        self.attacks_made += 1

    def _keep(self, fight):
        """A stat line must stay one that the GM can edit, and that an archive can hold."""
        kinds = {kind.key: kind for kind in fight.game.kinds(fight.rules)}
        for foe in fight.foes:
            kind = kinds[foe.kind]
            fields = {one.name: one for one in (*kind.fields, *kind.kept)}
            for name, number in foe.stats.items():
                assert not number or fields[name].allows(number), (foe.name, name, number)
            assert fight.game.condition(foe)[0].health
            fight.game.figures(fight, foe, foe.id)
        fight.game.panel(fight)
        self.encounter = Encounter.model_validate_json(fight.encounter.model_dump_json())

    def move(self, name, /, **fields):
        self._leniently(lambda: self._move(name, Params(fields)))

    def _move(self, name, params):
        fight = self._fight()

        def on_sheets(action, ids, sent):
            self.builds = dict(fight.builds)
            self.shared = fight.shared
            table = _Table(self, fight)
            for who in ids:
                table.as_(who).act(action, sent, self.dice)
            fight.shared = table.shared
            return table.builds

        fight.on_sheets = on_sheets
        tracker.perform(fight, name, params, self.dice)
        self.builds = dict(fight.builds)
        self.shared = fight.shared
        self._keep(fight)

    def meet_enemies(self):
        fight = self._fight()
        for foe in self.dice.sample(list(fight.game.adversaries(fight.rules)), ENEMIES):
            enemies.enlist(fight, foe)
        self._keep(fight)
        self.move("start")

    def trade_attacks(self):
        """Anyone attacks anyone on the other side, with any weapon and options."""
        fight = self._fight()
        attacker = self.dice.choice(list(participants(fight).values()))
        targets = targets_of(fight, attacker)
        if not targets:
            return
        bout = bout_between(fight, attacker.key, self.dice.choice(targets).key)
        offers = [one for one in self.game.attacks.offers(bout, Params()) if not one.refusal]
        if offers:
            weapon = self.dice.choice(offers).key
            options = filled(self.game.attacks.options(replace(bout, weapon=weapon)), self.dice)
            ends = {"attacker": attacker.key, "target": bout.target.key, "weapon": weapon}
            with suppress(BadInput):
                self.act("fight-attack", Params(options | ends), self.dice)


class _Table(Driver):
    """Runs the table's own actions on a party's sheets."""

    def __init__(self, party, fight):
        super().__init__(party.build, who=party.who, **party.others)
        self.shared = fight.shared
        self.fight = fight

    @property
    def scene(self):
        fighting = self.fight.encounter.round
        overruling = self.fight.overruling
        return replace(super().scene, by_table=True, fight_round=fighting, overruling=overruling)


class FightFuzzer(Fuzzer):
    party_kind = FightingParty

    def fight(self, build, presses=(), rounds=2):
        party = self.party(build, presses)
        party.meet_enemies()
        for _ in range(rounds):
            for tab in party.play.tabs(party.build):
                self._visit(party, tab)
                party.trade_attacks()
                party.trade_attacks()
                party.move("next-turn")
            party.move("remove-foe", foe=self.random.choice(party.encounter.foes).id)
        party.move("group", name=self.game.encounter.closing)
        self._visit(party, party.play.tabs(party.build)[0])
        return party
