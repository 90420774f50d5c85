// One queue for all that a live page sends. Jobs go one at a time, in order, and are retried
// until the server answers, so that nothing typed or tapped is lost on a slow connection.
// Replies are morphed into the page, which keeps focus and leaves unsaved fields alone.
(() => {
  const jobs = [];
  const unsaved = new Set(); // controls whose value the server has not yet seen
  const sender = document.getElementById("outbox");
  const indicator = document.getElementById("saved");
  const GIVE_UP_AFTER = 5; // server errors; a lost connection is retried for ever
  let running = false;
  let halted = false;
  let afterwards = null;

  const freshKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
  const writing = () => jobs.some((job) => job.method === "POST");

  function show(state, text) {
    indicator.dataset.state = state;
    indicator.textContent = text;
  }

  function say(text) {
    const notice = document.getElementById("notice").content.cloneNode(true);
    notice.querySelector("p").textContent = text;
    document.getElementById("notices").replaceChildren(notice);
  }

  function isHeld(node) {
    if (unsaved.has(node)) return true;
    if (node.type === "radio") return [...unsaved].some((other) => other.name === node.name);
    return node === document.activeElement && node.matches("[data-live] :is(textarea, [type=text])");
  }

  const callbacks = {
    beforeNodeMorphed: (node) => !isHeld(node),
    beforeAttributeUpdated: (name, node) => !(name === "open" && node.matches("details, dialog")),
  };
  htmx.defineExtension("morph", {
    isInlineSwap: (style) => style === "morph",
    handleSwap: (style, target, fragment) =>
      style === "morph" && Idiomorph.morph(target, fragment.children, { callbacks }),
  });

  async function send(job) {
    let xhr = null;
    const watch = (event) => {
      xhr = event.detail.xhr;
      if (xhr.status === 200) job.accepted?.(xhr);
    };
    sender.addEventListener("htmx:beforeOnLoad", watch);
    const options = { source: sender, swap: "none", values: job.values?.() };
    await htmx.ajax(job.method, job.url(), options).catch(() => {});
    sender.removeEventListener("htmx:beforeOnLoad", watch);
    return xhr;
  }

  async function deliver(job) {
    for (let attempt = 0, errors = 0; ; attempt++) {
      const xhr = await send(job);
      const status = xhr?.status ?? 0;
      if (job.method === "GET" || (status && status < 500)) return xhr;
      if (status === 500 && ++errors >= GIVE_UP_AFTER) return xhr;
      show("failed", "Not saved. Retrying…");
      await new Promise((resolve) => setTimeout(resolve, Math.min(500 * 2 ** attempt, 5000)));
    }
  }

  function report(job, xhr) {
    const saved = xhr.status === 200 && !job.refused?.();
    if (!saved) afterwards = null;
    if (xhr.status === 409) {
      halted = true;
      jobs.length = 0;
    } else if (xhr.status === 401 || xhr.status === 403) {
      say("Not saved: you are signed out, or may no longer change this. Reload the page.");
    } else if (xhr.status !== 200 && xhr.status !== 422) {
      say("Not saved: the server could not do that. Try again, or reload the page.");
    }
    if (!saved) show("failed", "Not saved");
    else if (!writing()) show("saved", "Saved");
  }

  async function run() {
    if (running) return;
    running = true;
    while (jobs.length) {
      const job = jobs[0];
      job.started = true;
      const xhr = await deliver(job);
      jobs.shift();
      if (job.method === "POST") report(job, xhr);
      job.done?.(xhr);
      document.dispatchEvent(new Event("holosheet:updated"));
    }
    running = false;
    const leave = afterwards;
    afterwards = null;
    leave?.();
  }

  function add(job) {
    if (halted) return;
    jobs.push({ method: "POST", ...job });
    if (job.method !== "GET") show("saving", "Saving…");
    run();
  }

  // Leaving waits for the queue to empty.
  function defer(event, leave) {
    document.dispatchEvent(new Event("holosheet:leaving"));
    if (event.defaultPrevented || !writing()) return;
    event.preventDefault();
    afterwards = leave;
  }
  addEventListener("click", (event) => {
    const link = event.target.closest("a[href]:not([target])");
    if (link && !event.metaKey && !event.ctrlKey) defer(event, () => location.assign(link.href));
  });
  addEventListener("submit", (event) => {
    const { target, submitter } = event;
    defer(event, () => target.requestSubmit(submitter?.isConnected ? submitter : null));
  });
  addEventListener("beforeunload", (event) => {
    document.dispatchEvent(new Event("holosheet:leaving"));
    if (writing()) event.preventDefault();
  });
  document.addEventListener("input", (event) => unsaved.add(event.target), true);

  // [data-poll] holds a URL that answers 204 while nothing is new.
  let tick = 0;
  setInterval(() => {
    tick++;
    if (document.hidden || jobs.length) return;
    for (const element of document.querySelectorAll("[data-poll]")) {
      if (tick % Number(element.dataset.every ?? 4) === 0) {
        add({ method: "GET", url: () => element.dataset.poll });
      }
    }
  }, 1000);

  window.Holosheet = { add, jobs, unsaved, freshKey, say, show };
})();
