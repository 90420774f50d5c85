"""Replaying a character file: its creation, then each step of its history."""

from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Any

from rulesets.core import ledger, renewal
from rulesets.core.build import Amounts, Build, Past, Rules
from rulesets.core.errors import BadInput
from rulesets.core.file import CharacterFile, HistoryStep, Pairs
from rulesets.core.ledger import Receipt, Refusal
from rulesets.core.problems import Code, Problem
from rulesets.core.renewal import Movement
from rulesets.core.review import all_values, opening_balances, review, sort_out, unknown
from rulesets.core.ruleset import Ruleset
from rulesets.core.traits import normalised, split


@dataclass
class Done:
    """A step that was accepted, and the rules in force after it."""

    step: HistoryStep
    rules: Rules
    receipt: Receipt = field(default_factory=Receipt)
    award_name: str = ""
    training_days: int = 0
    undone: bool = False
    broke: tuple[Problem, ...] = ()  # the rules that a grant went against
    movement: Movement | None = None  # of the game's renewed currency


@dataclass
class Verdict:
    """`steps` has None for a refused step. Findings carry their step's number, or None."""

    created: Build
    build: Build
    opening: dict[str, int]
    steps: list[Done | None] = field(default_factory=list)
    problems: list[tuple[Problem, int | None]] = field(default_factory=list)
    warnings: list[tuple[Problem, int | None]] = field(default_factory=list)

    @property
    def legal(self) -> bool:
        return not self.problems

    def as_json(self) -> dict[str, Any]:
        return {
            "legal": self.legal,
            "problems": [_finding(*found) for found in self.problems],
            "warnings": [_finding(*found) for found in self.warnings],
            "values": {key: value.shown for key, value in all_values(self.build).items()},
            "balances": dict(self.build.balances),
            "steps": [_step_json(done) for done in self.steps],
        }


def _finding(problem: Problem, step: int | None) -> dict[str, Any]:
    code, trait, message = problem.code.value, problem.trait, problem.message
    return {"code": code, "trait": trait, "step": step, "message": message}


def _step_json(done: Done | None) -> dict[str, Any]:
    if done is None or (done.step.advance is None and done.step.spend is None):
        return {}
    paid = {currency: -amount for currency, amount in done.receipt.amounts.items()}
    days = {} if done.step.advance is None else {"training_days": done.training_days}
    return {"paid": paid, **days}


def draft_of(ruleset: Ruleset, file: CharacterFile) -> Build:
    """The character as created."""
    homebrew = [ruleset.stock.parse(brewed.kind, brewed.entry) for brewed in file.homebrew]
    if file.kind == "ship" and not ruleset.has_ships:
        raise BadInput(f"{ruleset.name} has no ships with sheets of their own.")
    build = Build(
        ruleset.rules(file.options, homebrew),
        name=file.name,
        kind=file.kind,
        notes={normalised(trait): note for trait, note in file.notes.items()},
        gear=tuple(file.gear),
        as_is=file.as_is,
        balances={ruleset.currency(key).key: n for key, n in file.balances.items()},
        play=file.play,
    ).with_ranks(_ranks(ruleset, file.traits))
    ruleset.play.validate(build)
    return build


def replay(ruleset: Ruleset, file: CharacterFile) -> Verdict:
    draft = ruleset.settled(draft_of(ruleset, file))
    balances = opening_balances(draft)
    if file.opening is not None:
        paid = {ruleset.currency(key).key: amount for key, amount in file.opening.items()}
        balances = dict.fromkeys(balances, 0) | paid
    opened = replace(draft, in_play=True, balances=balances, past=Past(created=draft.traits))
    # With a receipt for creation, the gear listed is today's and not what the budget bought.
    verdict = Verdict(draft if file.opening is None else replace(draft, gear=()), opened, balances)
    for number, step in enumerate(file.history):
        try:
            verdict.steps.append(_take(verdict, step))
        except Refusal as refusal:
            verdict.steps.append(None)
            verdict.problems += [(problem, number) for problem in refusal.problems]
        except BadInput as error:
            raise BadInput(f"history.{number}: {error}") from None
    _conclude(verdict)
    return verdict


