// Words in a builder's or a sheet's box that the server does not have: refused, in conflict, or
// never sent. They are kept for their user, and offered back when that box is next on the page.
// The offer stands above the page, where no reply redraws it.
(() => {
  const { shelf, tab, unsaved, isOnItsWay } = Holosheet;
  const kept = shelf("leftover");
  const KEPT_FOR = 30 * 86400 * 1000; // milliseconds
  const typedIn = new Set();
  const offers = new Map(); // a kept text's name → its notice

  // A sheet's amounts are left out: by the next visit, that hit or that price is no longer meant.
  function isForWords(box) {
    if (!box.matches("textarea[name], [type=text][name]") || !box.form) return false;
    if (box.form.matches("[data-live]")) return true;
    return box.form.matches("[data-act]:not([data-auto])") && !box.matches(".short, [inputmode=numeric]");
  }

  const placeOf = (box) => `${box.form.getAttribute("action")} ${box.id || box.name}`;
  const boxAt = (place) => [...document.querySelectorAll("input, textarea")].find((box) => isForWords(box) && placeOf(box) === place);
  const labelOf = (box) => box.ariaLabel || box.labels[0]?.textContent.trim() || box.placeholder;

  // What is on its way is the outbox's to keep.
  function keepTyped() {
    for (const box of typedIn) {
      if (!box.isConnected || !isForWords(box)) continue;
      const place = placeOf(box);
      const isLeftOver = unsaved.has(box) && box.value.trim() && !isOnItsWay(box);
      if (isLeftOver) {
        kept.put(`${tab} ${place}`, { place, text: box.value, at: Date.now() });
      } else {
        kept.remove(`${tab} ${place}`);
        if (!unsaved.has(box)) typedIn.delete(box);
      }
    }
  }

  function bringBack(box, text) {
    for (let fold = box.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
    box.value = text;
    box.dispatchEvent(new Event("input", { bubbles: true }));
    box.focus();
  }

  function offer(name, { place, text }) {
    const notice = document.getElementById("leftover-offer").content.firstElementChild.cloneNode(true);
    notice.querySelector("label span").textContent = `You typed this earlier, and it was not saved: ${labelOf(boxAt(place))}`;
    notice.querySelector("textarea").value = text;
    notice.addEventListener("click", ({ target }) => {
      const answer = target.closest("button")?.value;
      if (!answer) return;
      if (answer === "restore") {
        const box = boxAt(place);
        if (!box) return Holosheet.say("That box is no longer on this page. You can still copy the text.");
        bringBack(box, text);
      }
      kept.remove(name);
      notice.remove();
    });
    offers.set(name, notice);
    document.getElementById("recovered").append(notice);
  }

  // Another tab has saved or discarded the text.
  function withdrawOffers() {
    for (const [name, notice] of offers) {
      if (!kept.get(name)) notice.remove();
    }
  }

  for (const name of kept.names()) {
    const record = kept.get(name);
    if (!record) continue;
    const box = boxAt(record.place);
    if (Date.now() - record.at > KEPT_FOR || box?.defaultValue.trim() === record.text.trim()) kept.remove(name);
    else if (box) offer(name, record);
  }

  document.addEventListener("input", ({ target }) => {
    if (!isForWords(target)) return;
    typedIn.add(target);
    keepTyped();
  });
  document.addEventListener("holosheet:queued", keepTyped);
  document.addEventListener("holosheet:updated", keepTyped);
  document.addEventListener("holosheet:returned", withdrawOffers);
})();
