// Text that the builder's server refused. It stays in its box, with its error, until it is dealt with.
// Leaving the step is held up once for it, and for text in an adder that has not been added.
(() => {
  const { say, show, isOnItsWay } = Holosheet;
  const refused = new Map(); // control → { error, revision }
  const warnedOf = new WeakMap(); // control → the text that leaving has already been held up for
  const rowOf = (control) => control.closest(".row, .pick");
  const boxes = () => [...refused.keys()].filter((control) => control.isConnected);

  // A later reply draws the row as it is stored, which has no error.
  document.addEventListener("htmx:afterSwap", () => {
    for (const control of boxes()) {
      const refusal = refused.get(control);
      const row = rowOf(control);
      const error = row?.querySelector("[data-error]");
      if (error) refusal.error = error.cloneNode(true);
      else if (refusal.error) row.append(refusal.error.cloneNode(true));
      row?.classList.add("wrong");
      control.ariaInvalid = "true";
    }
  });

  document.addEventListener("holosheet:updated", () => {
    const saysSaved = document.getElementById("saved").dataset.state === "saved";
    if (saysSaved && boxes().length) show("failed", "Not saved");
  });

  function notAdded() {
    const adders = [...document.querySelectorAll(".adder [type=text]")];
    return adders.filter((box) => box.value.trim() && !refused.has(box) && !isOnItsWay(box));
  }

  function warn(event, controls, problem, remedy) {
    const unwarned = controls.filter((control) => warnedOf.get(control) !== control.value);
    if (!unwarned.length || event.defaultPrevented) return;
    event.preventDefault();
    for (const control of unwarned) warnedOf.set(control, control.value);
    const names = unwarned.map((control) => control.labels[0].textContent.trim()).join(", ");
    say(`${problem}: ${names}. ${remedy}, or press again to go on without it.`);
    unwarned[0].scrollIntoView({ block: "center" });
  }

  function warnBeforeLeaving(event) {
    warn(event, boxes(), "Not saved", "Correct it");
    warn(event, notAdded(), "Not added", "Press Add");
  }
  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[href]:not([target], .why)");
    if (link && link.pathname !== location.pathname) warnBeforeLeaving(event);
  });
  document.addEventListener("submit", warnBeforeLeaving);

  function clear(control) {
    if (!refused.delete(control)) return;
    control.ariaInvalid = null;
    rowOf(control)?.querySelector("[data-error]")?.remove();
  }

  Holosheet.refusals = {
    boxes,
    clear,
    add: (control) => refused.set(control, {}),
    of: (control) => refused.get(control),
  };
})();
