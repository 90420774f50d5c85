// A long drop-down holds only its first options. Its button searches the rest on the server, and
// puts the one that is picked into it. See characters/presenters/long_lists.py.
Holosheet.putOption = (select, value, text) => {
  if (![...select.options].some((option) => option.value === value)) select.add(new Option(text, value), 1);
  select.value = value;
};

(() => {
  const dialog = document.getElementById("list-search");
  if (!dialog) return;
  const box = dialog.querySelector("input");
  const tally = dialog.querySelector("[role=status]");
  const found = dialog.querySelector("ul");
  const more = dialog.querySelector("[value=more]");
  let holder = null;
  let page = 1;
  let timer = null;
  let asking = null;

  const selectOf = (wrapper) => wrapper.querySelector("select");

  // A list that many drop-downs repeat is sent once.
  function copyInto(wrapper) {
    const select = selectOf(wrapper);
    const original = document.querySelector(`template[data-options="${CSS.escape(wrapper.dataset.list)}"]`);
    const options = original.content.cloneNode(true);
    const chosen = select.value;
    const listed = new Set([...options.querySelectorAll("option")].map((option) => option.value));
    const others = [...select.options].filter((option) => !option.disabled && !listed.has(option.value));
    select.replaceChildren(...others, options);
    for (const option of select.options) option.defaultSelected = option.value === chosen;
  }
  for (const root of [document, ...[...document.querySelectorAll(".rows template")].map((one) => one.content)]) {
    root.querySelectorAll("[data-copied]").forEach(copyInto);
  }

  function line(option) {
    const button = Object.assign(document.createElement("button"), { type: "button", option });
    button.append(option.text);
    if (option.value === selectOf(holder).value) button.ariaCurrent = "true";
    const group = option.closest("optgroup")?.label;
    if (group) button.append(Object.assign(document.createElement("span"), { className: "hint", textContent: group }));
    const item = document.createElement("li");
    item.append(button);
    return item;
  }

  async function answerTo(wanted, signal) {
    const { list, source } = holder.dataset;
    const url = new URL(source ?? location.href, location.href);
    url.searchParams.set(`find.${list}`, box.value);
    url.searchParams.set(`page.${list}`, wanted);
    const reply = await fetch(url, { signal });
    const answer = new DOMParser().parseFromString(await reply.text(), "text/html");
    return answer.querySelector(`.long-select[data-list="${CSS.escape(list)}"]`);
  }

  async function search(wanted) {
    clearTimeout(timer);
    asking?.abort();
    asking = new AbortController();
    const { signal } = asking;
    const answer = await answerTo(wanted, signal).catch(() => null);
    if (signal.aborted) return;
    if (wanted === 1) found.replaceChildren();
    if (!answer) {
      tally.textContent = "The list could not be loaded. Check your connection, or reload the page.";
      return;
    }
    const options = [...selectOf(answer).options].filter((option) => !option.disabled);
    const lines = options.slice(options.length - answer.dataset.shown).map(line);
    const matches = Number(answer.dataset.matches);
    page = wanted;
    found.append(...lines);
    if (wanted > 1) lines[0]?.firstChild.focus();
    more.hidden = found.children.length >= matches;
    const count = matches ? `Showing ${found.children.length} of ${matches.toLocaleString("en")}.` : `Nothing matches “${box.value}”.`;
    tally.textContent = selectOf(holder).value ? `${count} Chosen: ${selectOf(holder).selectedOptions[0].text}.` : count;
  }

  function open(wrapper) {
    const select = selectOf(wrapper);
    const label = select.labels[0];
    holder = wrapper;
    dialog.querySelector("h2").textContent = select.ariaLabel ?? (label?.querySelector("span, b") ?? label)?.textContent ?? "Choose";
    box.value = "";
    found.replaceChildren();
    more.hidden = true;
    tally.textContent = "Loading…";
    dialog.showModal();
    search(1);
  }

  function pick(option) {
    const select = selectOf(holder);
    dialog.close();
    Holosheet.putOption(select, option.value, option.text);
    select.focus();
    for (const type of ["input", "change"]) select.dispatchEvent(new Event(type, { bubbles: true }));
  }

  document.addEventListener("click", ({ target }) => {
    const button = target.closest("button");
    if (button?.matches(".long-select > button")) open(button.parentElement);
    else if (!dialog.contains(button)) return;
    else if (button.option) pick(button.option);
    else if (button === more) search(page + 1);
    else dialog.close();
  });
  box.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(() => search(1), 200);
  });
  dialog.addEventListener("keydown", async (event) => {
    const stops = () => [box, ...found.querySelectorAll("button")];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      event.preventDefault();
      stops()[stops().indexOf(event.target) + step]?.focus();
    } else if (event.key === "Enter" && event.target === box) {
      event.preventDefault();
      await search(1);
      stops()[1]?.focus();
    }
  });
})();
