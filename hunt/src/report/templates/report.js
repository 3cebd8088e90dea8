// Search, order and copy buttons. Without this script, the page still shows everything.

const form = /** @type {HTMLFormElement} */ (document.getElementById("filters"));
const search = /** @type {HTMLInputElement} */ (document.getElementById("search"));
const ranked = /** @type {HTMLElement} */ (document.getElementById("ranked"));
const shown = /** @type {HTMLElement} */ (document.getElementById("shown"));
const copied = /** @type {HTMLElement} */ (document.getElementById("copied"));
const handlers = [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".handler"))];
const findings = [.../** @type {NodeListOf<HTMLDetailsElement>} */ (document.querySelectorAll(".finding"))]
  .map((element) => ({ element, handler: /** @type {HTMLElement} */ (element.parentElement), text: "" }))
  .sort((a, b) => Number(a.element.dataset.rank) - Number(b.element.dataset.rank));

/** Shows the findings that the form asks for, in the order that it asks for. */
function arrange() {
  const { text, order, ...wanted } = Object.fromEntries(new FormData(form));
  const words = String(text).toLowerCase().split(/\s+/).filter(Boolean);
  const filled = new Set();
  let count = 0;
  for (const finding of findings) {
    const { element, handler } = finding;
    if (words.length > 0) {
      finding.text ||= `${element.id} ${element.textContent}`.toLowerCase();
    }
    const isChosen = Object.entries(wanted).every(([key, value]) => !value || element.dataset[key] === value);
    element.hidden = !isChosen || !words.every((word) => finding.text.includes(word));
    const parent = order === "rank" ? ranked : handler;
    if (element.parentElement !== parent) {
      parent.append(element);
    }
    if (!element.hidden) {
      filled.add(parent);
      count += 1;
    }
  }
  for (const handler of handlers) {
    handler.hidden = !filled.has(handler);
  }
  shown.textContent = `${count} of ${findings.length}`;
}

/**
 * Opens the finding that a link names, even if a filter hides it.
 * @param {string} hash
 */
function reveal(hash) {
  const element = findings.find((it) => `#${it.element.id}` === hash)?.element;
  if (!element) {
    return;
  }
  if (element.hidden) {
    form.reset();
    arrange();
  }
  element.open = true;
  element.scrollIntoView();
  element.querySelector("summary")?.focus();
}

/** @param {HTMLElement} button */
async function copy(button) {
  const { copies } = button.dataset;
  const source = /** @type {HTMLElement} */ (button.closest(".finding")?.querySelector(`[data-text="${copies}"]`));
  try {
    await navigator.clipboard.writeText(source.textContent ?? "");
    copied.textContent = `Copied the ${copies}.`;
  } catch {
    // A page that is not served securely has no clipboard.
    source.hidden = false;
    getSelection()?.selectAllChildren(source);
    copied.textContent = `The ${copies} is selected: copy it with your keyboard.`;
  }
  setTimeout(() => copied.replaceChildren(), 4000);
}

form.addEventListener("input", arrange);
form.addEventListener("submit", (event) => event.preventDefault());
addEventListener("hashchange", () => reveal(location.hash));
addEventListener("click", ({ target }) => {
  const element = /** @type {HTMLElement} */ (target);
  if (element.dataset.copies) {
    copy(element);
  } else if (element instanceof HTMLAnchorElement && element.hash === location.hash) {
    reveal(element.hash);
  }
});
addEventListener("keydown", (event) => {
  if (event.key === "/" && !event.ctrlKey && !event.metaKey && event.target !== search) {
    event.preventDefault();
    search.focus();
  }
});
form.hidden = findings.length === 0;
arrange();
// Until the page has loaded, the browser's own jump to the link would take the focus away again.
addEventListener("pageshow", () => requestAnimationFrame(() => reveal(location.hash)));
