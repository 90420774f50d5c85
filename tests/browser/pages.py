"""Things that every browser test does."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

# Only the violations come back: describing all that passed would take longer than the checks.
VIOLATIONS_OF_WCAG_AA = """async () => {
    const runOnly = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"];
    return (await axe.run({ runOnly, resultTypes: ["violations"] })).violations;
}"""
REPEATED_IDS = """() => {
    const ids = [...document.querySelectorAll("[id]")].map((node) => node.getAttribute("id"));
    return [...new Set(ids.filter((id, place) => ids.indexOf(id) !== place))];
}"""


def saved(page):
    """Wait until the page has nothing left to send."""
    expect(page.locator("#saved")).to_have_text("Saved")


def faults_of(page):
    """What axe finds at WCAG AA, ids used twice, and whether the page is wider than its window."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    found = page.evaluate(VIOLATIONS_OF_WCAG_AA)
    faults = [f"{fault['id']}: {node['html'][:160]}" for fault in found for node in fault["nodes"]]
    faults += [f"the id {name} is used twice" for name in page.evaluate(REPEATED_IDS)]
    if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
        faults.append("the page scrolls sideways")
    return faults
