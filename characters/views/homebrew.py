"""Homebrew and bans: the shelves of a game's content, and the form for one entry."""

from collections import Counter
from dataclasses import dataclass
from urllib.parse import urlencode
from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from characters.forms.homebrew import EntryForm, entry_options
from characters.forms.imports import match_options
from characters.forms.rules import BansForm
from characters.presenters.long_lists import OPTIONS, DropDown, window_of
from characters.presenters.rulebook import Rulebook, rulebook
from characters.views.proposals import proposed
from characters.views.replies import posted
from characters.views.rules import form_page
from rulesets.core import Rules
from rulesets.core.articles import MAX_QUERY, EntryArticle, search
from rulesets.core.importing.data_sets import data_set_name
from rulesets.core.lists import Size

ENTRIES_A_PAGE = 50


@dataclass(frozen=True)
class Shelf:
    """One kind of content. `changed` counts its entries that differ from the book."""

    kind: str
    name: str
    plural: str
    new_url: str
    changed: int


def _changed(rules: Rules) -> list[EntryArticle]:
    every = (EntryArticle(rules, entry) for entry in rules.content)
    return [article for article in every if article.banned or article.origin != "book"]


def _shelves(book: Rulebook) -> dict[str, Shelf]:
    guide = book.rules.ruleset.homebrew
    counts = Counter(article.entry.kind for article in _changed(book.rules))
    return {
        kind: Shelf(
            kind,
            guide.name(kind),
            guide.plural(kind),
            book.url("homebrew-entry", kind) if model.brewable else "",
            counts[kind],
        )
        for kind, model in book.rules.content.kinds.items()
        if guide.bannable(kind)
    }


def _shelved(rules: Rules, kind: str, query: str) -> list[EntryArticle]:
    if query:
        found = [article for article in search(rules, query) if isinstance(article, EntryArticle)]
        return [article for article in found if kind in ("", article.entry.kind)]
    if not kind:
        return _changed(rules)
    every = [EntryArticle(rules, e) for e in rules.content.of(rules.content.kinds[kind]).values()]
    return sorted(every, key=lambda article: (article.origin == "book", article.title.casefold()))


@require_safe
def shelves(request: HttpRequest, **place: UUID) -> HttpResponse:
    book = rulebook(request.user, place, edit=True)
    every, query = _shelves(book), request.GET.get("q", "")[:MAX_QUERY].strip()
    shelf = every.get(request.GET.get("kind", ""))
    found = _shelved(book.rules, shelf.kind if shelf else "", query)
    rows = [(a, every[a.entry.kind]) for a in found if a.entry.kind in every]
    page = Paginator(rows, ENTRIES_A_PAGE).get_page(request.GET.get("page"))
    context = {"shelves": every.values(), "shelf": shelf, "query": query, "page": page}
    context["data_set"] = data_set_name(book.rules.ruleset)
    return render(request, "rules/shelves.html", book.context | context)


@require_POST
def bans(request: HttpRequest, **place: UUID) -> HttpResponse:
    """The query string is the shelf's, to go back to."""
    book = rulebook(request.user, place, edit=True)
    form = BansForm(book.rules, request.POST)
    shelf = f"{book.url('homebrew')}?{request.GET.urlencode()}".removesuffix("?")
    if response := proposed(request, book, form, shelf, editable=False):
        return response
    for errors in form.errors.values():
        messages.error(request, str(errors[0]))
    return redirect(shelf)


@form_page
def entry(request: HttpRequest, kind: str, **place: UUID) -> HttpResponse:
    """A new entry; or with `?copy=key` one that starts as a copy, or with `?edit=key` an edit."""
    book = rulebook(request.user, place, edit=True)
    rules, shelf = book.rules, _shelves(book).get(kind)
    key = request.GET.get("edit") or request.GET.get("copy", "")
    start = rules.content.find(kind, key)
    if not (shelf and shelf.new_url) or (key and not start):
        raise Http404
    form = EntryForm(
        rules,
        kind,
        start,
        posted(request),
        replaces=bool(request.GET.get("edit")),
        window=window_of(request),
        source=book.url("rules-options"),
    )
    back = f"{book.url('homebrew')}?{urlencode({'kind': kind})}"
    if response := proposed(request, book, form, back):
        return response
    article = start and EntryArticle(rules, start)
    context = {"form": form, "shelf": shelf, "article": article, "cancel": back}
    templates = [f"rulesets/{rules.ruleset.key}/brew-{kind}.html", "rules/entry.html"]
    return render(request, templates, book.context | context)


@require_safe
def options(request: HttpRequest, **place: UUID) -> HttpResponse:
    """A page of a long drop-down: the entries of one `kind` by key, or of several `kinds` by id."""
    rules = rulebook(request.user, place).rules
    key = request.GET.get("kind") or request.GET.get("kinds", "")
    kinds = tuple(key.split(" "))
    if len(set(kinds) & rules.content.kinds.keys()) < len(kinds):
        raise Http404
    if "kinds" in request.GET:
        listed = match_options(rules.content, kinds)
    else:
        listed = entry_options(rules, kinds[0])
    drop_down = DropDown(key, listed, window_of(request), Size(0, OPTIONS.page))
    return HttpResponse(drop_down.select({}))
