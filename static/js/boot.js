// Runs before the first paint, so that controls which need scripts never flash.
document.documentElement.classList.add("js");
