"""Taps that carry their own times, so that a test does not depend on the machine's speed."""

import time

APART = 0.342  # seconds between the two taps of a double tap
AHEAD = 600  # seconds: a page reads a tap dated before it was opened as happening just then


class Finger:
    """Each double tap is dated well after every other press."""

    moment = 0

    def __init__(self, page, touch=True):
        self.device = page.context.new_cdp_session(page)
        self.touch = touch
        self.taps = 0
        Finger.moment = max(Finger.moment + 10, time.time() + AHEAD)
        self.start = Finger.moment

    def tap(self, x, y):
        when = {"timestamp": self.start + self.taps * APART}
        self.taps += 1
        if self.touch:
            for kind, points in (("touchStart", [{"x": x, "y": y}]), ("touchEnd", [])):
                touch = {"type": kind, "touchPoints": points}
                self.device.send("Input.dispatchTouchEvent", when | touch)
        else:
            for kind in ("mousePressed", "mouseReleased"):
                click = {"type": kind, "x": x, "y": y, "button": "left", "clickCount": self.taps}
                self.device.send("Input.dispatchMouseEvent", when | click)


def double_tap(target, touch, between=None):
    target.click(trial=True)
    box = target.bounding_box()
    x = box["x"] + box["width"] / 2
    y = box["y"] + box["height"] / 2
    finger = Finger(target.page, touch)
    finger.tap(x, y)
    if between:
        between()
    finger.tap(x, y)


def later(page):
    """Far enough on that the next press is no part of a double tap."""
    page.wait_for_timeout(550)
