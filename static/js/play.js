// Play actions: each press is queued with a key of its own, so a retry never counts twice.
// A form names the fields that were changed, so that the server leaves the others as they are now.
(() => {
  const { add, unsaved, freshKey, say, isOn, openDrawer, closeDrawer } = Holosheet;
  const STILL_SENDING = "Your first press is still on its way, so this one was not sent. Press again after it, if you mean both.";
  const prompt = document.getElementById("real-dice");
  const notices = document.getElementById("notices");
  const waiting = new Set(); // presses that the server has not answered
  const warned = new WeakSet(); // boxes whose last press was refused

  const valueOf = (control) => `${control.value} ${control.checked}`;
  const latestWith = (control) => [...waiting].findLast((press) => press.values.has(control));

  function drawnOption(select) {
    return [...select.options].find((option) => option.defaultSelected) ?? select.options[0];
  }

  function isAsDrawn(control) {
    if (control.matches("select")) return control.value === drawnOption(control)?.value;
    if (control.matches("[type=checkbox], [type=radio]")) return control.checked === control.defaultChecked;
    return control.value === control.defaultValue;
  }

  function putBack(control) {
    if (control.matches("select")) control.value = drawnOption(control)?.value;
    else if (control.matches("[type=checkbox], [type=radio]")) control.checked = control.defaultChecked;
    else control.value = control.defaultValue;
  }

  // A control misses what others do while it is held, so the page is drawn again when it is let go.
  function redraw() {
    for (const part of document.querySelectorAll("main [data-poll]:not(dialog:not([open]) *)")) {
      add({ method: "GET", url: () => part.dataset.poll.replace(/seen=[^&]*/, "seen="), isOutdated: () => !part.isConnected });
    }
  }

  function pressOf(form, submitter) {
    const data = new FormData(form, submitter);
    const rolls = form.matches("[data-roll]") || Boolean(submitter?.matches("[data-roll]"));
    // Lone buttons share one form. Its only field is the label, which waits for the next roll.
    const isLone = form.getAttribute("id") === "act";
    const controls = isLone && !rolls ? [] : [...form.elements].filter((one) => one.matches("input, select, textarea"));
    const label = data.get("action") === "fight-attack" && document.querySelector("[form=act][name=label]");
    if (label) {
      data.set("label", label.value);
      controls.push(label);
    }
    const changed = controls.filter((one) => unsaved.has(one) && latestWith(one)?.values.get(one) !== valueOf(one));
    const auto = form.matches("[data-auto]");
    const onlySets = auto && !submitter?.name;
    if (!isLone) {
      for (const name of new Set(["", ...changed.map((one) => one.name)])) data.append("changed", name);
    }
    // Words that someone else has rewritten meanwhile are refused once.
    for (const box of changed.filter((one) => one.matches("[data-words]") && !warned.has(one))) {
      data.set(`was:${box.name}`, box.defaultValue);
    }
    return {
      url: form.getAttribute("action"),
      data,
      rolls,
      auto,
      idle: onlySets && !changed.length, // as when Enter sends a field that its change has just sent
      repeats: onlySets || Boolean(submitter?.matches("[data-repeat]")),
      toggles: Boolean(submitter?.matches("[aria-pressed]")),
      values: new Map(controls.map((one) => [one, valueOf(one)])),
    };
  }

  function meaningOf(press) {
    const incidental = ["key", "csrfmiddlewaretoken", "changed", "gm_only", "own_dice"];
    return JSON.stringify([...press.data].filter(([name]) => !incidental.includes(name)));
  }

  // Choosing A, B and A again means A, so a toggle only repeats the very last press.
  function twinOf(press) {
    if (press.repeats) return null;
    const earlier = press.toggles ? [...waiting].slice(-1) : [...waiting];
    return earlier.find((other) => meaningOf(other) === meaningOf(press));
  }

  // The controls that were neither edited nor sent again since this press.
  function settledBy(press) {
    const isSettled = (one) => unsaved.has(one) && latestWith(one) === press && press.values.get(one) === valueOf(one);
    return [...press.values.keys()].filter(isSettled);
  }

  // A form with a button is emptied, since not every reply draws it again.
  function accept(press) {
    for (const control of settledBy(press)) {
      unsaved.delete(control);
      if (!press.auto) putBack(control);
    }
    for (const notice of press.outdated) notice.remove();
    const action = new URLSearchParams(press.data.get("do") ?? "").get("action") ?? press.data.get("action");
    if (action === "fight-attack") document.dispatchEvent(new Event("holosheet:attacked"));
  }

  function finish(press, xhr) {
    if (!xhr) accept(press); // another tab sent it
    const refused = xhr && xhr.status !== 200;
    if (refused && press.auto && !press.typedDice) {
      for (const control of settledBy(press)) {
        unsaved.delete(control);
        putBack(control);
      }
      redraw();
    }
    for (const control of press.values.keys()) {
      if (refused) warned.add(control);
      else warned.delete(control);
    }
    waiting.delete(press);
    if (refused && press.typedDice && !xhr.getResponseHeader("X-Rule")) askForDice(press, notices.querySelector("p")?.textContent);
    else if (refused && !press.auto) pointAt(press, xhr.getResponseHeader("X-Field"));
    else if (xhr?.getResponseHeader("X-Rolled")) openDrawer();
    else if (xhr?.getResponseHeader("X-Undone")) closeDrawer();
    else if (xhr?.getResponseHeader("X-Go")) location.assign(xhr.getResponseHeader("X-Go"));
  }

  // The refusal is also shown beside the box that it is about, until that is edited or left.
  function pointAt(press, name) {
    const box = name && [...press.values.keys()].find((one) => one.name === decodeURIComponent(name));
    if (!box?.checkVisibility()) return;
    box.setCustomValidity(notices.querySelector("p")?.textContent ?? "");
    box.reportValidity();
    for (const type of ["input", "blur"]) box.addEventListener(type, () => box.setCustomValidity(""), { once: true });
  }

  function send(press) {
    const twin = twinOf(press);
    if (twin) {
      say(STILL_SENDING);
      twin.outdated.push(...notices.children);
      return;
    }
    press.data.set("key", freshKey());
    if (isOn("secret-rolls")) press.data.set("gm_only", "1");
    if (isOn("real-dice")) press.data.set("own_dice", "1");
    press.outdated = [...notices.children]; // a refusal that comes later has yet to be read
    waiting.add(press);
    add({ url: () => press.url, values: () => press.data, accepted: () => accept(press), done: (xhr) => finish(press, xhr) });
  }

  function askForDice(press, error) {
    const input = prompt.querySelector("input");
    input.value = error ? press.data.get("real") : "";
    prompt.querySelector(".error").textContent = error ?? "";
    prompt.returnValue = "";
    prompt.onclose = () => {
      if (prompt.returnValue !== "roll") return;
      press.data.set("real", input.value);
      press.typedDice = true;
      send(press);
    };
    prompt.showModal();
  }

  // Lets go of controls that were put back by hand, and of values that an `auto` form cannot send.
  function release() {
    let stale = false;
    for (const control of unsaved) {
      if (!control.isConnected) unsaved.delete(control);
      if (!control.form?.matches("[data-act]") || control === document.activeElement || latestWith(control)) continue;
      if (control.form.matches("[data-auto]") && !control.validity.valid) {
        say(`Not saved. ${control.validationMessage}`);
        putBack(control);
      }
      if (isAsDrawn(control)) stale = unsaved.delete(control) || stale;
    }
    if (stale) redraw();
  }
  document.addEventListener("focusout", () => setTimeout(release));
  document.addEventListener("holosheet:updated", release);

  document.addEventListener("submit", (event) => {
    if (!event.target.matches("[data-act]")) return;
    event.preventDefault();
    const press = pressOf(event.target, event.submitter);
    if (press.idle) return;
    if (press.rolls && isOn("real-dice") && !press.data.get("real")) askForDice(press);
    else send(press);
  });

  document.addEventListener("change", ({ target }) => {
    if (target.form?.matches("[data-auto]") && target.form.checkValidity()) target.form.requestSubmit();
  });

  // A stepper in an `auto` action changes its number box, so quick presses all count.
  document.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-auto] [data-step]");
    const input = button?.parentElement.querySelector("input[type=number]");
    if (!input) return;
    input.value = Math.max(+input.min, Math.min(+input.value + +button.dataset.step, +input.max));
    unsaved.add(input);
    input.form.requestSubmit();
  });
})();
