// The builder's form: every change is saved at once, as an absolute value.
// It also carries what its control showed before, so that a page that is behind can go on.
(() => {
  const form = document.querySelector("form[data-live]");
  const { add, keep, jobs, unsaved, freshKey, show, refusals } = Holosheet;
  const page = freshKey();
  const revision = form.elements.revision;
  const notices = document.getElementById("notices");
  const typing = new Map(); // control → timer
  const shown = new Map(); // field → its value before the next change
  let run = freshKey(); // names the run of typing in the box that has the focus

  const isText = (control) => control.matches("textarea, [type=text]");
  const isAdder = (control) => Boolean(control.closest(".adder"));
  const saves = (control) => control.form === form && control.name && !isAdder(control);
  const valueOf = (control) => (control.type === "checkbox" ? `${+control.checked}` : control.value);
  const waiting = () => jobs.filter((job) => job.fields && !job.started);

  function noteShown() {
    const busy = new Set([...unsaved].filter((control) => control.isConnected).map((control) => control.name));
    const controls = [...form.elements].filter((one) => one.matches("input, select, textarea") && !busy.has(one.name));
    for (const control of controls) shown.delete(control.name);
    for (const control of controls) {
      if (control.type !== "radio" || control.checked) shown.set(control.name, valueOf(control));
    }
  }

  // Saving

  function valuesOf(job) {
    const values = { ...job.fields, was: job.was, key: job.key, run: job.run };
    if (job.staleAt) return { ...values, revision: job.staleAt };
    return { ...values, page, revision: revision.value };
  }

  function accepted(job, xhr) {
    const { control } = job;
    job.failed = Boolean(xhr.getResponseHeader("X-Refused"));
    job.carried = job.keepsNotices ? [...notices.children] : [];
    if (job.failed) waiting().forEach((later) => (later.keepsNotices = true));
    if (!control) return;
    const next = waiting().find((later) => later.control === control);
    if (job.failed && next) next.was = job.was;
    if (job.failed && !next) shown.set(control.name, job.was);
    if (next || typing.has(control)) return;
    if (job.failed && isText(control) && (control.value || !isAdder(control))) return refusals.add(control);
    refusals.clear(control);
    if (isAdder(control) && control.value === job.fields[control.name]) control.value = "";
    unsaved.delete(control);
  }

  function save(fields, control) {
    // Presses of one control that have not left yet become a single save.
    const last = jobs.at(-1);
    if (control && !isAdder(control) && last?.control === control && !last.started) {
      Object.assign(last, { fields, key: freshKey() });
      return keep(last);
    }
    const job = {
      control,
      fields,
      key: freshKey(),
      was: "",
      run: "",
      staleAt: refusals.of(control)?.revision,
      url: () => form.getAttribute("action"),
      values: () => valuesOf(job),
      accepted: (xhr) => accepted(job, xhr),
      refused: () => job.failed,
      done: () => notices.prepend(...(job.carried ?? [])),
    };
    if (control && saves(control)) {
      job.was = shown.get(control.name) ?? "";
      job.run = isText(control) ? run : "";
    }
    add(job);
  }

  function commit(control) {
    clearTimeout(typing.get(control));
    typing.delete(control);
    save({ [control.name]: valueOf(control) }, control);
    shown.set(control.name, valueOf(control));
  }

  const flush = () => [...typing.keys()].forEach(commit);

  document.addEventListener("input", ({ target }) => {
    if (isAdder(target)) refusals.clear(target);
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
  document.addEventListener("focusout", ({ target }) => {
    if (typing.has(target)) commit(target);
    run = freshKey();
  });
  document.addEventListener("holosheet:leaving", flush);
  // An earlier save's answer must not say Saved of words that have yet to leave.
  document.addEventListener("holosheet:updated", () => {
    if (typing.size && document.getElementById("saved").dataset.state === "saved") show("saving", "Saving…");
  });

  function addFrom(row) {
    const controls = [...row.querySelectorAll("input, select")];
    const fields = Object.fromEntries(controls.map((one) => [one.name, one.value]));
    const text = controls.at(-1);
    const onItsWay = jobs.some((job) => job.control === text && JSON.stringify(job.fields) === JSON.stringify(fields));
    if (!onItsWay) save(fields, text);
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
    // Undo may have a step to take once the saves on their way have arrived.
    if (!button || (button.ariaDisabled === "true" && !jobs.some((job) => job.fields))) return;
    button.closest("[popover]")?.hidePopover();
    if (isAdder(button) && !button.name) addFrom(button.closest(".adder"));
    else if (button.name) save({ [button.name]: button.value });
  });

  addEventListener("keydown", (event) => {
    const key = event.key?.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || event.altKey || !["z", "y"].includes(key)) return;
    if (event.target.matches("textarea, input:not([type=radio], [type=checkbox])")) return;
    event.preventDefault();
    const way = key === "y" || event.shiftKey ? "redo" : "undo";
    form.requestSubmit(document.querySelector(`#undo [name=${way}]`));
  });

  // Steppers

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

  // Changes made elsewhere

  let refocus = null;
  let movedTo = null;

  // All that was done on this page so far was done without seeing them, and is sent as such.
  function fellBehind() {
    flush();
    for (const job of waiting()) job.staleAt ??= revision.value;
    for (const control of refusals.boxes()) refusals.of(control).revision ??= revision.value;
    notices.querySelector(".swept")?.remove();
    // A reply leaves the focused box alone, but this one may bring it new text.
    const focused = document.activeElement;
    if (saves(focused) && isText(focused) && !unsaved.has(focused) && jobs[0].control !== focused) {
      refocus = focused;
      focused.blur();
    }
  }

  document.addEventListener("htmx:beforeOnLoad", ({ detail: { xhr } }) => {
    if (xhr.getResponseHeader("X-Behind")) fellBehind();
    revision.value = xhr.getResponseHeader("X-Revision") ?? revision.value;
    movedTo = xhr.getResponseHeader("X-Moved") ?? movedTo;
  });

  document.addEventListener("htmx:afterSwap", () => {
    for (const control of unsaved) {
      const stepper = control.isConnected && control.closest(".stepper");
      if (stepper) draw(stepper);
    }
    noteShown();
  });

  document.addEventListener("holosheet:updated", () => {
    refocus?.focus({ preventScroll: true });
    refocus = null;
    const stillTyped = [...unsaved].some((control) => control.isConnected && saves(control) && isText(control));
    if (movedTo && !jobs.length && !stillTyped) location.replace(movedTo);
  });

  function refresh() {
    // The browser may have put a note for the GM back, which the server knows nothing of.
    const note = document.getElementById("note");
    if (note?.value) unsaved.add(note);
    add({ method: "GET", url: () => form.getAttribute("action"), values: () => ({ revision: revision.value }) });
  }
  document.addEventListener("holosheet:returned", refresh);

  form.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-keep]");
    if (!button) return;
    const control = button.closest(".row, .pick").querySelector("textarea, [type=text]");
    if (button.dataset.keep === "theirs") control.value = button.value;
    refusals.clear(control);
    shown.set(control.name, button.value);
    commit(control);
  });

  noteShown();
})();
