"""The top bar holds all that is in it, whatever its status, the text's size or the screen's."""

from django.urls import reverse

from tests.browser.test_every_page import lengthen_names
from tests.tabletop import LiveTable

STATUSES = [("saved", "Saved"), ("failed", "Not saved"), ("failed", "Not saved. Retrying…")]
DOUBLE_THE_TEXT = """() => {
    const sizes = [...document.querySelectorAll(".top, .top *")].map((one) => {
        const { fontSize, lineHeight } = getComputedStyle(one);
        return [one, parseFloat(fontSize), parseFloat(lineHeight)];
    });
    for (const [one, font, line] of sizes) {
        Object.assign(one.style, { fontSize: `${2 * font}px`, lineHeight: `${2 * line}px` });
    }
}"""
OUT_OF_THE_BAR = """([state, text]) => {
    Holosheet.show(state, text);
    const bar = document.querySelector(".top").getBoundingClientRect();
    const saved = document.getElementById("saved");
    const sticksOut = (one) => {
        const box = one.getBoundingClientRect();
        const isOut = box.left < 0 || box.right > bar.right || box.top < bar.top;
        return box.width > 0 && (isOut || box.bottom > bar.bottom);
    };
    const faults = [...document.querySelectorAll(".top > *")].filter(sticksOut);
    if (state === "failed" && saved.scrollWidth > saved.clientWidth) faults.push(saved);
    return faults.map((one) => one.outerHTML.slice(0, 60));
}"""


def test_nothing_leaves_the_top_bar_or_is_cut_from_a_failure(visit):
    live_table = LiveTable("d6")
    ansa = live_table.ansa
    lengthen_names()
    page = visit(live_table.gm, None)
    pages = [reverse(name, args=[ansa.pk]) for name in ("character", "advance", "history")]
    for path in (*pages, live_table.url, live_table.campaign.get_absolute_url(), "/"):
        for width in (320, 900):
            page.set_viewport_size({"width": width, "height": 720})
            page.goto(path)
            page.evaluate("document.fonts.ready")
            for status in STATUSES:
                assert page.evaluate(OUT_OF_THE_BAR, status) == [], (path, width, status)
                assert page.locator(".top").bounding_box()["height"] == 52, (path, width, status)
            page.evaluate(DOUBLE_THE_TEXT)
            for status in STATUSES:
                assert page.evaluate(OUT_OF_THE_BAR, status) == [], (path, width, status, "200%")
