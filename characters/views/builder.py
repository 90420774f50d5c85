"""The builder: a draft's steps, and the same steps over an active character's basket."""

from dataclasses import replace
from typing import Any
from urllib.parse import urlencode
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from characters import access
from characters.access import CharacterAccess, Need
from characters.models import Basket, Character
from characters.operations import editing
from characters.operations.drafts_and_baskets import basket_bench, basket_of, basket_targets
from characters.operations.edit_history import History
from characters.operations.editing import REDO, UNDO, Edited, Page, ShownField, Stale
from characters.operations.locks import require_active
from characters.presenters.approval_queue import held_values
from characters.presenters.builder import REVIEW, STORY, BuilderPage, as_sent
from characters.presenters.builder_patches import LastDrawn, patch
from characters.presenters.long_lists import KEEP, MOST_KEPT, query_of, window_of
from characters.queries.advances import propose
from characters.queries.builds import in_play, load, load_many
from characters.views.characters import secret_of
from characters.views.replies import is_htmx, nothing_new, notice
from rulesets.core import BadInput, Ruleset
from rulesets.core.build import differences
from rulesets.core.choices import Adder, Bench, Pick, Text, Toggle
from rulesets.core.text import line

NOT_EDITS = ("csrfmiddlewaretoken", "revision", "page", "was", "key", "run", "difficulty", "save")
UP_TO_DATE = "This page is now up to date."
OPTION = "@option"
LAST_DRAWN = LastDrawn()


def difficulty_of(request: HttpRequest, game: Ruleset) -> int:
    """The difficulty that chances are shown against, as last chosen in this browser."""
    chosen = request.POST.get("difficulty") or request.COOKIES.get(f"difficulty-{game.key}")
    return next((n for n, _ in game.difficulties if str(n) == chosen), game.default_difficulty)


def payers_for(character_access: CharacterAccess) -> list[Character]:
    """Who might pay for an advance: the character itself, or for a ship those who fly it."""
    character = character_access.character
    if not character.is_ship:
        return [character]
    crew = in_play().filter(
        kind="player", campaign=character.campaign_id, ruleset=character.ruleset
    )
    crew = crew if character_access.is_gm else crew.filter(owner=character_access.user)
    crew = crew if character.campaign_id else crew.filter(ships=character)
    found = sorted(
        crew.select_related("campaign"), key=lambda c: (c.pk != character.parent_id, c.name)
    )
    return found or [character]


def payer_of(request: HttpRequest, payers: list[Character]) -> Character:
    return next((c for c in payers if str(c.pk) == request.GET.get("payer")), payers[0])


def build(request: HttpRequest, character_id: UUID, step: str = "") -> HttpResponse:
    character_access = access.to_character(request.user, character_id, Need.EDIT)
    if not character_access.character.is_draft and not is_htmx(request):
        return redirect(character_access.character)
    return BuilderView(request, character_access, step, advancing=False).respond()


def advance(request: HttpRequest, character_id: UUID, step: str = "") -> HttpResponse:
    character_access = access.to_character(request.user, character_id, Need.EDIT)
    if not character_access.character.is_active and not is_htmx(request):
        return redirect(character_access.character)
    return BuilderView(request, character_access, step, advancing=True).respond()


