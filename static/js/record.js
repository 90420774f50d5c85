// The attendance grid: a cell is saved in place, and the latest game sessions are in view.
(() => {
  const NEXT = { played: "missed", missed: "none", none: "played" };

  document.addEventListener("submit", (event) => {
    const { target: form, submitter: cell } = event;
    if (form.id !== "attendance" || !cell) return;
    event.preventDefault();
    const data = new FormData(form, cell);
    // Move the cell on at once, so that a second tap does not wait for the first reply.
    const [session, character, mark] = cell.value.split(" ");
    cell.value = `${session} ${character} ${NEXT[mark]}`;
    cell.firstElementChild.className = `mark ${mark}`;
    Holosheet.add({ url: () => form.getAttribute("action"), values: () => data });
  });

  const grid = document.getElementById("attendance-scroll");
  if (grid) grid.scrollLeft = grid.scrollWidth;
})();
