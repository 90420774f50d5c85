"""A table in the game of tests/skirmish.py, and presses made as any of its people."""

from characters import access
from characters.models import Campaign, Character, LoggedAttack
from characters.models.encounter import tabletop_of
from characters.operations import attacks, characters, ledger, play, requests
from characters.presenters.attacks import attack_card, waiting_cards
from characters.queries.fights import load_fight, venue_of
from tests.rulesets.making import draft
from tests.tabletop import LiveTable, Loaded, fields_of
from tests.world import World, build_of

COURIER = {"knack:hands": 1, "knack:nerve": 3}


def id_of(one):
    return str(getattr(one, "pk", one))


class Brawl(LiveTable):
    """Ansa and Brin add 1 to attacks, and have 3 XP and a bomb each. The thug has 1 armour."""

    def __init__(self):
        World.__init__(self, "drift")
        self.ansa = self.recruit("Ansa")
        self.brin = self.recruit("Brin", owner=self.fellow)
        self.thug = self.enemy(armour=1)
        self.sheet = None  # the solo sheet that presses come from, in place of the table

    def recruit(self, name, **fields):
        character = self.active(COURIER, name=name, gear=[{"name": "Bomb"}], **fields)
        self.award(character, xp=3)
        return character

    def alone(self, name, **fields):
        """A character of `player`'s, in no campaign."""
        self.campaign.refresh_from_db()
        build = draft("drift", COURIER, name=name, kind=fields.pop("kind", "player"))
        rules = self.campaign.rules_id
        one = characters.create_from(build, owner=self.player, own_rules_id=rules, **fields)
        requests.submit_draft(self.access_to(one))
        if not one.is_ship:
            ledger.award(self.access_to(one), {"xp": 3})
        return one

    def enemy(self, **fields):
        self.move("add-foe", kind="thug", **fields)
        return self.encounter.foes[-1].id

    @property
    def encounter(self):
        return tabletop_of(Campaign.objects.get(pk=self.campaign.pk)).encounter

    def venue(self, user):
        if self.sheet:
            return venue_of(self.access_to(self.sheet, user))
        return venue_of(access.to_campaign(user, self.campaign.pk))

    def press(self, user, name, *falls, key="", **fields):
        params = fields_of({name: id_of(value) for name, value in fields.items()})
        dice = Loaded(*falls)
        logged = attacks.press(self.venue(user), f"fight-{name}", params, key, dice=dice)
        assert not dice.falls
        return logged

    def attack(self, attacker, target, *falls, user=None, **fields):
        user = user or getattr(attacker, "owner", None) or self.gm
        return self.press(user, "attack", *falls, attacker=attacker, target=target, **fields)

    def act(self, character, action, *falls, user=None, **fields):
        params = fields_of(fields)
        return play.act(self.access_to(character, user), action, params, dice=Loaded(*falls)).event

    def push(self, character, logged, step, *falls):
        logged.refresh_from_db()
        return self.act(character, "push", *falls, roll=logged.rolls[step])

    def undo_on_sheet(self, character):
        return play.undo_action(self.access_to(character), play.last_action(character).pk)

    def card(self, logged, user):
        return attack_card(load_fight(self.venue(user)), LoggedAttack.objects.get(pk=logged.pk))

    def waiting(self, user):
        return waiting_cards(load_fight(self.venue(user)))

    def wounds(self, foe=None):
        return next(one for one in self.encounter.foes if one.id == (foe or self.thug))["wounds"]

    def strain(self, character):
        return build_of(character).play.get("strain", 0)

    def xp(self, character):
        return build_of(character).balances["xp"]

    def everything(self):
        """All that an attack may alter, without what is stored at its default."""

        def set_in(fields):
            return {name: value for name, value in fields.items() if value}

        sheets = {}
        for one in Character.objects.all():
            build = build_of(one)
            sheets[one.pk] = set_in(build.play), set_in(one.solo_play), build.balances, build.gear
        shared = Campaign.objects.get(pk=self.campaign.pk).shared_play
        return sheets, set_in(shared), [set_in(foe.stats) for foe in self.encounter.foes]
