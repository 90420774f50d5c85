"""The import pages, pressed as a browser with no scripts presses them."""

from html.parser import HTMLParser

from tests.world import client_for

PAGE = "/import/"


class _Form(HTMLParser):
    """What the import's form would send, and its buttons."""

    def __init__(self, html):
        super().__init__()
        self.fields = {}
        self.buttons = set()
        self.select = None
        self.feed(html.partition(f'action="{PAGE}"')[2].partition("</form>")[0])

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        name = attrs.get("name")
        if tag == "button" and "hidden" not in attrs:
            self.buttons.add((name, attrs.get("value")))
        elif tag == "select":
            self.select = name
        elif tag == "option" and ("selected" in attrs or self.select not in self.fields):
            self.fields[self.select] = [attrs["value"]]
        elif tag == "input" and (attrs["type"] not in ("radio", "checkbox") or "checked" in attrs):
            self.fields.setdefault(name, []).append(attrs.get("value", "on" * ("checked" in attrs)))


class Page:
    def __init__(self, client, reply):
        self.client = client
        self.reply = reply
        self.text = " ".join(reply.text.split())
        self.form = _Form(reply.text)

    def press(self, button, value, /, **typed):
        assert (button, value) in self.form.buttons
        sent = self.form.fields | typed | {button: value}
        return Page(self.client, self.client.post(PAGE, sent, follow=True))

    def confirm(self, **typed):
        return self.press("do", "import", **typed)

    def part(self, words):
        return next(one for one in self.reply.context["done"].account.parts if words in one.text)

    def reassign(self, words, choice, entry="", **typed):
        opened = self.press("open", self.part(words).id, **typed)
        return opened.press("assign", choice, **{f"entry:{choice}": entry})

    @property
    def sheet(self):
        return self.text.partition("<h2>The sheet</h2>")[2].partition("import-bar")[0]

    @property
    def roles(self):
        return list(self.reply.context["roles"].offered)


def pasted(text, user=None, campaign=None, **more):
    client = client_for(user)
    sent = {"text": text, "campaign": campaign.pk if campaign else "", "key": "first"}
    return Page(client, client.post(PAGE, sent | more))
