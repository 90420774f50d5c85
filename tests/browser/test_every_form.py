"""Every form that writes takes effect once: through a double tap, a reload, and Back.

The script and the middleware that see to it are shared, so only the typical forms go through all
three unless the run is `--exhaustive`. Each of the others is pressed, and its request sent again.
"""

import time
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from django.apps import apps
from django.contrib.sessions.models import Session
from django.core import mail
from django.core.management import call_command
from django.urls import resolve
from playwright.sync_api import Error, expect

from characters.models import User
from tests.browser.forms import FORMS, WITHOUT_A_FORM
from tests.characters.views.roles import Stage
from tests.characters.views.test_roles import ROUTES
from tests.jobs import await_jobs

TEMPLATES = Path(__file__).parents[2] / "templates"
BOOKKEEPING = {"Press", "RateCount", "JobPiece"}
OF_SIGNING_IN = {"last_login", "last_seen"}
COUNTERS = ("revision", "play_counter")
HAS_LOADED = (
    "document.readyState === 'complete' && !window.leaving && !window.Holosheet?.jobs.length"
)
PAUSE = 0.55  # seconds, after which a press is no longer the second half of a double tap


def test_every_form_and_every_address_that_takes_one_is_in_the_table():
    written = set()
    for path in TEMPLATES.rglob("*.html"):
        name = path.relative_to(TEMPLATES).as_posix()
        count = path.read_text(encoding="utf-8").count('method="post"')
        written |= {f"{name}#{n}".removesuffix("#1") for n in range(1, count + 1)}
    written.remove("503.html")  # it sends another form again, under that form's key
    assert written == {source for form in FORMS for source in form.source.split()}
    posted_to = {route.name for route in ROUTES if route.post and not route.api}
    assert posted_to - WITHOUT_A_FORM == {form.route for form in FORMS}


def stored():
    """Every row of every table, and the mail that has gone out."""
    await_jobs()
    tables = {"mail": [{"to": letter.to} for letter in mail.outbox]}
    for model in apps.get_app_config("characters").get_models():
        if model.__name__ not in BOOKKEEPING:
            columns = {one.attname for one in model._meta.concrete_fields} - OF_SIGNING_IN
            tables[model.__name__] = list(model.objects.order_by("pk").values(*columns))
    # A job's news goes when its page is read, and a letter's job when the letter has left.
    tables["Notice"] = [row for row in tables["Notice"] if not row["link"].startswith("/jobs/")]
    # A download is made afresh each time that it is asked for.
    jobs = [row for row in tables["Job"] if row["kind"] != "mail"]
    asked = {(row["title"], "" if row["outcome"].get("download") else row["id"]) for row in jobs}
    tables["Job"] = [{"job": one} for one in sorted(asked, key=str)]
    return tables


def extent(tables):
    """How much has been done, in a way that two stages can be compared by."""
    return {
        name: (len(rows), sum(row.get(counter, 0) for row in rows for counter in COUNTERS))
        for name, rows in tables.items()
    }


