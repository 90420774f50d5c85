// The homebrew form's lists and tables gain and lose rows in place.
(() => {
  document.addEventListener("click", ({ target }) => {
    const rows = target.closest(".rows");
    if (!rows) return;
    const adder = rows.querySelector("[data-add-row]");
    if (target.closest("[data-add-row]")) {
      const spare = rows.querySelector("template");
      spare.before(spare.content.cloneNode(true));
      spare.previousElementSibling.querySelector("input, select, textarea").focus();
    } else if (target.closest("[data-remove-row]")) {
      target.closest(".brew-row").remove();
      adder.disabled = false;
      adder.focus();
    }
    adder.disabled = rows.querySelectorAll(".brew-row").length >= Number(rows.dataset.most);
  });
  document.querySelector(".shelves [aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });
})();
