// The drawer that shows a roll or an attack.
(() => {
  const { tapOf, isSoonAfter, isOnSpotOf } = Holosheet;
  const drawer = document.getElementById("drawer");
  let moving = null; // the last tap that opened or closed a dialog without sending a form

  function openDrawer() {
    if (!drawer) return;
    drawer.show();
    drawer.scrollTop = 0;
    drawer.focus();
  }

  // By its second tap, something else is under the finger. presses.js guards the buttons of forms.
  const isSecondTap = (event) => moving && isSoonAfter(moving, event) && isOnSpotOf(moving, event);

  function swallow(event) {
    event.preventDefault();
    event.stopPropagation();
  }

  addEventListener("click", (event) => {
    const covered = drawer?.open && matchMedia("(max-width: 899px)").matches;
    if (isSecondTap(event)) {
      swallow(event);
    } else if (covered && !event.target.closest("dialog, #notices, #recovered, #popover")) {
      // On a phone the drawer covers the sheet, and a tap above it only puts it away.
      swallow(event);
      moving = tapOf(event);
      drawer.close();
    } else {
      moving = null; // a tap that follows another one elsewhere is meant
    }
  }, true);

  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[data-drawer]");
    const closer = event.target.closest("[data-close]");
    const scroller = event.target.closest("[data-scroll-to]");
    if (scroller) {
      moving = tapOf(event);
      document.getElementById(scroller.dataset.scrollTo).scrollIntoView();
    } else if (link && drawer) {
      event.preventDefault();
      moving = tapOf(event);
      Holosheet.add({ method: "GET", url: () => link.href, done: (xhr) => xhr?.status === 200 && openDrawer() });
    } else if (closer) {
      if (closer.type === "button") moving = tapOf(event);
      (closer.closest("dialog") ?? drawer)?.close();
    }
  });

  addEventListener("keydown", (event) => {
    if (event.key === "Escape" && !document.querySelector("#real-dice[open], #drawer :popover-open")) drawer?.close();
  });

  // An attack that is open is drawn again with every reply, since the other side may have answered.
  document.addEventListener("htmx:configRequest", ({ detail }) => {
    const shows = document.getElementById("roll")?.dataset.shows;
    if (shows && (drawer?.open ?? true)) detail.headers["X-Drawer"] = shows;
  });

  Object.assign(Holosheet, { openDrawer, closeDrawer: () => drawer?.close() });
})();
