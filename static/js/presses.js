// A press counts once: through a double tap, a slow reply, and Back followed by the same press.
(() => {
  const { freshKey, cameBack, csrfToken, passOn, passedOn } = Holosheet;
  const DOUBLE_TAP = 500; // milliseconds
  const SAME_SPOT = 32; // pixels
  const PATIENCE = 10000; // how long a form that is on its way holds back another

  // The last press of a button that sends a form. Its second tap may land on the next page.
  let last = passedOn("last-press");
  const wordsOf = (button) => `${button?.value} ${button?.textContent}`;

  function isSecondTap(event, button) {
    if (!last || Date.now() - last.at > DOUBLE_TAP) return false;
    const sameWords = wordsOf(button) === last.words;
    if (button && button === last.button && sameWords) return true;
    const sameSpot = event.detail > 0 && Math.hypot(event.clientX - last.x, event.clientY - last.y) < SAME_SPOT;
    const byFinger = event.pointerType === "touch" || matchMedia("(hover: none)").matches;
    return sameSpot && (sameWords || byFinger || event.detail > 1);
  }

  addEventListener("click", (event) => {
    const button = event.target.closest("button");
    if (isSecondTap(event, button)) {
      event.preventDefault();
      event.stopImmediatePropagation();
      return;
    }
    const countsOnce = button?.type === "submit" && button.form && !("repeat" in button.dataset);
    last = countsOnce ? { button, words: wordsOf(button), at: Date.now(), x: event.clientX, y: event.clientY } : null;
  }, true);
  addEventListener("pagehide", () => passOn("last-press", last && { ...last, button: null }));

  // Back may fetch the page again with new keys, so the key belongs to the place in the history.
  const earlier = cameBack ? history.state?.press : null;
  const key = earlier?.key ?? freshKey();
  const touched = new Set(earlier?.touched); // fields that count as changed, even if put back
  let sentAt = 0;

  addEventListener("input", ({ target }) => {
    last = null;
    sentAt = 0;
    if (target.name) touched.add(target.name);
  }, true);
  addEventListener("pageshow", () => (sentAt = 0));

  function fill(form, name, value) {
    for (const input of form.querySelectorAll(`input[type=hidden][name=${name}]`)) input.value = value;
  }

  // Added once the other scripts have added theirs, so that it sees only forms that really leave.
  addEventListener("DOMContentLoaded", () => addEventListener("submit", (event) => {
    const form = event.target;
    if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
    if (Date.now() - sentAt < PATIENCE) {
      event.preventDefault();
      Holosheet.show("saving", "Still sending…");
      return;
    }
    sentAt = Date.now();
    // A page that answers a POST has keys that follow from it, and `replaceState` would make it a GET.
    if ("fetched" in document.documentElement.dataset) {
      history.replaceState({ ...history.state, press: { key, touched: [...touched] } }, "");
      fill(form, "key", key);
    }
    fill(form, "touched", JSON.stringify([...touched]));
    if (csrfToken()) fill(form, "csrfmiddlewaretoken", csrfToken());
    document.dispatchEvent(new CustomEvent("holosheet:sending", { detail: form }));
  }));
})();
