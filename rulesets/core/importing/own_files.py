"""Holosheet's own character files. A trait that the rules lack is kept as a placeholder."""

from collections.abc import Iterator

from rulesets.core.build import Build, Rules
from rulesets.core.file import CharacterFile, HomebrewEntry, Record
from rulesets.core.importing.data_sets import rested_on
from rulesets.core.importing.reading import brief
from rulesets.core.replay import Done, Verdict, replay
from rulesets.core.review import label
from rulesets.core.text import listed
from rulesets.core.traits import split


def read_own_file(file: CharacterFile, rules: Rules) -> tuple[CharacterFile, Verdict, list[str]]:
    """The file as it is to be imported, its verdict, and a sentence for each placeholder.

    `rules` are those that the character will follow. They supply homebrew that the file lacks.
    """
    verdict = replay(rules.ruleset, file, keep_unknown=True)
    if supplied := _supplied(verdict, rules):
        file = file.but(homebrew=[*file.homebrew, *supplied])
        verdict = replay(rules.ruleset, file, keep_unknown=True)
    if verdict.placeholders:
        file = _with_records(file, verdict)
    return file, verdict, list(_sentences(verdict))


def _strangers(verdict: Verdict) -> dict[str, list[Done]]:
    """Each unknown trait, with the steps that name it and have not been undone."""
    found: dict[str, list[Done]] = {trait: [] for trait in verdict.created.unknown}
    for number, traits in verdict.placeholders.items():
        done = verdict.steps[number]
        for trait in traits:
            steps = found.setdefault(trait, [])
            if done and not done.undone:
                steps.append(done)
    return found


def _supplied(verdict: Verdict, rules: Rules) -> list[HomebrewEntry]:
    """The homebrew of `rules` that gives the file's unknown traits a meaning."""
    keys = set()
    for trait in _strangers(verdict):
        if rules.ruleset.label(rules, trait) is not None:
            key = split(trait).key
            keys |= {key, key.partition("/")[0]}
    if not keys:
        return []
    has = verdict.created.content
    lacking = [entry for entry in rules.homebrew if not has.find(entry.kind, entry.key)]
    named = [entry for entry in lacking if entry.key in keys]
    needed = [*named, *rested_on(named, lacking)]
    return [HomebrewEntry(kind=one.kind, entry=one.model_dump(mode="json")) for one in needed]


def _with_records(file: CharacterFile, verdict: Verdict) -> CharacterFile:
    """With a `record` on each step that needs one to stand, so that `check` reads it as we did."""
    history = list(file.history)
    for number in verdict.placeholders:
        if history[number].record is None:
            history[number] = history[number].but(record=Record())
    return file.but(history=history)


def _sentences(verdict: Verdict) -> Iterator[str]:
    build = verdict.build
    for trait, steps in _strangers(verdict).items():
        name = f"{brief(label(build, trait))} ({split(trait).kind.replace('-', ' ')})"
        if trait not in build.unknown:
            yield f"{name} is no longer held. It stays in the history."
            continue
        said = [f"{name} is kept as a placeholder, and does nothing until the rules have it."]
        bought = [done for done in steps if done.step.advance is not None]
        if paid := _paid(build, [done for done in bought if done.step.paid is not None]):
            said.append(f"Its receipt for {paid} stands.")
        if any(done.step.paid is None for done in bought):
            said.append("The file does not say what it cost, so nothing was charged for it.")
        yield " ".join(said)


def _paid(build: Build, advances: list[Done]) -> str:
    amounts = []
    for currency in build.ruleset.currencies:
        if total := -sum(done.receipt.amounts.get(currency.key, 0) for done in advances):
            amounts.append(f"{total:,} {currency.unit}")
    return listed(amounts) if amounts else ""
