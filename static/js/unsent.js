// Long text in a plain form is kept until the form has gone through, and is offered again
// after a reload or a closed tab.
(() => {
  const { shelf, passOn, passedOn, cameBack, owner } = Holosheet;
  const kept = shelf("unsent");
  const KEPT_FOR = 30 * 86400 * 1000; // milliseconds
  const BOXES = "form[method=post]:not([data-live], [data-act]) textarea[name]";
  const nameOf = (box) => `${location.pathname}${location.search} ${box.name}`;

  // A form that is refused is answered with a page; one that goes through, with a redirect.
  const sent = passedOn("sent-text");
  const wentThrough = sent?.owner === owner && !cameBack && "fetched" in document.documentElement.dataset;
  for (const name of kept.names()) {
    if ((wentThrough && sent.names.includes(name)) || Date.now() - kept.get(name)?.at > KEPT_FOR) kept.remove(name);
  }

  function offer(box, text) {
    const line = document.getElementById("unsent-offer").content.firstElementChild.cloneNode(true);
    (box.closest("label") ?? box).after(line);
    line.addEventListener("click", ({ target }) => {
      const answer = target.closest("button")?.value;
      if (!answer) return;
      line.remove();
      if (answer === "discard") return kept.remove(nameOf(box));
      box.value = text;
      box.dispatchEvent(new Event("input", { bubbles: true }));
      box.focus();
    });
  }

  // After Back, the browser puts its own memory of the boxes in place just before this runs.
  addEventListener("pageshow", () => setTimeout(() => {
    for (const box of document.querySelectorAll(BOXES)) {
      const text = kept.get(nameOf(box))?.text;
      if (text && text.trim() !== box.value.trim()) offer(box, text);
    }
  }), { once: true });

  document.addEventListener("input", ({ target: box }) => {
    if (!box.matches(BOXES)) return;
    if (box.value === box.defaultValue) kept.remove(nameOf(box));
    else kept.put(nameOf(box), { text: box.value, at: Date.now() });
  });
  document.addEventListener("holosheet:sending", ({ detail: form }) => {
    passOn("sent-text", { owner, names: [...form.querySelectorAll("textarea[name]")].map(nameOf) });
  });
})();

// A GM's note and waivers on a request stay on its card, while others are decided, until it is.
(() => {
  const { shelf, unsaved, cameBack } = Holosheet;
  const kept = shelf("answer");
  const KEPT_FOR = 30 * 86400 * 1000; // milliseconds
  const cardOf = (request) => document.getElementById(`request-${request}`);
  const waiversOf = (card) => [...card.querySelectorAll("[name=waive]")];
  // A tick belongs to the problem as it read when it was ticked.
  const problemOf = (waiver) => `${waiver.value} ${waiver.closest(".callout").querySelector("p").textContent}`;

  // [data-queue] holds every waiting request of the campaign that it names, or of all campaigns.
  function isDecided(request, record) {
    const card = cardOf(request);
    if (card) return !card.elements.answer;
    const queue = document.querySelector("[data-queue]")?.dataset.queue;
    return !cameBack && (queue === "all" || queue === record.campaign);
  }

  function putBack(card, record) {
    const note = card.elements.answer;
    if (record.note && !note.value) {
      note.value = record.note;
      unsaved.add(note);
    }
    for (const waiver of waiversOf(card)) {
      if (!record.waived.includes(problemOf(waiver))) continue;
      waiver.checked = true;
      unsaved.add(waiver);
    }
  }

  for (const request of kept.names()) {
    const record = kept.get(request);
    if (!record || isDecided(request, record) || Date.now() - record.at > KEPT_FOR) kept.remove(request);
    else if (cardOf(request)) putBack(cardOf(request), record);
  }

  // Approving several is a form of its own, which takes each card's note along.
  document.addEventListener("formdata", ({ target, formData }) => {
    if (target.id !== "several") return;
    for (const card of document.querySelectorAll("[data-request]")) {
      if (card.elements.answer?.value) formData.set(`answer-${card.dataset.request}`, card.elements.answer.value);
    }
  });

  document.addEventListener("input", ({ target: { form: card } }) => {
    if (!card?.matches("[data-request]")) return;
    const { request, campaign } = card.dataset;
    const note = card.elements.answer.value;
    const waived = waiversOf(card).filter((waiver) => waiver.checked).map(problemOf);
    if (note || waived.length) kept.put(request, { campaign, note, waived, at: Date.now() });
    else kept.remove(request);
  });
})();
