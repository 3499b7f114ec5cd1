// Small helps for the document. People's words go in only as text.

const TOAST_MS = 6000;
let toastTimer = 0;

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
export function find(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`the page has no #${id}`);
  return element;
}

/** @param {string} id @returns {HTMLElement} */
export const any = (id) => find(id, HTMLElement);
/** @param {string} id @returns {HTMLInputElement} */
export const input = (id) => find(id, HTMLInputElement);
/** @param {string} id @returns {HTMLSelectElement} */
export const select = (id) => find(id, HTMLSelectElement);

/** @param {string} tag @param {string} className @param {...(Node|string)} children @returns {HTMLElement} */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/**
 * A list that is as it was is left alone, as it may be open.
 * @param {string} id
 * @param {[string, string][]} options Values and words.
 */
export function offer(id, options) {
  const list = select(id);
  if (list.dataset.offered === JSON.stringify(options)) return;
  list.dataset.offered = JSON.stringify(options);
  list.replaceChildren(...options.map(([value, words]) => new Option(words, value)));
}

/** @param {unknown} why */
export function complain(why) {
  const [toast, words] = [any("toast"), why instanceof Error ? why.message : String(why)];
  toast.textContent = words.charAt(0).toUpperCase() + words.slice(1);
  toast.hidden = false;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (toast.hidden = true), TOAST_MS);
}
