// Dropping a file, and a data set's progress. Both forms also work as plain POSTs.
(() => {
  const zone = document.querySelector("[data-drop]");
  if (!zone) return;
  const input = zone.querySelector("input");
  const { form } = input;
  const MOST = ("dataSet" in form.dataset ? 100 : 10) * 2 ** 20;
  const UPLOAD_SHARE = 40; // of the bar; reading has the rest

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
    input.setCustomValidity(over ? `The file is over the limit of ${MOST / 2 ** 20} MB.` : "");
    input.reportValidity();
  });

  if (!("dataSet" in form.dataset)) return;
  const reading = document.getElementById("reading");
  const report = document.getElementById("report");
  const button = form.querySelector("button");

  function show(words, percent) {
    reading.hidden = false;
    reading.querySelector("label").textContent = words;
    reading.querySelector("progress").value = percent;
  }

  function lastLine(request) {
    const whole = request.getResponseHeader("Content-Type") === "application/x-ndjson";
    return (whole && JSON.parse(request.responseText.split("\n").at(-2) ?? "{}")) || {};
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const request = new XMLHttpRequest();
    request.upload.onprogress = (sent) => show("Sending…", (UPLOAD_SHARE * sent.loaded) / sent.total);
    request.onprogress = () => {
      const { done, total } = lastLine(request);
      if (total) show("Reading…", UPLOAD_SHARE + ((100 - UPLOAD_SHARE) * done) / total);
    };
    request.onloadend = () => {
      const { html } = lastLine(request);
      button.disabled = false;
      report.innerHTML = html ?? "";
      show(html ? "Finished." : "That did not get through. It is safe to try again.", html ? 100 : 0);
    };
    request.open("POST", form.action);
    request.setRequestHeader("Accept", "application/x-ndjson");
    request.send(new FormData(form));
    button.disabled = true;
    report.replaceChildren();
    show("Sending…", 0);
  });
})();
