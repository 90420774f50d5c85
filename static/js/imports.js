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