def _conclude(verdict: Verdict) -> None:
    """Judge creation last, since a waiver anywhere in the history covers it."""
    build = verdict.build
    creation = review(replace(verdict.created, past=Past(waived=build.past.waived)))
    play = sort_out(build, build.ruleset.play.problems(build))
    verdict.problems[:0] = [(problem, None) for problem in creation.problems]
    verdict.problems += [(problem, None) for problem in play.problems]
    verdict.warnings[:0] = [(problem, None) for problem in creation.warnings + play.warnings]
    said = {problem.identity for problem in creation.problems}
    said |= {problem.identity for problem, _ in verdict.warnings}
    grants = {
        problem.identity: number
        for number, done in enumerate(verdict.steps)
        if done and not done.undone
        for problem in done.broke
    }
    standing = (problem for problem in review(build).warnings if problem.identity not in said)
    verdict.warnings += [(problem, grants.get(problem.identity)) for problem in standing]


def _ranks(ruleset: Ruleset, pairs: Pairs) -> dict[str, int]:
    return {trait: ruleset.parse_rank(trait, written) for trait, written in pairs}


def _take(verdict: Verdict, step: HistoryStep) -> Done:
    build, done = verdict.build, Done(step, verdict.build.rules)
    flags = dict(step.model_extra or {})
    if strange := flags.keys() - {flag.key for flag in build.ruleset.flags}:
        raise BadInput(f"{min(strange)[:40]!r} means nothing in a step of this game.")
    if step.undo is not None:
        _undo(verdict, done, step.undo)
        done.rules = verdict.build.rules
        return done
    if step.award is not None:
        amounts = {key: n for key, n in step.award.items() if isinstance(n, int)}
        done.award_name = next((n for n in step.award.values() if isinstance(n, str)), "")
        done.receipt = ledger.award(build, amounts, done.award_name)
    elif step.advance is not None:
        _advance(verdict, done, _ranks(build.ruleset, step.advance), flags)
    elif step.grant is not None:
        done.receipt = ledger.grant(build, _ranks(build.ruleset, step.grant))
        done.broke = tuple(ledger.caused(build, ledger.posted(build, done.receipt)))
    elif step.spend is not None:
        done.receipt = ledger.transfer(build, {key: -n for key, n in step.spend.items()})
    elif step.played is not None:
        ranks = ledger.grant(build, _ranks(build.ruleset, step.played.ranks)).ranks
        done.receipt = Receipt(ledger.transfer(build, step.played.amounts).amounts, ranks)
    elif step.waive is not None:
        _check_subject(build, step.waive.trait or "")
    elif step.options is not None:
        build = _with_options(build, step.options)
        done.rules = build.rules
    done.movement = _movement(verdict, done)
    if step.counts_at is not None:
        done.receipt = ledger.unrenewed(build, done.receipt)
    verdict.build = replace(ledger.posted(build, done.receipt), past=_after(build.past, done))
    return done


def _movement(verdict: Verdict, done: Done) -> Movement | None:
    currency = verdict.build.ruleset.renewed_currency
    place = len(verdict.steps)
    if done.step.missed and not (done.award_name and done.step.counts_at is not None):
        raise BadInput("missed is for a milestone that has counts_at.")
    if done.step.counts_at is not None:
        place = _earlier_place(verdict, done, done.step.counts_at)
    if currency is None:
        return None
    if done.award_name:
        return Movement(place, renews=True, missed=done.step.missed)
    if amount := done.receipt.amounts.get(currency.key):
        return Movement(place, amount)
    return None


def _earlier_place(verdict: Verdict, done: Done, number: int) -> int:
    if not done.award_name and (done.step.advance is None or done.step.paid is None):
        raise BadInput("counts_at is for a milestone, or for an advance that says what it paid.")
    target = _step_at(verdict, number)
    if target is None or target.movement is None or not target.movement.renews:
        raise BadInput("counts_at must be the number of an earlier milestone.")
    return target.movement.place


def _step_at(verdict: Verdict, number: int) -> Done | None:
    return verdict.steps[number] if 0 <= number < len(verdict.steps) else None


