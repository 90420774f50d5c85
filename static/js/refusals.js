// Text that the builder's server refused. It stays in its box, with its error, until it is dealt with.
(() => {
  const { say, show } = Holosheet;
  const refused = new Map(); // control → { error, warned, revision }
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

  function warnBeforeLeaving(event) {
    const unwarned = boxes().filter((control) => !refused.get(control).warned);
    if (!unwarned.length) return;
    event.preventDefault();
    for (const control of unwarned) refused.get(control).warned = true;
    const names = unwarned.map((control) => control.labels[0].textContent.trim()).join(", ");
    say(`Not saved: ${names}. Correct it, or press again to go on without it.`);
    unwarned[0].scrollIntoView({ block: "center" });
  }
  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[href]:not([target], .why)");
    if (link && link.pathname !== location.pathname) warnBeforeLeaving(event);
  });
  document.addEventListener("submit", (event) => {
    if (!event.defaultPrevented) warnBeforeLeaving(event);
  });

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
