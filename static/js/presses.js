// A press counts once: through a double tap, a slow reply, and Back followed by the same press.
(() => {
  const { freshKey, cameBack, csrfToken, passOn, passedOn } = Holosheet;
  const DOUBLE_TAP = 500; // milliseconds
  const SAME_SPOT = 32; // pixels
  const PATIENCE = 10000; // how long a form that is on its way holds back another

  // When and where the finger came down, however long a busy device took to tell the page.
  // The origin is worked out afresh: `performance.timeOrigin` falls behind while a device sleeps.
  function tapOf(event) {
    const origin = Date.now() - performance.now();
    return { at: origin + event.timeStamp, x: event.clientX, y: event.clientY };
  }
  const isSoonAfter = (tap, event) => Math.abs(tapOf(event).at - tap.at) <= DOUBLE_TAP;
  const isOnSpotOf = (tap, event) => event.detail > 0 && Math.hypot(event.clientX - tap.x, event.clientY - tap.y) < SAME_SPOT;

  // The last press of a control that counts once. Its second tap may land on the next page.
  let last = passedOn("last-press");
  const wordsOf = (control) => `${control?.name} ${control?.value} ${control?.textContent}`;

  function countsOnce(control) {
    if (!control || "repeat" in control.dataset) return false;
    return control.matches("[data-switch], [type=checkbox]") || (control.type === "submit" && Boolean(control.form));
  }

  function isSecondTap(event, control) {
    if (!last || !isSoonAfter(last, event)) return false;
    const sameWords = wordsOf(control) === last.words;
    if (control && control === last.control && sameWords) return true;
    const byFinger = event.pointerType === "touch" || matchMedia("(hover: none)").matches;
    return isOnSpotOf(last, event) && (sameWords || byFinger || event.detail > 1);
  }

  // A click on a label is followed by one on its box. The first is judged, and the second is remembered.
  addEventListener("click", (event) => {
    const control = event.target.closest("button, input");
    if (isSecondTap(event, control ?? event.target.closest("label")?.control)) {
      event.preventDefault();
      event.stopImmediatePropagation();
      return;
    }
    last = countsOnce(control) ? { control, words: wordsOf(control), ...tapOf(event) } : null;
  }, true);
  addEventListener("pagehide", () => passOn("last-press", last && { ...last, control: null }));
  Object.assign(Holosheet, { tapOf, isSoonAfter, isOnSpotOf });

  // Back may fetch the page again with new keys, so the key belongs to the place in the history.
  const earlier = cameBack ? history.state?.press : null;
  const key = earlier?.key ?? freshKey();
  const touched = new Set(earlier?.touched); // fields that count as changed, even if put back
  let sentAt = 0;

  addEventListener("input", ({ target }) => {
    if (target !== last?.control) last = null;
    sentAt = 0;
    if (target.name) touched.add(target.name);
  }, true);
  addEventListener("pageshow", () => {
    sentAt = 0;
    for (const bar of document.querySelectorAll("[data-sending]")) bar.hidden = true;
  });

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
    for (const bar of form.querySelectorAll("[data-sending]")) bar.hidden = false;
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
