// Small things on every page: the working popover, menus, the theme, copying and notices.
(() => {
  const popover = document.getElementById("popover");

  function showWorking(link) {
    const box = link.getBoundingClientRect();
    popover.showPopover();
    const { offsetWidth: width, offsetHeight: height } = popover;
    const left = Math.min(box.left + box.width / 2 - width / 2, innerWidth - width - 8);
    const fitsBelow = box.bottom + height + 16 < innerHeight || box.top < height + 16;
    popover.style.left = `${Math.max(8, left) + scrollX}px`;
    popover.style.top = `${(fitsBelow ? box.bottom + 8 : box.top - height - 8) + scrollY}px`;
    popover.querySelector("button")?.focus({ preventScroll: true });
  }

  function switchTheme() {
    const root = document.documentElement;
    const light = matchMedia("(prefers-color-scheme: light)").matches;
    const now = root.dataset.theme || (light ? "light" : "dark");
    root.dataset.theme = now === "dark" ? "light" : "dark";
    document.cookie = `theme=${root.dataset.theme}; path=/; max-age=31536000; samesite=lax`;
  }

  async function copy(button) {
    const source = document.getElementById(button.dataset.copy);
    const text = source.value ?? source.textContent;
    if (navigator.clipboard) {
      await navigator.clipboard.writeText(text);
    } else {
      // The clipboard API is missing over plain HTTP, which is how phones reach a GM's laptop.
      const scratch = Object.assign(document.createElement("textarea"), { value: text });
      button.after(scratch);
      scratch.select();
      document.execCommand("copy");
      scratch.remove();
    }
    Holosheet.show("saved", "Copied");
  }

  document.addEventListener("click", (event) => {
    const near = (selector) => event.target.closest(selector);
    for (const menu of document.querySelectorAll(".menu[open]")) {
      if (!menu.contains(event.target)) menu.open = false;
    }
    const link = near("a.why");
    if (link) {
      event.preventDefault();
      document.dispatchEvent(new Event("holosheet:leaving"));
      const done = (xhr) => xhr?.status === 200 && showWorking(link);
      Holosheet.add({ method: "GET", url: () => link.href, done });
    }
    if (near("[data-theme-switch]")) switchTheme();
    if (near("[data-copy]")) copy(near("[data-copy]"));
    if (near("[data-dismiss]")) near(".notice").remove();
  });

  document.addEventListener("submit", (event) => {
    const question = event.submitter?.dataset.confirm;
    if (question && !confirm(question)) {
      event.preventDefault();
      event.stopPropagation();
    }
  }, true);
  document.addEventListener("change", ({ target }) => {
    if (target.matches("[data-submit]")) target.form.requestSubmit();
  });
  addEventListener("keydown", (event) => {
    if (event.key === "Escape") document.querySelector(".menu[open]")?.removeAttribute("open");
  });
  setTimeout(() => document.querySelectorAll(".notice.success").forEach((one) => one.remove()), 5000);
  // Back shows a page again with the news of its day, which may no longer be true.
  addEventListener("pageshow", ({ persisted }) => {
    if (persisted || Holosheet.cameBack) document.querySelectorAll("#notices .success").forEach((one) => one.remove());
  });
  document.querySelector(".tabs [aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });
})();
