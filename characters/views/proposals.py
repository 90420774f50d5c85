"""The steps that every view that changes rules shares: a form, a preview, then a new revision."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from characters.forms.base import refusals
from characters.forms.rules import ConfirmForm, ProposalForm
from characters.operations.rules import revise
from characters.presenters.rulebook import Rulebook
from characters.presenters.rules_preview import impact_of
from rulesets.core.amendments import Amendment, amendments

SAVED = "House rules saved. Nothing already owned or paid has changed."
UNCHANGED = "The rules already say that, so there was nothing to save."
MOST_SHOWN = 40


def proposed(
    request: HttpRequest, book: Rulebook, form: ProposalForm, then: str, *, editable: bool = True
) -> HttpResponse | None:
    """The preview, or a redirect to `then`; or None while the form itself should be shown.

    The button `do` is `review`, `edit` to go back, or otherwise saves.
    """
    step = request.POST.get("do")
    if not form.is_valid() or step == "edit":
        return None
    amended = amendments(book.rules, form.rules)
    if not amended:
        messages.success(request, UNCHANGED)
        return redirect(then)
    if step == "review":
        confirm = ConfirmForm(initial={"seen": book.revision_id})
    else:
        confirm = ConfirmForm(request.POST.copy())
        if confirm.is_valid():
            with refusals(confirm):
                data = confirm.cleaned_data
                revise(book.place, form.rules, data["reason"], data["seen"])
                messages.success(request, SAVED)
                return redirect(then)
        confirm.data["seen"] = str(book.revision_id)  # type: ignore[index]
    context = {"confirm": confirm, "cancel": then, "editable": editable}
    return render(request, "rules/preview.html", _preview(book, form, amended) | context)


def _preview(book: Rulebook, form: ProposalForm, amended: list[Amendment]) -> dict[str, object]:
    return book.context | {
        "amended": amended[:MOST_SHOWN],
        "more": max(len(amended) - MOST_SHOWN, 0),
        "impact": impact_of(book, form.rules, amended),
        "carried": form.carried(),
    }
