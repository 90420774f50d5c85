// A form's note to the next page makes unsent.js forget its text. The form did not go through,
// so the note is held back until it is sent again.
(() => {
  const note = sessionStorage.getItem("sent-text");
  sessionStorage.removeItem("sent-text");
  if (note) addEventListener("submit", () => sessionStorage.setItem("sent-text", note));
})();
