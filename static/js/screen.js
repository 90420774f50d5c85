// The table: choosing a skill without leaving the page, filling a stat line from stock, and following the turn.
(() => {
  const { add, jobs, unsaved } = Holosheet;
  let pressedNext = false;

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

  // A large party's folds come without their forms. Polls and actions then keep those fetched.
  function fetchForm({ target }) {
    if (!target.open || !target.querySelector("[data-unfold]")) return;
    const { dataset } = document.getElementById("screen");
    add({ method: "GET", url: () => dataset.poll.replace(/seen=[^&]*/, `open=${target.id}&seen=`) });
  }
  document.addEventListener("toggle", fetchForm, true);

  // Only whoever pressed Next is taken to the acting row, once their presses are answered.
  document.addEventListener("submit", ({ submitter }) => {
    if (submitter?.id === "next-turn") pressedNext = true;
  });
  document.addEventListener("holosheet:updated", () => {
    if (!pressedNext || jobs.some((job) => job.method === "POST")) return;
    pressedNext = false;
    document.querySelector("#order [aria-current]")?.scrollIntoView({ block: "nearest" });
  });
})();
