"""Things that every browser test does."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

WCAG_AA = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"]}
REPEATED_IDS = """() => {
    const ids = [...document.querySelectorAll("[id]")].map((node) => node.getAttribute("id"));
    return [...new Set(ids.filter((id, place) => ids.indexOf(id) !== place))];
}"""


def saved(page):
    """Wait until the page has nothing left to send."""
    expect(page.locator("#saved")).to_have_text("Saved")


def faults_of(page):
    """What axe finds at WCAG AA, ids used twice, and whether the page is wider than its window."""
    found = Axe().run(page, options=WCAG_AA).response["violations"]
    faults = [f"{fault['id']}: {node['html'][:160]}" for fault in found for node in fault["nodes"]]
    faults += [f"the id {name} is used twice" for name in page.evaluate(REPEATED_IDS)]
    if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
        faults.append("the page scrolls sideways")
    return faults
