// Play actions: each press is queued with a key of its own, so a retry never counts twice.
(() => {
  const { add, unsaved, freshKey } = Holosheet;
  const drawer = document.getElementById("drawer");
  const prompt = document.getElementById("real-dice");
  const toggles = document.querySelectorAll("[data-switch]");
  const isOn = (name) => localStorage.getItem(name) === "true" && document.querySelector(`[data-switch=${name}]`);

  for (const toggle of toggles) {
    toggle.ariaPressed = localStorage.getItem(toggle.dataset.switch) === "true";
    toggle.addEventListener("click", () => {
      toggle.ariaPressed = toggle.ariaPressed !== "true";
      localStorage.setItem(toggle.dataset.switch, toggle.ariaPressed);
    });
  }

  function send(form, data, typedDice) {
    const values = new Map([...form.elements].map((one) => [one, `${one.value}${one.checked}`]));
    data.set("key", freshKey());
    if (isOn("secret-rolls")) data.set("gm_only", "1");
    add({
      url: () => form.getAttribute("action"),
      values: () => data,
      accepted() {
        for (const [control, value] of values) {
          if (value === `${control.value}${control.checked}`) unsaved.delete(control);
        }
        document.getElementById("notices").replaceChildren();
      },
      done(xhr) {
        if (xhr?.status === 200) {
          if (xhr.getResponseHeader("X-Rolled")) openDrawer();
          else if (xhr.getResponseHeader("X-Undone")) drawer?.close();
        } else if (typedDice) {
          askForDice(form, data, document.querySelector("#notices p")?.textContent);
        } else if (form.matches("[data-auto]")) {
          form.reset();
          for (const control of values.keys()) unsaved.delete(control);
        }
      },
    });
  }

  function askForDice(form, data, error) {
    const input = prompt.querySelector("input");
    input.value = error ? data.get("real") : "";
    prompt.querySelector(".error").textContent = error ?? "";
    prompt.returnValue = "";
    prompt.onclose = () => {
      if (prompt.returnValue !== "roll") return;
      data.set("real", input.value);
      send(form, data, true);
    };
    prompt.showModal();
  }

  function openDrawer() {
    if (!drawer) return;
    drawer.show();
    drawer.scrollTop = 0;
    drawer.focus();
  }

  document.addEventListener("submit", (event) => {
    const { target: form, submitter } = event;
    if (!form.matches("[data-act]")) return;
    event.preventDefault();
    const data = new FormData(form, submitter);
    const rolls = form.matches("[data-roll]") || submitter?.matches("[data-roll]");
    if (rolls && isOn("real-dice") && !data.get("real")) askForDice(form, data);
    else send(form, data);
  });

  document.addEventListener("change", ({ target }) => {
    if (target.form?.matches("[data-auto]")) target.form.requestSubmit();
  });

  // A stepper in an `auto` action changes its number box, so quick presses all count.
  document.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-auto] [data-step]");
    const input = button?.parentElement.querySelector("input[type=number]");
    if (!input) return;
    input.value = Math.max(+input.min, Math.min(+input.value + +button.dataset.step, +input.max));
    unsaved.add(input);
    input.form.requestSubmit();
  });

  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[data-drawer]");
    if (link && drawer) {
      event.preventDefault();
      add({ method: "GET", url: () => link.href, done: openDrawer });
    } else if (event.target.closest("[data-close]")) {
      (event.target.closest("dialog") ?? drawer)?.close();
    }
  });
  // On a phone the drawer covers the sheet, and a tap above it only puts it away.
  addEventListener("click", (event) => {
    const covered = drawer?.open && matchMedia("(max-width: 899px)").matches;
    if (covered && !event.target.closest("dialog, #notices, #popover")) {
      event.preventDefault();
      event.stopPropagation();
      drawer.close();
    }
  }, true);
  addEventListener("keydown", (event) => {
    if (event.key === "Escape" && !prompt?.open) drawer?.close();
  });
})();
