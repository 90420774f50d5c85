// The builder's form: every change is saved at once, as an absolute value.
(() => {
  const form = document.querySelector("form[data-live]");
  if (!form) return;
  const { add, jobs, unsaved, freshKey, show } = Holosheet;
  const page = freshKey();
  const typing = new Map(); // control → timer
  const sent = new WeakMap(); // control → its latest job's edits
  const refused = new Set(); // controls that show an error
  const valueOf = (control) => (control.type === "checkbox" ? `${+control.checked}` : control.value);

  function save(fields, control) {
    // Presses of one control that have not left yet become a single save.
    const last = jobs.at(-1);
    const joins = control && last?.control === control && !last.started;
    if (joins) return Object.assign(last.fields, fields);
    if (control) sent.set(control, fields);
    let failed = false;
    add({
      control,
      fields,
      url: () => form.getAttribute("action"),
      values: () => ({
        ...fields,
        page,
        revision: form.elements.revision.value,
        csrfmiddlewaretoken: form.elements.csrfmiddlewaretoken.value,
      }),
      accepted(xhr) {
        form.elements.revision.value = xhr.getResponseHeader("X-Revision") ?? form.elements.revision.value;
        failed = Boolean(xhr.getResponseHeader("X-Refused"));
        if (!control || sent.get(control) !== fields || typing.has(control)) return;
        if (failed && control.matches("textarea, [type=text]")) {
          if (!control.closest(".adder")) refused.add(control);
          return;
        }
        refused.delete(control);
        if (control.closest(".adder") && control.value === fields[control.name]) control.value = "";
        unsaved.delete(control);
      },
      refused: () => failed,
      done() {
        if (!jobs.length && [...refused].some((one) => one.isConnected)) show("failed", "Not saved");
      },
    });
  }

  function commit(control) {
    clearTimeout(typing.get(control));
    typing.delete(control);
    save({ [control.name]: valueOf(control) }, control);
  }

  const flush = () => [...typing.keys()].forEach(commit);
  const saves = (control) => control.form === form && control.name && !control.closest(".adder");

  document.addEventListener("input", ({ target }) => {
    if (!saves(target)) return;
    if (!target.matches("textarea, [type=text], [type=number]")) {
      flush();
      return commit(target);
    }
    show("saving", "Saving…");
    clearTimeout(typing.get(target));
    // Half of a die code is not worth an error, so short fields wait longer.
    typing.set(target, setTimeout(() => commit(target), target.matches(".short") ? 1200 : 400));
  });
  document.addEventListener("focusout", ({ target }) => typing.has(target) && commit(target));
  document.addEventListener("holosheet:leaving", flush);

  function addFrom(row) {
    const controls = [...row.querySelectorAll("input, select")];
    const text = controls.at(-1);
    save(Object.fromEntries(controls.map((one) => [one.name, one.value])), text);
  }

  form.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !event.target.matches("input")) return;
    event.preventDefault();
    flush();
    const row = event.target.closest(".adder");
    if (row) addFrom(row);
  });

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    flush();
    const button = event.submitter;
    button?.closest("[popover]")?.hidePopover();
    if (button?.closest(".adder") && !button.name) addFrom(button.closest(".adder"));
    else if (button?.name) save({ [button.name]: button.value });
  });

  function draw(stepper) {
    const input = stepper.querySelector("input");
    const [value, low, high] = [+input.value, +input.dataset.low, +input.dataset.high];
    const [less, more] = stepper.querySelectorAll("button");
    less.ariaDisabled = value <= low;
    more.ariaDisabled = value >= high;
    stepper.querySelectorAll("i:not(.own)").forEach((pip, n) => pip.classList.toggle("on", n < value - low));
    stepper.querySelector("output")?.replaceChildren(input.value);
  }

  form.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-step]");
    if (!button || button.ariaDisabled === "true") return;
    const input = button.parentElement.querySelector("input");
    let wanted = +input.value + +button.dataset.step;
    if (wanted < +input.dataset.first) wanted = button.dataset.step > 0 ? +input.dataset.first : +input.dataset.low;
    input.value = Math.max(+input.dataset.low, Math.min(wanted, +input.dataset.high));
    unsaved.add(input);
    flush();
    draw(button.parentElement);
    commit(input);
  });

  // Finding rows. One that has been shown for being held stays until the filter is next touched.
  const finder = document.getElementById("finder");
  const fold = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  const shown = new Set();
  function filter() {
    if (!finder) return;
    const words = fold(finder.value).split(/\s+/).filter(Boolean);
    const scope = document.querySelector("[name=scope]:checked")?.value ?? "all";
    const wanted = { all: "*", held: ".held, .wrong", common: ":not(.rare), .held, .wrong" }[scope];
    for (const section of form.querySelectorAll("section[data-rows]")) {
      const rows = [...section.querySelectorAll(".row, .pick")];
      for (const row of rows) {
        const name = fold(row.querySelector(".name").textContent);
        const kept = row.matches(wanted) || shown.has(row.id) || location.hash === `#${row.id}`;
        row.hidden = words.length ? !words.every((word) => name.includes(word)) : !kept;
        if (!row.hidden) shown.add(row.id);
      }
      section.hidden = rows.length > 0 && rows.every((row) => row.hidden);
    }
    document.getElementById("no-match").hidden = !!form.querySelector("#step section:not([hidden])");
  }
  document.getElementById("filters")?.addEventListener("input", () => {
    shown.clear();
    filter();
  });

  function goToField() {
    filter();
    const row = location.hash && document.getElementById(location.hash.slice(1));
    if (!row) return;
    row.scrollIntoView({ block: "center" });
    const control = "[data-step='1'], input:not([type=hidden], .no-js), select, textarea, button";
    (row.querySelector("[data-step='1']") ?? row.querySelector(control))?.focus({ preventScroll: true });
  }
  addEventListener("hashchange", goToField);
  document.addEventListener("htmx:afterSwap", () => {
    filter();
    for (const control of unsaved) {
      const stepper = control.isConnected && control.closest(".stepper");
      if (stepper) draw(stepper);
    }
  });
  goToField();
  document.querySelector(".rail [aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });
})();
