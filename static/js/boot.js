// Runs before the first paint, so that controls which need scripts never flash.
document.documentElement.classList.add("js");

// The server writes dates and times in the zone that this cookie names.
(() => {
  const page = document.documentElement.dataset;
  const cookie = `zone=${Intl.DateTimeFormat().resolvedOptions().timeZone}`;
  const isSet = () => document.cookie.split("; ").includes(cookie);
  if (isSet()) return;
  document.cookie = `${cookie}; path=/; max-age=31536000; samesite=lax`;
  const drawnElsewhere = Number(page.utcOffset) !== -new Date().getTimezoneOffset() * 60;
  if (isSet() && drawnElsewhere && page.owner && "fetched" in page) location.reload();
})();
