// Sends the jobs that a closed tab left in this browser, and says how that went.
// One that is refused stays stored, with what was typed, until its notice is dismissed.
(() => {
  const { shelf, add, jobs, show, tab } = Holosheet;
  const stored = shelf("outbox");
  const openTabs = shelf("tab");
  const board = document.getElementById("recovered");
  const CLOSED_AFTER = 3000; // milliseconds without a sign of life
  const savedOn = new Map(); // page title → how many of its jobs went through

  const isLeftBehind = (record) => record.tab !== tab && Date.now() - (openTabs.get(record.tab) ?? 0) > CLOSED_AFTER;

  function post(record, headers) {
    return new Promise((resolve) => {
      const xhr = new XMLHttpRequest();
      xhr.open("POST", record.url);
      xhr.timeout = 20000;
      for (const [name, value] of Object.entries(headers)) xhr.setRequestHeader(name, value);
      xhr.onloadend = () => resolve(xhr);
      xhr.send(new URLSearchParams(record.fields));
    });
  }

  function refusalIn(xhr) {
    if (xhr.status === 200 && !xhr.getResponseHeader("X-Refused")) return "";
    if (xhr.status === 403 || xhr.status === 404) return "It has been deleted, or is no longer yours to change.";
    const reply = new DOMParser().parseFromString(xhr.responseText, "text/html");
    const alert = reply.querySelector("[role=alert]");
    return (alert?.querySelector("p") ?? alert)?.textContent.trim() || "The server could not do that.";
  }

  function notice(id, text, good) {
    document.getElementById(id)?.remove();
    const made = document.getElementById("recovered-notice").content.firstElementChild.cloneNode(true);
    made.id = id;
    made.classList.toggle("problem", !good);
    made.querySelector("p").textContent = text;
    board.append(made);
    return made;
  }

  function showRefused(name, record) {
    const made = notice(`refused-${name}`, `A change on “${record.page.title}” was not saved. ${record.refusal}`);
    const box = made.querySelector("textarea");
    box.value = record.typed.join("\n");
    box.parentElement.hidden = !box.value;
    made.querySelector("[data-dismiss]").addEventListener("click", () => stored.remove(name));
  }

  function showSaved(count, pages) {
    let text = `${count} changes that were waiting in this browser are now saved: ${pages}.`;
    if (count === 1) text = `A change that was waiting in this browser is now saved: ${pages}.`;
    const catchesUp = Boolean(document.querySelector("main [data-poll], form[data-live]"));
    if (!catchesUp) text += " This page shows things as they were before.";
    notice("sent-late", text, true).querySelector("a").hidden = catchesUp;
  }

  function settle(name, record, xhr) {
    const refusal = xhr && refusalIn(xhr);
    if (refusal) {
      stored.put(name, { ...record, refusal });
      showRefused(name, { ...record, refusal });
    } else if (xhr) {
      stored.remove(name);
      savedOn.set(record.page.title, (savedOn.get(record.page.title) ?? 0) + 1);
      const count = [...savedOn.values()].reduce((sum, one) => sum + one);
      const pages = [...savedOn.keys()].map((title) => `“${title}”`).join(", ");
      showSaved(count, pages);
    }
    if (jobs.some((job) => job.recovered)) return;
    if (!jobs.some((job) => job.method === "POST")) show(refusal ? "failed" : "saved", refusal ? "Not saved" : "Saved");
    document.dispatchEvent(new Event("holosheet:returned"));
  }

  function recover() {
    for (const name of stored.names()) {
      const record = stored.get(name);
      if (!record || jobs.some((job) => job.name === name)) continue;
      if (record.refusal) {
        if (!document.getElementById(`refused-${name}`)) showRefused(name, record);
      } else if (isLeftBehind(record)) {
        openTabs.remove(record.tab);
        openTabs.put(tab, Date.now());
        stored.put(name, { ...record, tab });
        add({
          name,
          recovered: true,
          stored: true,
          send: (headers) => post(record, headers),
          done: (xhr) => settle(name, record, xhr),
        });
      }
    }
  }

  // The browser puts a reloaded page back where it was scrolled to, which may be past an offer.
  addEventListener("pageshow", () => setTimeout(() => {
    if (board.querySelector("textarea:not([hidden] *)")) scrollTo(0, 0);
  }, 50));

  recover();
  setInterval(() => document.hidden || recover(), 2000);
})();
