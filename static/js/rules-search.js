// The search of the rules in force, opened by `/` or from the top bar.
(() => {
  const PAUSE = 150;
  const link = document.getElementById("open-rules-search");
  const dialog = document.getElementById("rules-search");
  const input = dialog.querySelector("input");
  const found = dialog.querySelector(".found");
  let timer = null;
  let asking = null;

  async function search() {
    asking?.abort();
    const { signal } = (asking = new AbortController());
    try {
      const url = `${link.href}?${new URLSearchParams({ q: input.value })}`;
      const reply = await fetch(url, { signal, headers: { "HX-Request": "true" } });
      if (!reply.ok) throw new Error(reply.statusText);
      found.innerHTML = await reply.text();
    } catch {
      if (signal.aborted) return;
      const textContent = "The search could not be answered. Check your connection, or reload.";
      found.replaceChildren(Object.assign(document.createElement("p"), { className: "rule-tally", textContent }));
    }
    found.scrollTop = 0;
    dialog.querySelector("[aria-live]").textContent = found.querySelector(".rule-tally").textContent;
  }

  function open(event) {
    event.preventDefault();
    if (!dialog.open) dialog.showModal();
    input.focus();
    input.select();
    search();
  }

  for (const opener of [link, ...document.querySelectorAll("[data-search-rules]")]) opener.addEventListener("click", open);
  addEventListener("keydown", (event) => {
    const typing = event.target.matches?.("textarea, select, input:not([type=checkbox], [type=radio])");
    if (event.key === "/" && !typing && !event.ctrlKey && !event.metaKey) open(event);
    // In a search field the first Escape would only clear the text.
    if (event.key === "Escape" && dialog.open) {
      event.preventDefault();
      dialog.close();
    }
  });
  input.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(search, PAUSE);
  });
  dialog.addEventListener("click", ({ target }) => {
    if (target === dialog || target.closest("button")) dialog.close();
  });
})();
