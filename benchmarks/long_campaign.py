"""The pages of a five-year campaign, against those of a small one."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import cycle

from benchmarks import cast
from benchmarks.five_years import FIVE_YEARS, SMALL, Sizes, make_campaign
from benchmarks.pages import GAMES
from benchmarks.rows import Row
from benchmarks.web import Call, Reply, Visitor, medians
from characters.access import CampaignAccess
from characters.operations.encounter import move
from characters.presenters.gm_screen import Screen
from rulesets.core.play import Params

ROUNDS = 9
MOST_KB = 150
ENEMIES = 5
COMPARED = ("", "table/", "timeline/")
OTHERS = (
    "characters/",
    "sessions/",
    "sessions/new/",
    "sessions/attendance.csv",
    "timeline/?page=999",
    "journal/",
    "journal/?q=relay",
    "award/",
    "people/",
    "rules/",
    "rules/history/",
    "homebrew/",
)


@dataclass(frozen=True)
class Page:
    visitor: Visitor
    path: str

    def fetch(self) -> Reply:
        return self.visitor.ok(Call(self.path))


class Site:
    """A new campaign's pages. The GM sees the most, so the GM asks for all but a player's own."""

    def __init__(self, game: str, sizes: Sizes, port: int) -> None:
        campaign_access = make_campaign(game, sizes)
        self.campaign_access = campaign_access
        base = campaign_access.campaign.get_absolute_url()
        character = campaign_access.campaign.characters.earliest("name")
        sheet = character.get_absolute_url()
        assert character.owner is not None
        draft = cast.draft_like(character, campaign_access, character.owner)
        gm = partial(Page, Visitor(campaign_access.user, port))
        player = partial(Page, Visitor(character.owner, port))

        self.compared = {path.strip("/") or "overview": gm(base + path) for path in COMPARED}
        self.compared["history"] = gm(f"{sheet}history/")
        builder = f"{draft.get_absolute_url()}build/"
        review = player(f"{builder}review/").fetch().body.decode()
        steps = re.findall(f'href="{builder}([a-z-]+)/', review)
        self.steps = {step: player(f"{builder}{step}/") for step in steps}
        latest = f"{base}sessions/{campaign_access.campaign.game_sessions.latest('date').pk}/"
        self.others = [gm(base + path) for path in OTHERS]
        self.others += [gm(latest), gm(f"{latest}edit/"), gm(f"{sheet}catch-up/"), gm("/inbox/")]
        self.others.append(gm(f"{base}timeline/?character={character.pk}"))
        self.others += [player(call.path) for call in cast.tab_calls(character).values()]


def start_encounter(campaign_access: CampaignAccess) -> None:
    """The whole party against a handful of stat lines, of each kind in turn."""
    for number, kind in zip(range(1, ENEMIES + 1), cycle(Screen(campaign_access).kinds)):
        stats = {field.name: field.typed for field in kind.stats if not field.tick}
        move(
            campaign_access,
            "add-foe",
            Params(stats | {"kind": kind.key, "name": f"Trooper {number}"}),
            "",
        )
    move(campaign_access, "start", Params({}), "")


def _ratio(small: Page, large: Page) -> float:
    times = medians({"small": small.fetch, "large": large.fetch}, ROUNDS)
    return times["large"] / times["small"]


def _kilobytes(page: Page) -> float:
    return len(page.fetch().body) / 1000


def pages(port: int) -> Iterator[Row]:
    for game in GAMES:
        small = Site(game, SMALL, port)
        large = Site(game, FIVE_YEARS, port)
        cast.settle()
        title = f"{game}: five years,"
        for name, page in large.compared.items():
            yield Row(f"{title} {name}, x small", _ratio(small.compared[name], page), 2)
            yield Row(f"{title} {name}, kB", _kilobytes(page), MOST_KB)
        ratios = {step: _ratio(small.steps[step], page) for step, page in large.steps.items()}
        worst = max(ratios, key=ratios.__getitem__)
        yield Row(f"{title} worst step ({worst}), x small", ratios[worst], 2)
        yield Row(f"{title} largest step, kB", max(map(_kilobytes, large.steps.values())), MOST_KB)
        yield Row(f"{title} largest other page, kB", max(map(_kilobytes, large.others)), MOST_KB)
        slowest = max(page.fetch().seconds for page in large.others)
        yield Row(f"{title} slowest other page, s", slowest, 1)
        start_encounter(large.campaign_access)
        yield Row(
            f"{title} table in an encounter, kB", _kilobytes(large.compared["table"]), MOST_KB
        )
