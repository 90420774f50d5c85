// The table: keeping an open dialog current, filling a stat line from stock, and following the turn.
(() => {
  const { add, jobs, unsaved } = Holosheet;
  const drawer = document.getElementById("drawer");
  const dialogNow = () => drawer.querySelector("[data-poll]");
  let pressedNext = false;
  let pressed = false;

  // What is chosen inside [data-redraw] changes the numbers around it, so its dialog is drawn again.
  function redraw(control) {
    const holder = control.closest("[data-redraw]");
    const query = new URLSearchParams(new FormData(control.form));
    for (const name of ["csrfmiddlewaretoken", "key", "action"]) query.delete(name);
    for (const box of control.form.querySelectorAll("[type=checkbox]:not(:checked)")) query.set(box.name, "0");
    const chosen = `${control.value} ${control.checked}`;
    const accepted = () => chosen === `${control.value} ${control.checked}` && unsaved.delete(control);
    add({ method: "GET", url: () => `${holder.dataset.redraw}&${query}`, accepted, isOutdated: () => !holder.isConnected });
  }

  function fillFromStock(select) {
    if (!select.value) return;
    const stats = new URLSearchParams(select.value);
    stats.set("name", select.selectedOptions[0].text);
    for (const [name, value] of stats) {
      const control = select.form.elements[name];
      control.value = value;
      unsaved.add(control);
    }
  }

  document.addEventListener("change", ({ target }) => {
    if (target.closest("[data-redraw]")) redraw(target);
    else if (target.matches("[data-stock]")) fillFromStock(target);
  });

  document.addEventListener("click", ({ target }) => {
    target.closest("#more-tools :is(a, button)")?.closest("details").removeAttribute("open");
    if (target.closest("[href='#set-up']")) document.getElementById("set-up").open = true;
  });

  document.addEventListener("submit", ({ submitter }) => {
    pressed = true;
    if (submitter?.id === "next-turn") pressedNext = true;
  });

  document.addEventListener("holosheet:updated", () => {
    const dialog = dialogNow();
    // A reply has counted on a part that this page no longer has, so the next poll asks for all of it.
    const { dataset } = document.getElementById("screen");
    if (document.querySelector("#screen [data-same=part]")) dataset.poll = dataset.poll.replace(/seen=[^&]*/, "seen=");
    // A long drop-down searches the page that it came with.
    for (const list of dialog?.querySelectorAll(".long-select:not([data-source])") ?? []) {
      list.dataset.source = dialog.dataset.poll.replace(/&seen=[^&]*/, "");
    }
    if (!pressed || jobs.some((job) => job.method === "POST")) return;
    pressed = false;
    if (dialog && drawer.open) add({ method: "GET", url: () => dialog.dataset.poll, isOutdated: () => !dialog.isConnected });
    // Only whoever pressed Next is taken to the acting row, once their presses are answered.
    if (pressedNext) document.querySelector("#rows :is(header, ul > li)[aria-current]")?.scrollIntoView({ block: "nearest" });
    pressedNext = false;
  });
})();
