// Forms and links that lead to another URL of the same view.

import { html } from "../dom.js";
import { go, linkWith } from "../links.js";
import { count, tagName } from "../wording.js";

/**
 * @param {string} button
 * @param {() => string} link Where the form leads, as it is filled in.
 * @param {Child[]} children
 */
export function form(button, link, ...children) {
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    go(link());
  };
  return html("form", { class: "controls", onsubmit }, children,
    html("button", { class: "primary", id: "submit" }, button));
}

/**
 * @param {Attributes} attributes
 * @param {string[][]} options Values and their names.
 * @param {string} chosen
 */
export function select(attributes, options, chosen) {
  return html("select", attributes, options.map(([value, name = value]) =>
    html("option", { value, selected: value === chosen }, name)));
}

/**
 * @param {string} name
 * @param {Child} control
 */
export const labelled = (name, control) => html("label", {}, html("span", {}, name), control);

/**
 * Links that set one parameter, and go back to the first page.
 * @param {string} label
 * @param {string} parameter
 * @param {string[][]} options Values and their names.
 * @param {string} chosen
 */
export function choices(label, parameter, options, chosen) {
  return html("div", { class: "choices", role: "group", "aria-label": label },
    html("span", {}, label),
    options.map(([value, name], place) => html("a", {
      id: `${parameter}-${place}`,
      href: linkWith({ [parameter]: value, offset: null }),
      "aria-current": value === chosen && "true",
    }, name)));
}

/**
 * @param {string} label
 * @param {string} current
 * @param {string[][]} views Their names in a URL, and for the reader.
 * @param {(view: string) => string} linkOf
 */
export function tabs(label, current, views, linkOf) {
  return html("nav", { class: "tabs", "aria-label": label }, views.map(([view, name]) =>
    html("a", { href: linkOf(view), "aria-current": view === current && "page" }, name)));
}

/** @param {Visit} visit */
export function tagChoices({ corpus: { tags }, parameters }) {
  const options = [["", "all"], ...tags.map((pos) => [pos, `${tagName(pos)}s`])];
  return tags.length > 1 && choices("Show", "pos", options, parameters.get("pos") || "");
}

/**
 * Any number of short texts. Empty ones are left out.
 * @param {string} legend
 * @param {string} item What one of them is called.
 * @param {string[]} texts
 * @param {{placeholder: string, offered?: string[], most?: number}} options
 */
export function listEditor(legend, item, texts, { placeholder, offered = [], most = 16 }) {
  const list = html("datalist", { id: `offered-${item}` },
    offered.map((value) => html("option", { value })));
  /** @param {string} value */
  const inputOf = (value) =>
    html("input", { "aria-label": item, value, placeholder, list: list.id, size: 14 });
  const inputs = (texts.length > 0 ? texts : [""]).map(inputOf);
  const add = html("button", { type: "button", "aria-label": `and another ${item}` }, "and");
  add.hidden = inputs.length >= most;
  add.addEventListener("click", () => {
    const input = inputOf("");
    add.hidden = inputs.push(input) >= most;
    add.before(input);
    input.focus();
  });
  return {
    element: html("fieldset", {}, html("legend", {}, legend), inputs, add, list),
    read: () => inputs.map((input) => input.value.trim()).filter(Boolean),
  };
}

/**
 * Links to the first, previous, next and last pages, and a box for any other.
 * @param {number} offset
 * @param {number} size Of a page.
 * @param {number} total Of all pages.
 */
export function pager(offset, size, total) {
  if (offset === 0 && total <= size) return null;
  const pages = Math.ceil(total / size);
  /** @param {number} to */
  const linkFor = (to) => linkWith({ offset: Math.max(0, to) });
  /** @type {(rel: string, name: string, to: number, isOpen: boolean) => Child} */
  const step = (rel, name, to, isOpen) =>
    (isOpen ? html("a", { rel, href: linkFor(to) }, name) : html("span", {}, name));
  const page = html("input",
    { type: "number", min: 1, max: pages, value: Math.ceil(offset / size) + 1, required: true });
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    go(linkFor((Number(page.value) - 1) * size));
  };
  return html("form", { class: "pager", "aria-label": "Pages", onsubmit },
    step("first", "First", 0, offset > 0),
    step("prev", "← Previous", offset - size, offset > 0),
    html("label", {}, "Page ", page, ` of ${count(pages)}`),
    step("next", "Next →", offset + size, offset + size < total),
    step("last", "Last", (pages - 1) * size, offset + size < total));
}

/**
 * A link to the same list made longer, if it may have been cut.
 * @param {number} shown
 * @param {number} top
 * @param {number} most
 */
export function moreLink(shown, top, most) {
  const href = linkWith({ top: Math.min(most, 4 * top) });
  return shown >= top && top < most && html("a", { id: "more", href }, "More");
}
