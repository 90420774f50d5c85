// Long text in a plain form is kept until the form has gone through, and is offered again
// after a reload or a closed tab.
(() => {
  const { shelf, passOn, passedOn, cameBack, owner } = Holosheet;
  const kept = shelf("unsent");
  const KEPT_FOR = 30 * 86400 * 1000; // milliseconds
  const BOXES = "form[method=post]:not([data-live], [data-act]) textarea[name]";
  const nameOf = (box) => `${location.pathname}${location.search} ${box.name}`;

  // A form that is refused is answered with a page; one that goes through, with a redirect.
  const sent = passedOn("sent-text");
  const wentThrough = sent?.owner === owner && !cameBack && "fetched" in document.documentElement.dataset;
  for (const name of kept.names()) {
    if ((wentThrough && sent.names.includes(name)) || Date.now() - kept.get(name)?.at > KEPT_FOR) kept.remove(name);
  }

  function offer(box, text) {
    const line = document.getElementById("unsent-offer").content.firstElementChild.cloneNode(true);
    (box.closest("label") ?? box).after(line);
    line.addEventListener("click", ({ target }) => {
      const answer = target.closest("button")?.value;
      if (!answer) return;
      line.remove();
      if (answer === "discard") return kept.remove(nameOf(box));
      box.value = text;
      box.dispatchEvent(new Event("input", { bubbles: true }));
      box.focus();
    });
  }

  // After Back, the browser puts its own memory of the boxes in place just before this runs.
  addEventListener("pageshow", () => setTimeout(() => {
    for (const box of document.querySelectorAll(BOXES)) {
      const text = kept.get(nameOf(box))?.text;
      if (text && text.trim() !== box.value.trim()) offer(box, text);
    }
  }), { once: true });

  document.addEventListener("input", ({ target: box }) => {
    if (!box.matches(BOXES)) return;
    if (box.value === box.defaultValue) kept.remove(nameOf(box));
    else kept.put(nameOf(box), { text: box.value, at: Date.now() });
  });
  document.addEventListener("holosheet:sending", ({ detail: form }) => {
    passOn("sent-text", { owner, names: [...form.querySelectorAll("textarea[name]")].map(nameOf) });
  });
})();
