// Whatever a poll has just brought or moved under the finger takes no tap for a moment.
// `holdTaps(name, look)` sets the data attribute `name` on <html> when a poll changes what `look` returns.
(() => {
  const MOMENT = 700; // milliseconds
  const root = document.documentElement;

  Holosheet.holdTaps = (name, look) => {
    let before = null;
    let timer = null;
    document.addEventListener("htmx:beforeOnLoad", ({ detail: { xhr } }) => {
      const isPoll = xhr.status === 200 && /[?&]seen=[^&]/.test(xhr.responseURL);
      before = isPoll ? look() : null;
    });
    document.addEventListener("holosheet:updated", () => {
      const hasChanged = before !== null && look() !== before;
      before = null;
      if (!hasChanged) return;
      root.dataset[name] = "";
      clearTimeout(timer);
      timer = setTimeout(() => delete root.dataset[name], MOMENT);
    });
  };
})();
