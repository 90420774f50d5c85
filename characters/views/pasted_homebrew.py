"""A pasted species block: its text, a preview with each part accounted for, then the review."""

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render

from characters.forms.base import refusals
from characters.forms.imports import ASSIGNED, Corrections, choice_rows
from characters.forms.pasted_homebrew import BlockForm, BrewForm, places_of
from characters.operations import rate_limits
from characters.presenters import import_account
from characters.presenters.rulebook import Rulebook, rulebook
from characters.views.proposals import proposed
from characters.views.replies import address_of, form_page
from rulesets.core import BadInput
from rulesets.core.articles import EntryArticle
from rulesets.core.importing.homebrew import Brew, read_homebrew
from rulesets.core.lists import WHOLE

# The page is open to strangers, and each tap in a preview reads its text again.
READINGS = rate_limits.Limit("previews of pasted homebrew", 300, 10)


@form_page
def pasted(request: HttpRequest) -> HttpResponse:
    """The import page sends its `text` here, with the `campaign` that was chosen there."""
    places = places_of(request.user)
    if request.method != "POST":
        return _start(request, BlockForm(places, initial={"place": request.GET.get("place")}))
    sent = request.POST.copy()
    if "place" not in sent and sent.get("campaign") in places:
        sent["place"] = sent.get("campaign", "")
    if sent.get("name") == sent.get("name_read"):
        sent["name"] = ""  # so that it follows the text
    form = BlockForm(places, sent)
    form.is_valid()
    if "text" in form.cleaned_data and sent.get("do") != "rewrite":
        place = places.get(form.cleaned_data.get("place", ""))
        book = rulebook(request.user, place[1], edit=True) if place else None
        with refusals(form):
            rate_limits.count(READINGS, address_of(request))
            return _read(request, form, sent, book)
    return _start(request, form)


def _start(request: HttpRequest, form: BlockForm) -> HttpResponse:
    return render(request, "imports/homebrew_start.html", {"form": form})


def _read(
    request: HttpRequest, form: BlockForm, sent: QueryDict, book: Rulebook | None
) -> HttpResponse:
    def read(corrections: Corrections) -> Brew:
        text = form.cleaned_data["text"].encode()
        name = form.cleaned_data.get("name", "")
        return read_homebrew(text, book.rules if book else None, corrections.assignments, name)

    corrections = Corrections.sent_in(sent)
    brew = read(corrections)
    refusal = ""
    if "assign" in sent:
        changed = read(corrections.and_the_new_one(sent))
        refusal = _refusal(changed, sent.get("part", ""))
        brew = brew if refusal else changed
    if sent.get("do") in ("review", "save") and not form.errors:
        with refusals(form, "place"):
            if response := _proposed(request, book, brew):
                return response
    if not sent.get("name"):
        sent["name"] = sent["name_read"] = brew.entry.name
    open_part = sent.get("part" if refusal else "open", "")
    context = {"form": form, "refusal": refusal, "name_read": sent.get("name_read", "")}
    return render(request, "imports/homebrew.html", context | _preview(brew, sent, open_part))


def _refusal(brew: Brew, part_id: str) -> str:
    found = (part.refusal for part in brew.account.parts if part.id == part_id)
    return next(found, "Tap a part of the text first.")


def _proposed(request: HttpRequest, book: Rulebook | None, brew: Brew) -> HttpResponse | None:
    if book is None:
        raise BadInput("Choose whose rules it joins.")
    shelf = f"{book.url('homebrew')}?kind={brew.entry.kind}"
    return proposed(request, book, BrewForm(book.rules, brew, request.POST), shelf)


def _preview(brew: Brew, sent: QueryDict, open_part: str) -> dict[str, object]:
    account = brew.account
    reassigned = [part for part in account.parts if part.assignment]
    part = next((one for one in account.parts if one.id == open_part), None)
    return {
        "done": brew,
        "article": EntryArticle(brew.rules, brew.entry),
        "headings": import_account.headings(brew),
        "lines": import_account.source_lines(account),
        "tally": import_account.tally(account),
        "reassigned": reassigned,
        "carrying": [(ASSIGNED + p.id, p.assignment.choice) for p in reassigned if p.assignment],
        "part": part,
        "part_id": part.id if part else "",
        "caption": import_account.caption_of(part) if part else "",
        "choices": choice_rows(account.choices, brew.rules.content, WHOLE, "", sent),
    }
