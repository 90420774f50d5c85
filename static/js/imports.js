// The import pages. All of them work without this.

// Dropping a file on a form.
(() => {
  const zone = document.querySelector("[data-drop]");
  if (!zone) return;
  const input = zone.querySelector("input");
  const { form } = input;
  const MOST = ("dataSet" in form.dataset ? 100 : 10) * 2 ** 20;

  const holdsFile = (event) => event.dataTransfer.types.includes("Files");
  document.addEventListener("dragover", (event) => {
    if (!holdsFile(event)) return;
    event.preventDefault();
    zone.classList.add("over");
  });
  document.addEventListener("dragleave", () => zone.classList.remove("over"));
  document.addEventListener("drop", (event) => {
    if (!holdsFile(event)) return;
    event.preventDefault();
    zone.classList.remove("over");
    input.files = event.dataTransfer.files;
    input.dispatchEvent(new Event("change"));
  });
  input.addEventListener("change", () => {
    const over = input.files[0]?.size > MOST;
    let refusal = `The file is over the limit of ${MOST / 2 ** 20} MB.`;
    if (over && !("dataSet" in form.dataset)) {
      refusal += " A data set or a campaign archive has a page of its own.";
    }
    input.setCustomValidity(over ? refusal : "");
    input.reportValidity();
  });
})();

// Opening a part of the text without asking the server. Only a change is sent.
(() => {
  const dialog = document.getElementById("part");
  if (!dialog) return;
  const form = dialog.closest("form");
  const inside = (selector) => dialog.querySelector(selector);

  function fillIn(id) {
    const first = document.getElementById(`part-${id}`);
    const runs = form.querySelectorAll(`.source button[value="${id}"] > span`);
    inside("[name=part]").value = id;
    inside("[data-words]").textContent = [...runs].map((run) => run.textContent).join(" ");
    inside("[data-caption]").textContent = first.querySelector("small").textContent;
    inside("[data-remarks]").textContent = first.dataset.said;
    Object.assign(inside("[name=unassign]"), { value: id, hidden: !form.elements[`assigned:${id}`] });
    inside("[role=alert]")?.remove();
    for (const button of dialog.querySelectorAll("[formaction]")) button.formAction = `#part-${id}`;
    for (const choice of dialog.querySelectorAll("details")) choice.open = false;
    for (const select of dialog.querySelectorAll("select")) select.value = "";
  }

  form.addEventListener("click", (event) => {
    const button = event.target.closest("button");
    if (button?.name === "open") {
      event.preventDefault();
      fillIn(button.value);
      dialog.showModal();
    } else if (button?.matches("[data-close]")) {
      event.preventDefault();
      dialog.close();
    }
  });
  if (dialog.open) {
    dialog.open = false;
    dialog.showModal();
  }
  // Back would otherwise find it open, over the text as it was before the change.
  addEventListener("pagehide", () => dialog.close());
})();

// A new match changes the sheet, which must be seen before it is imported.
document.getElementById("matches")?.addEventListener("change", () => {
  const button = document.querySelector("[data-import]");
  Object.assign(button, { value: "preview", textContent: "Update the sheet", formAction: "#sheet" });
});

document.querySelector("[data-tick-all]")?.addEventListener("click", () => {
  const ticks = [...document.querySelectorAll("[name=tick]")];
  const wanted = ticks.some((tick) => !tick.checked);
  for (const tick of ticks) tick.checked = wanted;
});

// Only Import needs a role, so the form as a whole is not validated.
document.querySelector("[data-import]")?.addEventListener("click", (event) => {
  const role = document.querySelector("[type=radio][name=role]");
  if (event.target.value === "import" && role && !role.reportValidity()) event.preventDefault();
});
