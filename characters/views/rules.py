"""House rules, for a campaign or a character outside any. `place` holds the id of either."""

from uuid import UUID

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from characters import access
from characters.forms.rules import LoadForm, RulesForm
from characters.operations.data_set_use import remember
from characters.presenters.data_sets import uses_in
from characters.presenters.rulebook import MOST_RESULTS, Rulebook, rulebook
from characters.queries.rules_revisions import rules_of
from characters.views.proposals import proposed
from characters.views.replies import download, form_page, is_htmx, posted
from rulesets.core import articles
from rulesets.core.amendments import amendments
from rulesets.core.rules_file import write_rules

DIFFERENCES_A_PAGE = 30
REVISIONS_A_PAGE = 10
AMENDMENTS_A_REVISION = 20
AMENDMENTS_A_PAGE = 50


@form_page
def house_rules(request: HttpRequest, **place: UUID) -> HttpResponse:
    book = rulebook(request.user, place, edit=request.method == "POST")
    if request.path != book.url("rules"):
        return redirect(book.url("rules"))
    form = RulesForm(book.rules, posted(request))
    if response := proposed(request, book, form, book.url("rules")):
        return response
    found = amendments(book.rules.ruleset.rules(), book.rules)
    found = [amendment for amendment in found if amendment.verb != "Removed"]
    context = {
        "form": form,
        "options": articles.option_articles(book.rules),
        "page": Paginator(found, DIFFERENCES_A_PAGE).get_page(request.GET.get("page")),
        "uses": uses_in(book),
        "latest": book.revisions().select_related("author").first(),
    }
    return render(request, "rules/house.html", book.context | context)


campaign_rules = solo_rules = house_rules


@require_safe
def history(request: HttpRequest, **place: UUID) -> HttpResponse:
    book = rulebook(request.user, place)
    revisions = book.revisions().select_related("author")
    page = Paginator(revisions, REVISIONS_A_PAGE).get_page(request.GET.get("page"))
    changes = []
    for revision in page:
        previous = revision.previous_id
        before = rules_of(previous) if previous else book.rules.ruleset.rules()
        changes.append((revision, amendments(before, rules_of(revision.pk))))
    # Every revision lists the same number of its amendments, as many as the page has room for.
    most = AMENDMENTS_A_REVISION
    while sum(len(found[:most]) for _, found in changes) > AMENDMENTS_A_PAGE:
        most -= 1
    told = [(revision, found[:most], len(found[most:])) for revision, found in changes]
    return render(request, "rules/history.html", book.context | {"page": page, "told": told})


@require_safe
def export(request: HttpRequest, **place: UUID) -> HttpResponse:
    book = rulebook(request.user, place)
    return download(write_rules(book.rules), f"{book.owner} rules", "json", "application/json")


@form_page
def load(request: HttpRequest, **place: UUID) -> HttpResponse:
    book = rulebook(request.user, place, edit=True)
    form = LoadForm(book.rules, posted(request), request.FILES or None)
    response = proposed(request, book, form, book.url("rules"), editable=False)
    if isinstance(response, HttpResponseRedirect):  # it is saved, or these rules had it all
        remember(book.place, form.cleaned_data["matches"])
    return response or render(request, "rules/load.html", book.context | {"form": form})


@require_safe
def search(request: HttpRequest, **place: UUID) -> HttpResponse:
    """Whoever may read a sheet may search the rules that it follows."""
    if "character_id" in place:
        book = Rulebook(access.to_character(request.user, place["character_id"]))
    else:
        book = rulebook(request.user, place)
    query = request.GET.get("q", "")[: articles.MAX_QUERY].strip()
    found = articles.search(book.rules, query)
    context = {"query": query, "found": found[:MOST_RESULTS], "count": len(found)}
    template = "rules/results.html" if is_htmx(request) else "rules/search.html"
    return render(request, template, book.context | context)
