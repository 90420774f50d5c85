// After Back, a browser puts a plain form's choices back, but not the options and rows that a
// script added to it, and nothing in a sheet's forms. This puts those back.
(() => {
  const { owner, cameBack, passOn, passedOn, putOption, unsaved, isOnItsWay } = Holosheet;
  const CONTROLS = "input, select, textarea";
  const all = (selector, root = document) => [...root.querySelectorAll(selector)];
  const note = () => `back ${owner} ${location.href}`;
  const stateOf = (control) => ({ value: control.value, checked: control.checked, text: control.selectedOptions?.[0]?.text });

  function put(control, { value, checked, text }) {
    if (control.matches("select")) putOption(control, value, text);
    else Object.assign(control, { value, checked });
  }

  function putRows(list, rows) {
    const spare = list.querySelector("template");
    for (const row of all(".brew-row", list)) row.remove();
    for (const cells of rows) {
      spare.before(spare.content.cloneNode(true));
      all(CONTROLS, spare.previousElementSibling).forEach((control, n) => put(control, cells[n]));
    }
    list.querySelector("[data-add-row]").disabled = rows.length >= Number(list.dataset.most);
  }

  addEventListener("pagehide", () => {
    const plain = all("form:not([data-live], [data-act]) .long-select select[id]");
    const marked = all("[data-comes-back]");
    const lists = all("form .rows[data-most]");
    if (!plain.length && !marked.length && !lists.length) return;
    // What has been sent does not come back, or it would invite a second purchase.
    const unsent = marked.filter((control) => unsaved.has(control) && !isOnItsWay(control));
    passOn(note(), {
      controls: [...plain, ...unsent].map((control) => [control.id, stateOf(control)]),
      lists: lists.map((list) => [list.id, all(".brew-row", list).map((row) => all(CONTROLS, row).map(stateOf))]),
    });
  });

  addEventListener("pageshow", ({ persisted }) => setTimeout(() => {
    const left = cameBack && !persisted && passedOn(note());
    if (!left) return;
    for (const [id, state] of left.controls) {
      const control = document.getElementById(id);
      if (!control) continue;
      put(control, state);
      if (control.matches("[data-comes-back]")) unsaved.add(control);
    }
    for (const [id, rows] of left.lists) {
      const list = document.getElementById(id);
      if (list) putRows(list, rows);
    }
  }));
})();
