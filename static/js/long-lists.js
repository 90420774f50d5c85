// Searching and paging a live page's long lists. The address holds the search and the page, so
// they outlast a reload and Back, and the server reads them from it with every request.
(() => {
  const { add, unsaved, say } = Holosheet;
  const NOT_LOADED = "The list could not be loaded. Check your connection, and try again.";
  const MOST_KEPT = 20;
  const bench = document.querySelector("form[data-live]");
  const polled = () => document.querySelector("#sheet[data-poll], [data-poll][data-lists]");
  if (!bench && !polled()) return;
  let timer = null;

  function changeAddress(change) {
    const url = new URL(location.href);
    change(url.searchParams);
    history.replaceState(history.state, "", url);
  }

  // Rows with text that is not saved stay on the page, whatever is searched for.
  function keysOfUnsaved() {
    const boxes = [...unsaved].filter((one) => one.isConnected && one.matches("[type=text], textarea") && one.value);
    return boxes.flatMap((box) => box.name.split(":").slice(1));
  }

  // The address changes only when the request's turn comes, so that earlier saves are answered
  // with the rows that are still on the page.
  function load(change, then) {
    let before = null;
    document.dispatchEvent(new Event("holosheet:leaving"));
    add({
      method: "GET",
      url: () => {
        before = location.href;
        changeAddress((query) => {
          query.delete("keep");
          for (const key of keysOfUnsaved()) query.append("keep", key);
          change(query);
        });
        return bench ? bench.getAttribute("action") : polled().dataset.poll.replace(/seen=[^&]*/, "seen=");
      },
      values: () => (bench ? { revision: bench.elements.revision.value } : {}),
      done: (xhr) => {
        if (xhr?.status === 200) return then?.();
        history.replaceState(history.state, "", before);
        if (xhr?.status !== 409) say(NOT_LOADED);
      },
    });
  }

  function find(box) {
    clearTimeout(timer);
    const list = box.dataset.find;
    load((query) => {
      query.delete(`page.${list}`);
      if (box.value.trim()) query.set(`find.${list}`, box.value);
      else query.delete(`find.${list}`);
    });
  }

  document.addEventListener("input", ({ target }) => {
    if (!target.matches("[data-find]")) return;
    clearTimeout(timer);
    timer = setTimeout(() => find(target), 200);
  });
  document.addEventListener("change", ({ target }) => {
    const list = target.dataset.show;
    if (!list) return;
    load((query) => {
      query.delete(`page.${list}`);
      query.set(`show.${list}`, target.value);
    }, () => unsaved.delete(target));
  });
  document.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !event.target.matches("[data-find]")) return;
    event.preventDefault();
    find(event.target);
  });

  document.addEventListener("click", (event) => {
    const link = event.target.closest(".list-pager a");
    if (!link || event.metaKey || event.ctrlKey) return;
    event.preventDefault();
    const { list, tally } = link.closest(".list-pager").dataset;
    const { page } = link.dataset;
    load(
      (query) => query.set(`page.${list}`, page),
      () => {
        const top = document.getElementById(tally);
        top?.parentElement.scrollIntoView({ block: "start" });
        top?.focus({ preventScroll: true });
      },
    );
  });

  // A link that stands for some words in a list's search box.
  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[data-finds]");
    const box = link && document.querySelector(`[data-find="${link.dataset.finds}"]`);
    if (!box || event.metaKey || event.ctrlKey) return;
    event.preventDefault();
    box.value = link.dataset.words;
    unsaved.add(box);
    find(box);
  });

  // A link that opens or closes a part of the page. Its address has all that is then asked for.
  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[data-opens]");
    if (!link || event.metaKey || event.ctrlKey) return;
    event.preventDefault();
    const { search, hash } = link;
    load(
      (query) => {
        for (const name of new Set(query.keys())) query.delete(name);
        for (const [name, value] of new URLSearchParams(search)) query.append(name, value);
      },
      () => document.getElementById(hash.slice(1))?.scrollIntoView({ block: "nearest" }),
    );
  });

  // The row of gear that was last tapped stays under the finger, whatever grows or closes above it.
  let tapped = null;
  let wasAt = null;
  const topOfTapped = () => document.getElementById(tapped)?.getBoundingClientRect().top ?? null;
  document.addEventListener("click", ({ target }) => {
    tapped = target.closest(".gear-row, .row:has(.gear-more)")?.id;
  });
  document.addEventListener("input", ({ target }) => {
    if (target.matches("[data-find]")) tapped = null;
  });
  document.addEventListener("htmx:beforeOnLoad", () => {
    wasAt = topOfTapped();
  });
  document.addEventListener("htmx:afterOnLoad", () => {
    const isAt = topOfTapped();
    if (isAt !== null && wasAt !== null && wasAt > 0 && wasAt < innerHeight) scrollBy(0, isAt - wasAt);
  });

  // What a save gave up stays in view until the list is next searched or paged.
  document.addEventListener("htmx:beforeOnLoad", ({ detail: { xhr } }) => {
    const released = new URLSearchParams(xhr.getResponseHeader("X-Keep") ?? "").getAll("keep");
    if (!released.length) return;
    changeAddress((query) => {
      const kept = new Set([...query.getAll("keep"), ...released]);
      query.delete("keep");
      for (const key of [...kept].slice(-MOST_KEPT)) query.append("keep", key);
    });
  });
})();
