"""The forms for house rules, which serve both a campaign and a solo character."""

from rulesets.core.rules_file import write_rules
from tests.browser.forms.filling import Form, of_campaign, of_solo, upload


def rules_forms(prefix, who, page):
    rules_file = upload("rules.json", lambda s: write_rules(s.game.rules({"skill_dice": 9})))
    review = "Review changes"
    save = "Save house rules"
    return [
        Form(
            "rules/house.html rules/preview.html",
            f"{prefix}-rules",
            who=who,
            page=page(f"{prefix}-rules"),
            button=save,
            steps=[("Skill dice", "9"), review],
        ),
        Form(
            "rules/load.html",
            f"{prefix}-rules-load",
            who=who,
            page=page(f"{prefix}-rules-load"),
            button=save,
            steps=[("Rules file", rules_file), review],
        ),
        Form(
            "rules/shelves.html",
            f"{prefix}-homebrew-bans",
            who=who,
            page=page(f"{prefix}-homebrew", query="?kind=species"),
            button=save,
            steps=["Ban Wookiee"],
        ),
        Form(
            "rules/entry.html",
            f"{prefix}-homebrew-entry",
            who=who,
            page=page(f"{prefix}-homebrew-entry", "skill", query="?copy=dodge"),
            button=save,
            steps=[("Name", "Podracing"), review],
        ),
    ]


FORMS = [*rules_forms("campaign", "gm", of_campaign), *rules_forms("solo", "owner", of_solo)]
