// [data-match-ups] holds the address of a grid, which is fetched while it is in view and whenever that address changes.
// It goes outside the outbox, so that working out the chances never holds up a press.
(() => {
  const drawn = new WeakMap(); // the address that each grid came from
  let busy = false;

  // With nothing in the grid, the link after it shows.
  async function fetchGrid(url) {
    try {
      const reply = await fetch(url, { redirect: "error" });
      return reply.ok ? await reply.text() : "";
    } catch {
      return "";
    }
  }

  async function refresh() {
    const holder = document.querySelector("[data-match-ups]");
    if (!holder || busy || document.hidden || holder.closest("details:not([open])")) return;
    const url = holder.dataset.matchUps;
    const grid = holder.firstElementChild;
    if (drawn.get(grid) === url) return;
    busy = true;
    grid.ariaBusy = "true";
    const html = await fetchGrid(url);
    busy = false;
    if (holder.dataset.matchUps === url) {
      grid.innerHTML = html;
      grid.ariaBusy = null;
      drawn.set(grid, url);
    }
    refresh();
  }

  for (const name of ["holosheet:updated", "holosheet:returned", "toggle"]) document.addEventListener(name, refresh, true);
  refresh();
})();
