// Finding rows in the builder: by name, by whether they are held, and from a problem's link.
(() => {
  const form = document.querySelector("form[data-live]");
  // A row that has been shown for being held stays until the filter is next touched.
  const finder = document.getElementById("finder");
  const fold = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  const shown = new Set();
  function filter() {
    if (!finder) return;
    const words = fold(finder.value).split(/\s+/).filter(Boolean);
    const scope = document.querySelector("[name=scope]:checked")?.value ?? "all";
    const wanted = { all: "*", held: ".held, .wrong", common: ":not(.rare), .held, .wrong" }[scope];
    for (const section of form.querySelectorAll("section[data-rows]")) {
      const rows = [...section.querySelectorAll(".row, .pick")];
      for (const row of rows) {
        const name = fold(row.querySelector(".name").textContent);
        const kept = row.matches(wanted) || shown.has(row.id) || location.hash === `#${row.id}`;
        row.hidden = words.length ? !words.every((word) => name.includes(word)) : !kept;
        if (!row.hidden) shown.add(row.id);
      }
      section.hidden = rows.length > 0 && rows.every((row) => row.hidden);
    }
    document.getElementById("no-match").hidden = !!form.querySelector("#step section:not([hidden])");
  }
  document.getElementById("filters")?.addEventListener("input", () => {
    shown.clear();
    filter();
  });

  function goToField() {
    filter();
    const row = location.hash && document.getElementById(location.hash.slice(1));
    if (!row) return;
    row.scrollIntoView({ block: "center" });
    const control = "[data-step='1'], input:not([type=hidden], .no-js), select, textarea, button";
    (row.querySelector("[data-step='1']") ?? row.querySelector(control))?.focus({ preventScroll: true });
  }
  addEventListener("hashchange", goToField);
  document.addEventListener("htmx:afterSwap", filter);
  goToField();
  document.querySelector(".rail [aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });
})();
