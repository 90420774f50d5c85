// A finger on its way to the last medpac must not take whatever slides into its place.
Holosheet.holdTaps("freshStash", () => `${[...document.querySelectorAll("#stash li")].map((row) => `${row.id}@${row.offsetTop}`)}`);
