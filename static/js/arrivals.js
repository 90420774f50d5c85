// What a poll brings to a sheet. Whatever has just come or moved under the finger takes no tap for
// a moment, and the page leaves room for all that is docked at its foot.
(() => {
  const MOMENT = 700; // milliseconds
  const root = document.documentElement;
  const byId = (id) => document.getElementById(id);
  const shape = (node) => (node ? `${node.textContent} ${node.offsetHeight}` : "");
  const aimOf = () => [...document.querySelectorAll("[data-aim] [name=target]:checked")].map((chip) => chip.value);
  const gearRows = () => [...document.querySelectorAll(".gear-row")].map((row) => `${row.id}@${row.offsetTop}`);
  // Each is the name of a data attribute on <html>, which fight.css reads.
  const LOOKS = {
    freshIncoming: () => shape(byId("incoming")),
    freshDrawer: () => (byId("drawer").open ? shape(byId("roll")) : ""),
    freshPanel: () => `${Boolean(byId("turn"))} ${aimOf()} ${byId("attacks")?.offsetHeight} ${byId("quick-rolls")?.offsetTop} ${gearRows()}`,
  };
  const timers = {};
  let before = null;

  document.addEventListener("htmx:beforeOnLoad", ({ detail: { xhr } }) => {
    const isPoll = xhr.status === 200 && /[?&]seen=[^&]/.test(xhr.responseURL);
    before = isPoll ? Object.values(LOOKS).map((look) => look()) : null;
  });

  function holdTaps() {
    Object.entries(LOOKS).forEach(([name, look], n) => {
      if (!before || look() === before[n]) return;
      root.dataset[name] = "";
      clearTimeout(timers[name]);
      timers[name] = setTimeout(() => delete root.dataset[name], MOMENT);
    });
    before = null;
  }

  // The drawer covers the dock on a phone, so a flag stands above it for any attack but its own.
  function raiseFlag() {
    const shown = byId("roll").dataset.attack;
    byId("waiting-flag").hidden = [...document.querySelectorAll("#incoming .asks")].every((one) => one.id.startsWith(`asks-${shown}-`));
  }

  document.addEventListener("holosheet:updated", () => {
    holdTaps();
    raiseFlag();
  });

  new ResizeObserver(() => root.style.setProperty("--sheet-bar", `${byId("sheet-bar").offsetHeight}px`)).observe(byId("sheet-bar"));
})();
