// When someone else's move shifts the stash's rows, they take no tap for a moment. Otherwise a
// finger that was on its way to the last medpac would take whatever slid into its place.
(() => {
  const MOMENT = 700; // milliseconds
  const root = document.documentElement;
  const layout = () => `${[...document.querySelectorAll("#stash li")].map((row) => `${row.id}@${row.offsetTop}`)}`;
  let before = null;
  let timer = null;

  document.addEventListener("htmx:beforeOnLoad", ({ detail: { xhr } }) => {
    const isPoll = xhr.status === 200 && /[?&]seen=[^&]/.test(xhr.responseURL);
    before = isPoll ? layout() : null;
  });
  document.addEventListener("holosheet:updated", () => {
    const hasShifted = before !== null && layout() !== before;
    before = null;
    if (!hasShifted) return;
    root.dataset.freshStash = "";
    clearTimeout(timer);
    timer = setTimeout(() => delete root.dataset.freshStash, MOMENT);
  });
})();