class Person:
    """Someone at one form, on a stage of their own."""

    def __init__(self, visit, form, *, back_cache, came_from):
        self.form = form
        self.stage = Stage()
        self.routes = set()
        self.statuses = set()
        self.under_way = set()
        self.ready_at = 0
        path = form.page(self.stage)
        self.last_post = None
        self.has_key = False
        self.page = page = visit(self.stage.users[form.who], came_from, back_cache=back_cache)
        mail.outbox.clear()
        page.on("dialog", lambda dialog: dialog.accept())
        page.on("request", self._note)
        page.on("requestfinished", lambda request: self.under_way.discard(request))
        page.on("requestfailed", lambda request: self.under_way.discard(request))
        page.on("response", lambda response: self.statuses.add(response.status))
        page.goto(path)
        for step in form.steps:
            self.do(step)

    def _note(self, request):
        if request.method == "POST":
            self.last_post = request
            self.routes.add(resolve(urlsplit(request.url).path).url_name)
        if request.method == "POST" or request.is_navigation_request():
            self.under_way.add(request)

    def settle(self):
        """Wait until the page has been answered and has loaded."""
        for _ in range(300):
            self.page.wait_for_timeout(80)
            with suppress(Error):  # one page is giving way to the next
                if not self.under_way and self.page.evaluate(HAS_LOADED):
                    break
        else:
            pytest.fail(f"{self.page.url} never settled")
        assert max(self.statuses) < 500

    def click(self, name):
        """A deliberate press, well after the one before."""
        self.page.wait_for_timeout(max(self.ready_at - time.monotonic(), 0) * 1000)
        self.button(name).click()
        self.ready_at = time.monotonic() + PAUSE
        self.settle()

    def unfold(self):
        self.page.evaluate("document.querySelectorAll('details').forEach((one) => one.open = true)")

    def button(self, name):
        self.unfold()
        return self.page.get_by_role("button", name=name, exact=True).filter(visible=True).first

    def do(self, step):
        if isinstance(step, str):
            return self.click(step)
        self.unfold()
        label, value = step
        field = self.page.get_by_label(label, exact=True).first
        if callable(value):
            field.set_input_files(value(self.stage))
            self.settle()
        elif value is True:
            field.check()
        elif field.evaluate("field => field.tagName") == "SELECT":
            field.select_option(value)
        else:
            field.fill(value)

    def press(self):
        self.has_key = self.button(self.form.button).evaluate("one => !!one.form?.elements.key")
        with self.page.expect_response(lambda response: response.request.method == "POST"):
            self.click(self.form.button)

    def tap_twice(self):
        button = self.button(self.form.button)
        if button.evaluate("button => button.matches('[data-repeat], [data-step]')"):  # a stepper
            return self.press()
        self.page.wait_for_timeout(max(self.ready_at - time.monotonic(), 0) * 1000)
        button.scroll_into_view_if_needed()
        box = button.bounding_box()
        self.page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        with self.page.expect_response(lambda response: response.request.method == "POST"):
            for count in (1, 2):
                self.page.mouse.down(click_count=count)
                self.page.mouse.up(click_count=count)
                self.page.wait_for_timeout(80)
        self.ready_at = time.monotonic() + PAUSE
        self.settle()

    def send_the_same_request(self):
        """As a browser does on a poor connection. Chromium does not tell what an upload held."""
        sent = self.last_post
        if "multipart" in sent.headers["content-type"]:
            assert self.has_key, "the form has no key"
        else:
            assert self.page.request.fetch(sent, max_redirects=0).status < 500

    def reload(self):
        self.page.reload()
        self.settle()

    def go_back_and_send_again(self):
        if self.form.live:
            self.page.goto("/about/")
        self.page.evaluate("window.leaving = true; history.back()")
        self.settle()
        if self.page.url.startswith("chrome-error"):  # it asks before it posts a form again
            self.reload()
        if self.form.live or not self.button(self.form.button).count():
            return
        for step in self.form.steps:
            if isinstance(step, tuple) and self.page.get_by_label(step[0], exact=True).count():
                self.do(step)
        self.click(self.form.button)
        expect(self.page.locator("main")).to_be_visible()


def pressed_once(person):
    """What is stored after one press, which must have done something."""
    before = stored()
    sessions = list(Session.objects.values_list("pk"))
    person.press()
    once = stored()
    assert person.form.route in person.routes
    assert once != before or list(Session.objects.values_list("pk")) != sessions
    return once


@pytest.fixture
def person_at(visit, worker, settings):
    """`person_at(form)` has filled the form in, on a stage that nobody else has touched."""
    settings.EMAIL_ENABLED = True

    def arrive(form, back_cache=False, came_from="/about/"):
        if User.objects.exists():
            worker.stop()  # on PostgreSQL, its reads could deadlock with the flush
            call_command("flush", interactive=False, verbosity=0)
            worker.start()
        return Person(visit, form, back_cache=back_cache, came_from=came_from)

    return arrive


@pytest.mark.parametrize("form", [form for form in FORMS if not form.typical], ids=str)
def test_a_form_takes_effect_and_its_request_sent_again_does_not(person_at, form):
    person = person_at(form, came_from=None)
    once = pressed_once(person)
    person.send_the_same_request()
    assert stored() == once


@pytest.mark.parametrize(
    "form",
    [pytest.param(form, marks=() if form.typical else pytest.mark.exhaustive) for form in FORMS],
    ids=str,
)
def test_a_form_takes_effect_once_however_it_is_repeated(person_at, form):
    careful = person_at(form, back_cache=True)
    once = pressed_once(careful)
    careful.reload()
    assert stored() == once, "a reload"
    careful.go_back_and_send_again()
    assert stored() == once, "Back, with the cache on"
    careful.page.close()

    hasty = person_at(form)
    hasty.tap_twice()
    twice = stored()
    assert extent(twice) == extent(once), "a double tap"
    hasty.go_back_and_send_again()
    assert stored() == twice, "Back, with the cache off"
