// The table: choosing a skill without leaving the page, and filling a stat line from stock.
(() => {
  const { add, unsaved } = Holosheet;

  function showSkill(select) {
    const skill = select.value;
    const query = new URLSearchParams(new FormData(select.form));
    const url = `${select.form.getAttribute("action")}?${query}`;
    history.replaceState(history.state, "", url);
    const accepted = () => select.value === skill && unsaved.delete(select);
    add({ method: "GET", url: () => `${url}&seen=`, accepted });
  }

  function fillFromStock(select) {
    if (!select.value) return;
    const stats = new URLSearchParams(select.value);
    stats.set("name", select.selectedOptions[0].text);
    for (const [name, value] of stats) {
      const control = select.form.elements[name];
      control.value = value;
      unsaved.add(control);
    }
  }

  document.addEventListener("change", ({ target }) => {
    if (target.id === "best-skill") showSkill(target);
    else if (target.matches("[data-stock]")) fillFromStock(target);
    else if (target.name === "show") scrollTo(0, 0);
  });
})();
