// What a poll brings to a sheet. Whatever has just come or moved under the finger takes no tap for
// a moment, and the page leaves room for all that is docked at its foot.
(() => {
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
  for (const [name, look] of Object.entries(LOOKS)) Holosheet.holdTaps(name, look);

  // The drawer covers the dock on a phone, so a flag stands above it for any attack but its own.
  function raiseFlag() {
    const shown = byId("roll").dataset.attack;
    byId("waiting-flag").hidden = [...document.querySelectorAll("#incoming .asks")].every((one) => one.id.startsWith(`asks-${shown}-`));
  }

  document.addEventListener("holosheet:updated", raiseFlag);

  new ResizeObserver(() => root.style.setProperty("--sheet-bar", `${byId("sheet-bar").offsetHeight}px`)).observe(byId("sheet-bar"));
})();