def _check_subject(build: Build, trait: str) -> None:
    """A waiver names a trait, a bare kind, or a group of traits such as an extra's skills."""
    if split(trait).key and build.ruleset.label(build.rules, trait) is None:
        ids = (*build.every_trait, *(entry.id for entry in build.content))
        if not any(id == trait or id.startswith((f"{trait}:", f"{trait}/")) for id in ids):
            raise Refusal(unknown(trait))


def _with_options(build: Build, changed: dict[str, Any]) -> Build:
    options = build.ruleset.rules({**dict(build.rules.options), **changed}).options
    return replace(build, rules=replace(build.rules, options=options))


def _advance(verdict: Verdict, done: Done, changes: dict[str, int], flags: dict[str, bool]) -> None:
    build, paid = verdict.build, done.step.paid
    done.training_days = done.step.record.training_days if done.step.record else 0
    if paid is None:
        done.receipt, quote = ledger.advance(build, changes, flags)
        done.training_days = quote.training_days
        verdict.warnings += [(problem, len(verdict.steps)) for problem in quote.warnings]
        return
    if strangers := [t for t in changes if build.ruleset.label(build.rules, t) is None]:
        raise Refusal(*map(unknown, strangers))
    # A receipt stands even where it overdraws, so whoever reads the file is told.
    done.receipt = ledger.receipt_for(build, changes, paid)
    if done.step.counts_at is not None:
        paid = dict(ledger.unrenewed(build, Receipt(paid)).amounts)
    verdict.warnings += [(p, len(verdict.steps)) for p in ledger.shortfalls(build, paid)]


def _undo(verdict: Verdict, done: Done, number: int) -> None:
    build = verdict.build
    target = _step_at(verdict, number)
    if target is None or target.undone or target.step.undo is not None:
        message = f"Step {number} cannot be undone: it is missing, refused, undone or an undo."
        raise Refusal(Problem(Code.NOT_ALLOWED, None, message))
    standing = [d for d in verdict.steps if d and not d.undone and d is not target]
    without = replace(build, past=_after(Past(created=build.past.created), *standing))
    if target.step.options is not None:
        changed = {key: value for d in standing for key, value in (d.step.options or {}).items()}
        without = _with_options(replace(without, rules=verdict.created.rules), changed)
    renewed = _renewed(verdict, done.step, target, standing)
    done.receipt = ledger.undo(build, target.receipt, without, renewed)
    verdict.build = ledger.posted(without, done.receipt)
    target.undone = True


def _renewed(
    verdict: Verdict, step: HistoryStep, target: Done, standing: list[Done]
) -> Amounts | None:
    """What undoing `target` adds to the game's renewed currency."""
    currency = verdict.build.ruleset.renewed_currency
    if currency is None or target.movement is None:
        return None
    if step.renewed is not None:
        return {currency.key: step.renewed}
    others = [Movement(-1, verdict.opening.get(currency.key, 0))]
    others += [done.movement for done in standing if done.movement]
    balance = verdict.build.balances.get(currency.key, 0)
    # The first release let a later milestone make good a spent one, and its exports must open.
    exported = any(done.step.paid is not None for done in standing)
    made_good = exported and target.receipt.amounts.get(currency.key, 0) <= balance
    if renewal.is_spent(currency, target.movement, others) and not made_good:
        raise ledger.already_spent()
    return {currency.key: renewal.tally(currency, others).left - balance}


def _after(past: Past, *steps: Done) -> Past:
    raised, waived = set(past.raised), set(past.waived)
    awards = Counter(past.awards)
    last_award = past.last_award
    last_place = (-1, True)
    for done in steps:
        step = done.step
        if step.advance is not None:
            raised.update(trait for trait, _, _ in done.receipt.ranks)
        elif step.waive is not None:
            waived.add((step.waive.code.value, step.waive.trait or ""))
        elif done.award_name:
            awards[done.award_name] += 1
            place = (done.movement.place, not step.missed) if done.movement else last_place
            if place >= last_place and not (step.missed and past.last_award):
                last_award = done.award_name
                last_place = place
        if step.award is not None and not step.bonus:
            # Leave to go faster lasts until the game session ends, as the limit itself does.
            raised, waived = set(), {w for w in waived if w[0] != Code.TOO_FAST}
    return Past(past.created, dict(awards), last_award, frozenset(raised), frozenset(waived))