class BuilderView:
    """One request to the builder. A live edit is answered with only the parts that changed."""

    def __init__(
        self, request: HttpRequest, character_access: CharacterAccess, step: str, *, advancing: bool
    ) -> None:
        self.request, self.character_access, self.step, self.advancing = (
            request,
            character_access,
            step,
            advancing,
        )
        self.character = character_access.character
        self.payers = payers_for(character_access) if advancing else [character_access.character]
        self.payer = payer_of(request, self.payers)
        self.difficulty = difficulty_of(request, character_access.character.game)
        self.window = window_of(request)
        self.released: list[str] = []

    def respond(self) -> HttpResponse:
        if self.request.method != "POST":
            return self._refresh() if is_htmx(self.request) else self.page()
        response = self._live_edit() if is_htmx(self.request) else self._plain_edit()
        if "difficulty" in self.request.POST:
            name = f"difficulty-{self.character.ruleset}"
            response.set_cookie(name, str(self.difficulty), max_age=365 * 86400, samesite="Lax")
        return response

    def stored(self) -> tuple[BuilderPage, int]:
        """The builder as it is in the database, and its revision."""
        if not self.advancing:
            return self._builder(Bench(load(self.character).build)), self.character.revision
        basket = basket_of(self.character)
        loaded = load_many([self.payer, self.character], pace=True)
        bench = basket_bench(loaded[self.character.pk], loaded[self.payer.pk], basket)
        return self._builder(bench, basket), basket.revision

    def _as_seen(self, bench: Bench) -> Bench:
        return replace(bench, difficulty=self.difficulty, window=self.window)

    def _builder(self, bench: Bench, basket: Basket | None = None) -> BuilderPage:
        builder = BuilderPage(self.character, self._as_seen(bench), self.step)
        if bench.base and basket:
            builder.proposal = propose(bench.base, basket_targets(bench, basket), basket.flags)
        elif self.step == STORY and self.character_access.manages:
            builder.secret = secret_of(self.character)
        return builder

    def page(self, shown: tuple[BuilderPage, int] | None = None, **extra: Any) -> HttpResponse:
        builder, revision = shown or self.stored()
        if builder.step.key != self.step:
            return redirect(self._base_url + builder.step.key + "/" + self._query)
        return render(self.request, "builder/page.html", self._context(builder, revision) | extra)

    @property
    def _base_url(self) -> str:
        return reverse("advance" if self.advancing else "build", args=[self.character.pk])

    @property
    def _query(self) -> str:
        return f"?payer={self.payer.pk}" if self.payer != self.character else ""

    def _context(
        self, builder: BuilderPage, revision: int, history: History | None = None
    ) -> dict[str, Any]:
        character = self.character
        mode = urlencode({"mode": "advance" if self.advancing else "build"})
        context = {
            "character_access": self.character_access,
            "character": character,
            "game": character.game,
            "builder": builder,
            "revision": revision,
            "history": history or History(character),
            "payer": self.payer,
            "payers": self.payers,
            "base_url": self._base_url,
            "query": self._query,
            "list_query": query_of(self.window),
            "why_url": f"{reverse('why', args=[character.pk])}?{mode}&",
            "notices": builder.stray_errors,
        }
        if builder.step.key == REVIEW and not self.advancing:
            context["held"] = held_values(builder.build)
            context["latest"] = character.requests.order_by("-created_at").first()
        return context

    def _find_field(self, character: Character, bench: Bench, name: str) -> ShownField | None:
        return BuilderPage(character, bench, self.step).shown_in(name)

    def _save(self, edits: list[tuple[str, str]]) -> tuple[Edited, BuilderPage]:
        data = self.request.POST
        revision = data.get("revision", "")
        known = revision.isascii() and revision.isdigit() and len(revision) < 18
        live = is_htmx(self.request)
        page = Page(
            token=line(data.get("page", ""), 64),
            revision=int(revision) if known else None,
            find_field=self._find_field,
            was=data.get("was"),
            key=data.get("key", "") if live else "",
            run=line(data.get("run", ""), 64),
        )
        if self.advancing:
            edited = editing.edit_basket(self.character_access, self.payer, edits, page)
        else:
            edited = editing.edit_draft(self.character_access, edits, page)
        self.character = edited.character
        # A row that was on the page only for being chosen must not vanish under the finger.
        self.released = sorted(edited.before.chosen - edited.after.chosen)[:MOST_KEPT]
        self.window = self.window.keeping(self.released)
        builder = self._builder(edited.after, edited.basket)
        builder.errors = edited.errors
        builder.clashes = edited.clashes
        builder.typed = dict(edits)
        return edited, builder

    def _edits(self) -> list[tuple[str, str]]:
        data = self.request.POST
        return [
            (name, f"{data[name + OPTION]}:{value}" if name + OPTION in data else str(value))
            for name, value in data.items()
            if name not in NOT_EDITS and not name.endswith(OPTION)
        ]

    def _refresh(self) -> HttpResponse:
        """The whole step again. A poll that has `seen` the latest draft gets nothing."""
        asked = self.request.POST or self.request.GET
        if not self.advancing and asked.get("seen") == str(self.character.revision):
            return nothing_new()
        try:
            if self.advancing:
                require_active(self.character)
            else:
                editing.require_draft(self.character)
        except BadInput as error:
            response = notice(self.request, error, 409)
            response["X-Moved"] = self.character.get_absolute_url()
            return response
        builder, revision = self.stored()
        context = self._context(builder, revision) | {
            "patch": patch(None, builder),
            "keep_notices": True,
        }
        return self._redraw(builder, context, behind=asked.get("revision") != str(revision))

    def _redraw(
        self, builder: BuilderPage, context: dict[str, Any], *, behind: bool
    ) -> HttpResponse:
        response = render(self.request, "builder/patch.html", context | {"oob": True})
        response["X-Revision"] = context["revision"]
        if behind:
            response["X-Behind"] = "1"
        if builder.step.key != self.step:
            response["X-Moved"] = self._base_url + builder.step.key + "/" + self._query
        return response

    def _live_edit(self) -> HttpResponse:
        edits = self._edits()
        if not edits:
            return self._refresh()
        try:
            edited, builder = self._save(edits)
        except BadInput as error:
            return notice(self.request, error, 409 if isinstance(error, Stale) else 422)
        only_this = not {"difficulty", UNDO, REDO} & self.request.POST.keys()
        before = self._shown_before(edited, builder) if edited.caught_up and only_this else None
        context = self._context(builder, edited.revision, edited.history)
        context["patch"] = patch(before, builder)
        context["swept"] = edited.swept
        if edited.behind:
            context["notices"] = [f"{error} {UP_TO_DATE}" for error in builder.unshown_errors]
        LAST_DRAWN.keep(self.request.path, builder)
        response = self._redraw(builder, context, behind=edited.behind)
        response["X-Refused"] = urlencode([("field", name) for name in edited.errors])
        if self.released and builder.has_long_lists:
            response["X-Keep"] = urlencode([(KEEP, key) for key in self.released])
        return response

    def _shown_before(self, edited: Edited, builder: BuilderPage) -> BuilderPage:
        bench = replace(edited.before, difficulty=self.difficulty, window=window_of(self.request))
        drawn = LAST_DRAWN.take(self.request.path)
        if drawn and drawn.bench == bench and not drawn.errors:
            return drawn
        before = replace(builder, bench=bench, errors={}, typed={}, clashes={})
        if bench.base and builder.proposal:
            targets = differences(bench.base, bench.build)
            before.proposal = propose(bench.base, targets, builder.proposal.flags)
        return before

    def _plain_edit(self) -> HttpResponse:
        """Without scripts the whole form arrives, and only what differs from it is an edit."""
        builder, revision = self.stored()
        edits = _changed(_unticked(builder) | dict(self._edits()), builder)
        try:
            edited, builder = self._save(edits)
        except BadInput as error:
            messages.error(self.request, str(error))
            return self._unsaved(builder, revision, dict(edits))
        if edited.swept:
            messages.warning(self.request, f"{edited.swept} Undo brings it back.")
        if edited.errors:
            return self.page((builder, edited.revision))
        return redirect(self.request.get_full_path())

    def _unsaved(self, stored: BuilderPage, revision: int, typed: dict[str, str]) -> HttpResponse:
        """The page as it is stored now, with what was typed still in its boxes."""
        errors = {
            control.field: f"Not saved. It now reads “{control.value}”. Save again to keep yours."
            for control in stored.controls()
            if isinstance(control, Text) and control.field in typed
        }
        if not errors:
            return redirect(self.request.get_full_path())
        return self.page((replace(stored, errors=errors, typed=typed), revision))


def _unticked(builder: BuilderPage) -> dict[str, str]:
    """A browser sends nothing for a box that is not ticked."""
    boxes = [c.field for c in builder.controls() if isinstance(c, Toggle) and not c.disabled]
    if builder.proposal and builder.proposal.targets and builder.step.key == REVIEW:
        boxes += [f"flag:{flag}" for flag in builder.proposal.flags]
    return dict.fromkeys(boxes, "0")


def _changed(sent: dict[str, str], builder: BuilderPage) -> list[tuple[str, str]]:
    same, blank = set(), set()
    if builder.proposal:
        same = {(f"flag:{flag}", str(int(on))) for flag, on in builder.proposal.flags.items()}
    if not builder.character.name:
        same.add(("name", ""))
    for control in builder.controls():
        if isinstance(control, Adder):
            blank |= {(control.field, f"{option}:") for option, _ in control.options}
        if not isinstance(control, Pick):
            same.add((control.field, as_sent(control)))
        elif control.value:
            same.add((control.field, control.option))
    return [
        (name, v) for name, v in sent.items() if (name, v.replace("\r\n", "\n")) not in same | blank
    ]
