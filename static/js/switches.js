// The Real dice and GM only switches. A roll does what its own tab shows, and every tab of
// one person follows the latest change. Without storage, each tab keeps to itself.
(() => {
  const kept = Holosheet.shelf("switch");
  const toggles = document.querySelectorAll("[data-switch]");
  const seen = new Map(); // switch name → what storage last held

  // Earlier versions kept one setting for the whole browser.
  function wasLeftOn(name) {
    try {
      return localStorage.getItem(name) === "true";
    } catch {
      return false;
    }
  }

  // Only a change is followed, so that storage which is full or cleared turns nothing off.
  function follow(toggle) {
    const name = toggle.dataset.switch;
    const on = kept.get(name);
    if (on !== null && on !== seen.get(name)) toggle.ariaPressed = on;
    seen.set(name, on);
  }

  for (const toggle of toggles) {
    toggle.ariaPressed = wasLeftOn(toggle.dataset.switch);
    follow(toggle);
    toggle.addEventListener("click", () => {
      const on = toggle.ariaPressed !== "true";
      toggle.ariaPressed = on;
      kept.put(toggle.dataset.switch, on);
      seen.set(toggle.dataset.switch, kept.get(toggle.dataset.switch));
    });
  }
  addEventListener("storage", () => toggles.forEach(follow));
  document.addEventListener("holosheet:returned", () => toggles.forEach(follow));

  // A change that this tab has yet to hear of may turn a switch on for this roll, but never off.
  Holosheet.isOn = (name) => {
    const toggle = document.querySelector(`[data-switch=${name}]`);
    if (toggle && kept.get(name)) follow(toggle);
    return toggle?.ariaPressed === "true";
  };
})();
