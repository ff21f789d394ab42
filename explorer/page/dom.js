// Makes elements. A string always becomes text, so nothing from a corpus is ever read as markup.

/**
 * @param {Child} child
 * @returns {(Node | string)[]}
 */
function flatten(child) {
  if (Array.isArray(child)) return child.flatMap(flatten);
  return child === null || child === false ? [] : [child];
}

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes "onclick" and the like are listeners; null and false are left out.
 * @param {Child} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== null && value !== false) element.setAttribute(name, String(value));
  }
  element.append(...flatten(children));
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @param {Element} element
 * @param {Child[]} children
 */
export function refill(element, ...children) {
  element.replaceChildren(...flatten(children));
}

/**
 * @param {Child[]} items
 * @param {string} separator
 * @returns {Child[]}
 */
export function joined(items, separator) {
  return items.map((item, place) => (place === 0 ? item : [separator, item]));
}
