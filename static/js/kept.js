// What this browser keeps for the person who is signed in, so that it outlives the tab.
// Storage may be full or switched off, and then nothing is kept and the page works as before.
(() => {
  const { owner, formerOwner } = document.documentElement.dataset;
  const owners = [owner, formerOwner].filter(Boolean); // a guest's things follow them to an account

  function attempt(work, otherwise = null) {
    try {
      return work();
    } catch {
      return otherwise;
    }
  }

  function shelf(kind) {
    const keysOf = (name) => owners.map((one) => `${kind}:${one}:${name}`);
    return {
      put: (name, value) => Boolean(owner) && attempt(() => {
        localStorage.setItem(keysOf(name)[0], JSON.stringify(value));
        return true;
      }, false),
      get: (name) => attempt(() => JSON.parse(keysOf(name).map((key) => localStorage.getItem(key)).find(Boolean) ?? "null")),
      remove: (name) => attempt(() => keysOf(name).forEach((key) => localStorage.removeItem(key))),
      names: () => attempt(() => keysOf("").flatMap((start) =>
        Object.keys(localStorage).filter((key) => key.startsWith(start)).map((key) => key.slice(start.length)),
      ).sort(), []),
    };
  }

  // A note for the next page that this tab opens.
  const passOn = (name, value) => attempt(() => sessionStorage.setItem(name, JSON.stringify(value)));
  const passedOn = (name) => attempt(() => {
    const value = JSON.parse(sessionStorage.getItem(name));
    sessionStorage.removeItem(name);
    return value;
  });

  window.Holosheet = {
    owner,
    shelf,
    passOn,
    passedOn,
    freshKey: () => crypto.getRandomValues(new Uint32Array(4)).join("-"),
    cameBack: performance.getEntriesByType("navigation")[0]?.type === "back_forward",
    // Signing in from another tab changes the token, so it is read when it is needed.
    csrfToken: () => document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1],
  };
})();
