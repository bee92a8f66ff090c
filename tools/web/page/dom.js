// Builds the page from elements and text nodes alone, so that nobody's text is ever read as HTML.

/** @typedef {Record<string, string | number>} Attributes */

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export const html = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children);

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id of an input, a select or a textarea */
export const field = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @param {unknown} problem an Error, a message, or "" for none */
export function showError(problem) {
  const text = problem instanceof Error ? problem.message : `${problem}`;
  byId("error").textContent = text.charAt(0).toUpperCase() + text.slice(1);
  byId("error").hidden = text === "";
}

/** @param {boolean} busy */
export function setBusy(busy) {
  document.querySelector("main")?.setAttribute("aria-busy", `${busy}`);
}
