// Choosing an attack, and the box that rolls anything. The address holds the target and the
// options, so they outlast a reload, and the server reads them from it with every request.
(() => {
  const { add, jobs, unsaved } = Holosheet;
  const sheet = () => document.querySelector("#sheet[data-poll]");
  const afresh = () => sheet().dataset.poll.replace(/seen=[^&]*/, "seen=");
  const rolls = () => document.getElementById("quick-rolls");
  const valueOf = (control) => (control.type === "checkbox" ? String(Number(control.checked)) : control.value);
  let entered = null; // the words on which Enter was pressed before they had been looked up

  // The controls are held until a reply has been drawn for what they now hold.
  function redraw(form) {
    if (jobs.some((job) => job.aims && !job.started)) return;
    const job = { method: "GET", aims: true, url: afresh };
    job.accepted = () => {
      if (jobs.some((other) => other.aims && other !== job)) return;
      for (const control of form.elements) unsaved.delete(control);
    };
    // With no reply, the odds are another target's. They are hidden, and the next poll asks again.
    job.done = (xhr) => {
      if (xhr?.status === 200) return;
      form.classList.add("behind");
      sheet().dataset.poll = afresh();
    };
    add(job);
  }

  document.addEventListener("input", ({ target: control }) => {
    if (!control.closest("[data-aim]")) return;
    const url = new URL(location.href);
    url.searchParams.set(`aim.${control.name}`, valueOf(control));
    history.replaceState(history.state, "", url);
    const fold = control.form.querySelector(".aim-more");
    if (fold && control.name === "target") fold.open = !control.value;
    redraw(control.form);
  });

  // What costs a point or belongs to one roll must not ride on the next attack.
  document.addEventListener("holosheet:attacked", () => document.querySelectorAll("[data-aim]").forEach(putBack));

  function putBack(card) {
    const url = new URL(location.href);
    const used = [...new URLSearchParams(card.dataset.once)].filter(([name]) => url.searchParams.has(`aim.${name}`));
    if (!used.length) return;
    const form = card.querySelector("form");
    for (const [name, usual] of used) {
      url.searchParams.delete(`aim.${name}`);
      const control = form.elements[name];
      if (control.type === "checkbox") control.checked = Boolean(usual);
      else control.value = usual;
    }
    history.replaceState(history.state, "", url);
    redraw(form);
  }

  document.addEventListener("submit", (event) => {
    if (event.submitter?.name !== "aim") return;
    event.preventDefault();
    event.stopPropagation();
  }, true);

  document.addEventListener("htmx:configRequest", ({ detail }) => {
    if (rolls()) detail.headers["X-Tiles"] = rolls().dataset.pin;
  });

  function rollTheFirstFound() {
    const box = document.getElementById("roll-anything");
    if (!box || entered !== box.value.trim()) entered = null;
    if (!entered || rolls().dataset.words !== entered) return;
    entered = null;
    rolls().querySelector(".roll-tile")?.click();
  }
  document.addEventListener("holosheet:updated", rollTheFirstFound);

  document.addEventListener("keydown", (event) => {
    if (event.target.id !== "roll-anything") return;
    if (event.key === "ArrowDown" || event.key === "ArrowUp") {
      event.preventDefault();
      rolls().querySelector(".roll-tile")?.focus();
    } else if (event.key === "Enter") {
      entered = event.target.value.trim();
      rollTheFirstFound();
    }
  });

  // What was searched for has been rolled, so the usual tiles come back.
  document.addEventListener("submit", ({ submitter }) => {
    const box = document.getElementById("roll-anything");
    if (!box?.value || !submitter?.matches(".roll-tile[data-roll]")) return;
    box.value = "";
    box.dispatchEvent(new Event("input", { bubbles: true }));
  });

  // Only the strip moves. scrollIntoView would also scroll the page, to a strip that is far down it.
  for (const target of document.querySelectorAll(".target:has(:checked)")) {
    const strip = target.parentElement;
    const spare = strip.getBoundingClientRect().right - target.getBoundingClientRect().right;
    const padding = parseFloat(getComputedStyle(strip).scrollPaddingRight) || 0;
    if (spare < padding) strip.scrollLeft += padding - spare;
  }
})();
