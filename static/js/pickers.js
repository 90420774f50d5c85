// One list of choices that serves many places, such as the skills for a pyramid. The list never
// changes, so a save need not send it again. A place's `data-takes` has a 1 for each choice that
// it takes. A choice is sent as `place:choice`, as the form sends it without scripts.
(() => {
  let opened = "";

  function fit() {
    const place = opened && document.getElementById(opened);
    const board = place && place.closest("[data-picker]");
    if (!board) return;
    const picker = document.getElementById(board.dataset.picker);
    const marks = board.dataset.marks.split(",");
    place.popoverTargetElement = picker;
    picker.querySelector(".label").textContent = place.dataset.prompt;
    picker.querySelectorAll("button[name]").forEach((button, n) => {
      button.hidden = place.dataset.takes[n] !== "1";
      button.value = `${place.dataset.place}:${button.value.split(":").at(-1)}`;
      button.querySelector("b")?.replaceChildren(marks[n]);
    });
  }

  document.addEventListener("click", ({ target }) => {
    opened = target.closest("[data-place]")?.id ?? opened;
    fit();
  });
  // An earlier save may redraw the places while the list is open.
  document.addEventListener("htmx:afterSwap", fit);
})();
