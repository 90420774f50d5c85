// [data-match-ups] holds the address of a grid, which is fetched while it is in view and whenever that address changes.
// It goes outside the outbox, so that working out the chances never holds up a press.
(() => {
  const drawn = new WeakMap(); // each holder's last address, and what came from it
  let busy = false;

  async function fetchGrid(url) {
    try {
      const reply = await fetch(url, { redirect: "error" });
      return reply.ok ? await reply.text() : null;
    } catch {
      return null;
    }
  }

  async function refresh() {
    const holder = document.querySelector("[data-match-ups]");
    const url = holder?.dataset.matchUps;
    if (!url || busy || document.hidden || !holder.checkVisibility()) return;
    if (drawn.get(holder) === url) return;
    busy = true;
    const link = holder.innerHTML;
    const html = await fetchGrid(url);
    busy = false;
    if (holder.dataset.matchUps !== url) return refresh();
    holder.innerHTML = html ?? link;
    drawn.set(holder, url);
  }

  for (const name of ["holosheet:updated", "holosheet:returned", "toggle", "change"]) document.addEventListener(name, refresh, true);
  refresh();
})();
