// One queue for all that a live page sends. Jobs go one at a time, in order, and are retried
// until the server answers, so that nothing typed or tapped is lost on a slow connection.
// A job is also stored until it is answered; recovery.js sends those that a closed tab left.
// Replies are morphed into the page, which keeps focus and leaves unsaved fields alone.
(() => {
  const { owner, shelf, freshKey, csrfToken, cameBack } = Holosheet;
  const jobs = [];
  const unsaved = new Set(); // controls whose value the server has not yet seen
  const stored = shelf("outbox");
  const openTabs = shelf("tab"); // when each tab with stored jobs was last alive
  const tab = freshKey();
  const sender = document.getElementById("outbox");
  const indicator = document.getElementById("saved");
  const GIVE_UP_AFTER = 5; // server errors; a lost connection or a busy server is retried for ever
  const TIMED_OUT = 408; // the request did not all arrive, so the server did nothing
  const OUT_OF_TOUCH = "No connection";
  const SIGNED_OUT = "Not saved yet: you are signed out. Your changes are kept here, and are sent when you sign in again.";
  const NOT_DRAWN = "This page could not be updated, so it may be out of date. Reload it.";
  let running = false;
  let signedOut = false;
  let afterwards = null;
  let jobsAdded = 0;
  let silences = 0;
  let quietUntil = 0; // a busy server has asked not to be polled before this

  const writing = () => jobs.some((job) => job.method === "POST");
  const announce = (name) => document.dispatchEvent(new Event(`holosheet:${name}`));

  // A script's error is reported as any other is, but never stops the queue.
  function guarded(work) {
    try {
      work();
    } catch (error) {
      reportError(error);
    }
  }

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

  // [data-same] stands for a part that the page already has. See characters/templatetags/parts.py.
  const callbacks = {
    beforeNodeMorphed: (node, fresh) => !isHeld(node) && !fresh.hasAttribute?.("data-same"),
    beforeAttributeUpdated: (name, node) => !(name === "open" && node.matches("details, dialog")),
  };
  htmx.defineExtension("morph", {
    isInlineSwap: (style) => style === "morph",
    handleSwap: (style, target, fragment) =>
      style === "morph" && Idiomorph.morph(target, fragment.children, { callbacks }),
  });

  // A job's values as [name, value] pairs, without the CSRF token.
  function fieldsOf(job) {
    const values = job.values?.() ?? {};
    const entries = values[Symbol.iterator] ? [...values] : Object.entries(values);
    return entries
      .flatMap(([name, value]) => [value].flat().map((one) => [name, one]))
      .filter(([name]) => name !== "csrfmiddlewaretoken");
  }

  function isOnItsWay(box) {
    const carries = (job) => fieldsOf(job).some(([name, value]) => name === box.name && value === box.value);
    return jobs.some((job) => job.method === "POST" && carries(job));
  }

  // Store a job as it now stands. Its name sorts after those of earlier jobs.
  function keep(job) {
    if (job.recovered) return;
    job.name ??= `${Date.now()}-${String(++jobsAdded).padStart(6, "0")}-${tab}`;
    const fields = fieldsOf(job);
    const boxes = [...document.querySelectorAll("textarea, [type=text]")].map((box) => box.name);
    const typed = fields.filter(([name, value]) => value && boxes.includes(name)).map(([, value]) => value);
    const page = { title: document.title.replace(/ · Holosheet$/, ""), path: location.pathname };
    openTabs.put(tab, Date.now());
    job.stored = stored.put(job.name, { url: job.url(), fields, typed, page, tab });
    announce("queued");
  }

  // The owner is named so that the server takes nothing from whoever has signed in since.
  const headers = () => ({ "HX-Request": "true", "X-CSRFToken": csrfToken() ?? "", "X-Outbox-Owner": owner ?? "" });

  function partsHeld() {
    const stamps = [...document.querySelectorAll("[data-part]")].map((part) => part.dataset.part);
    return stamps.length ? { "X-Parts": stamps.join("") } : {};
  }

  async function send(job) {
    if (job.recovered) return job.send(headers());
    let xhr = null;
    const watch = (event) => {
      xhr = event.detail.xhr;
      if (xhr.status === 200) job.accepted?.(xhr);
    };
    const values = new FormData();
    for (const [name, value] of fieldsOf(job)) values.append(name, value);
    const listening = new AbortController();
    sender.addEventListener("htmx:beforeOnLoad", watch, { signal: listening.signal });
    // When drawing a reply throws, htmx reports the error but never settles its promise.
    const notDrawn = new Promise((resolve) => {
      const giveUp = () => {
        say(NOT_DRAWN);
        resolve();
      };
      sender.addEventListener("htmx:onLoadError", giveUp, { signal: listening.signal });
    });
    try {
      const sending = { source: sender, swap: "none", values, headers: { ...headers(), ...partsHeld() } };
      const request = htmx.ajax(job.method, job.url(), sending);
      await Promise.race([request.catch(() => {}), notDrawn]);
    } finally {
      listening.abort();
    }
    return xhr;
  }

  // The server's answer, or null for a read that got none and for a job that another tab has sent.
  async function deliver(job) {
    for (let attempt = 0, errors = 0; ; attempt++) {
      if (job.stored && !stored.get(job.name)) return null;
      if (job.isOutdated?.()) return null;
      if (job.stored) keep(job);
      const xhr = await send(job);
      const status = xhr?.status ?? 0;
      const asked = status === 503 ? 1000 * Number(xhr.getResponseHeader("Retry-After")) || 0 : 0;
      if (job.method === "GET") {
        quietUntil = Date.now() + asked;
        noteReading(status);
        return xhr;
      }
      if (signedOut !== (status === 401) && status) setSignedOut(status === 401);
      if (status && status < 500 && status !== TIMED_OUT && !signedOut) return xhr;
      if (status === 500 && ++errors >= GIVE_UP_AFTER) return xhr;
      show("failed", "Not saved. Retrying…");
      const wait = Math.max(asked, Math.min(500 * 2 ** attempt, 5000));
      await new Promise((resolve) => setTimeout(resolve, wait));
    }
  }

  // After two reads in a row that got no answer, the page says that it may be out of date.
  function noteReading(status) {
    silences = status && status < 500 ? 0 : silences + 1;
    if (silences >= 2 && indicator.dataset.state !== "failed") show("failed", OUT_OF_TOUCH);
    else if (!silences && indicator.textContent === OUT_OF_TOUCH) show("", "");
  }

  function setSignedOut(now) {
    signedOut = now;
    if (now) say(SIGNED_OUT);
    else [...document.querySelectorAll(".notice")].find((one) => one.textContent.includes(SIGNED_OUT))?.remove();
  }

  function report(job, xhr) {
    const saved = xhr.status === 200 && !job.refused?.();
    if (!saved) afterwards = null;
    if (xhr.status === 403 || xhr.status === 404) {
      say("Not saved: this has been deleted, or is no longer yours to change.");
    } else if (![200, 409, 422].includes(xhr.status)) {
      say("Not saved: the server could not do that. Try again, or reload the page.");
    }
    if (!saved) show("failed", "Not saved");
    else if (!writing()) show("saved", "Saved");
  }

  // Another tab sent this job while this one slept, so the page has yet to see what it did.
  function catchUp(job) {
    const sent = fieldsOf(job).map(([name]) => name);
    for (const control of unsaved) {
      if (sent.includes(control.name)) unsaved.delete(control);
    }
    if (writing()) return;
    show("saved", "Saved");
    announce("returned");
  }

  async function run() {
    if (running) return;
    running = true;
    while (jobs.length) {
      const job = jobs[0];
      job.started = true;
      const xhr = await deliver(job).catch((error) => {
        reportError(error);
        return new XMLHttpRequest(); // its status of 0 says that nothing was saved
      });
      jobs.shift();
      if (job.method === "POST" && !job.recovered) {
        stored.remove(job.name);
        guarded(() => (xhr ? report(job, xhr) : catchUp(job)));
      }
      guarded(() => job.done?.(xhr));
      announce("updated");
    }
    running = false;
    openTabs.remove(tab);
    const leave = afterwards;
    afterwards = null;
    leave?.();
  }

  function add(job) {
    job.method ??= "POST";
    jobs.push(job);
    if (job.method === "POST") {
      guarded(() => keep(job));
      show("saving", "Saving…");
    }
    run();
  }

  // Leaving waits for the queue to empty, unless it has to be left to sign in.
  const mustWait = () => writing() && !(signedOut && jobs.every((job) => job.stored || job.method === "GET"));
  function defer(event, leave) {
    announce("leaving");
    if (event.defaultPrevented || !mustWait()) return;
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
    announce("leaving");
    if (mustWait()) event.preventDefault();
  });
  document.addEventListener("input", (event) => unsaved.add(event.target), true);

  // A phone closes a tab without `beforeunload`, so being hidden counts as leaving.
  addEventListener("pagehide", () => {
    announce("leaving");
    afterwards = null;
    openTabs.remove(tab);
  });
  document.addEventListener("visibilitychange", () => announce(document.hidden ? "leaving" : "returned"));
  addEventListener("pageshow", (event) => {
    if (event.persisted || cameBack) announce("returned");
  });

  // [data-poll] holds a URL that answers 204 while nothing is new.
  function poll(isDue) {
    for (const element of document.querySelectorAll("[data-poll]")) {
      const isOutdated = () => !element.isConnected || element.matches("dialog:not([open]) *");
      if (isOutdated() || !isDue(Number(element.dataset.every ?? 4))) continue;
      add({ method: "GET", url: () => element.dataset.poll, isOutdated });
    }
  }
  let tick = 0;
  setInterval(() => {
    tick++;
    if (writing()) openTabs.put(tab, Date.now());
    if (!document.hidden && !jobs.length && Date.now() >= quietUntil) poll((every) => tick % every === 0);
  }, 1000);
  document.addEventListener("holosheet:returned", () => poll(() => true));

  Object.assign(Holosheet, { add, keep, jobs, unsaved, isOnItsWay, say, show, tab });
})();
