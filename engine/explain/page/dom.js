// What every part of the two pages needs of the document.

/** @type {(id: string) => HTMLElement} */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {(value: number, low: number, high: number) => number} */
const clamp = (value, low, high) => Math.max(low, Math.min(value, high));

/** @type {(name: string) => string} */
const colour = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);

/** @type {(tag: string, text?: string, className?: string) => HTMLElement} */
function element(tag, text = "", className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

/** @type {(text: string, onclick: () => unknown) => HTMLButtonElement} */
function button(text, onclick) {
  return Object.assign(document.createElement("button"), { type: "button", textContent: text, onclick });
}

/**
 * Text that is set again unchanged would be read out again.
 * @type {(target: Element, text: string) => void}
 */
function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/** @type {(items: Iterable<Element>, lit: number) => void} */
function light(items, lit) {
  [...items].forEach((item, index) =>
    index === lit ? item.setAttribute("aria-current", "step") : item.removeAttribute("aria-current"),
  );
}

