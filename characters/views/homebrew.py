"""Homebrew and bans: the shelves of a game's content, and the form for one entry."""

from urllib.parse import urlencode
from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from characters.forms.homebrew import EntryForm
from characters.forms.imports import match_options
from characters.forms.rules import BansForm
from characters.forms.shapes import entry_options
from characters.presenters.long_lists import OPTIONS, DropDown, window_of
from characters.presenters.rulebook import rulebook
from characters.presenters.shelves import shelved, shelves_of
from characters.views.proposals import proposed
from characters.views.replies import form_page, posted
from rulesets.core.articles import MAX_QUERY, EntryArticle
from rulesets.core.importing.data_sets import data_set_name
from rulesets.core.importing.homebrew import pasted_kinds
from rulesets.core.lists import Size

ENTRIES_A_PAGE = 50


@require_safe
def shelves(request: HttpRequest, **place: UUID) -> HttpResponse:
    book = rulebook(request.user, place, edit=True)
    query = request.GET.get("q", "")[:MAX_QUERY].strip()
    by_kind = shelves_of(book)
    shelf = by_kind.get(request.GET.get("kind", ""))
    found = shelved(book.rules, shelf.kind if shelf else "", query)
    rows = [(one, by_kind[one.entry.kind]) for one in found if one.entry.kind in by_kind]
    context = {
        "shelves": by_kind.values(),
        "shelf": shelf,
        "query": query,
        "page": Paginator(rows, ENTRIES_A_PAGE).get_page(request.GET.get("page")),
        "data_set": data_set_name(book.rules.ruleset),
        "pasted_kinds": pasted_kinds(book.rules.ruleset),
    }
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
    rules = book.rules
    shelf = shelves_of(book).get(kind)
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
    known = set(kinds) & rules.content.kinds.keys()
    if len(known) < len(kinds):  # one is unknown, or is named twice
        raise Http404
    if "kinds" in request.GET:
        listed = match_options(rules.content, kinds)
    else:
        listed = entry_options(rules, kinds[0])
    drop_down = DropDown(key, listed, window_of(request), Size(0, OPTIONS.page))
    return HttpResponse(drop_down.select({}))
