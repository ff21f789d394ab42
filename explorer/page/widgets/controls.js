// Forms and links that lead to another URL of the same view.

import { html } from "../dom.js";
import { go, linkWith } from "../links.js";
import { tagName } from "../wording.js";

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

/** @param {Visit} visit */
export function tagChoices({ corpus, parameters }) {
  const tags = [...new Set(corpus.suggestions.map((word) => word.pos))].filter(Boolean);
  const options = [["", "all"], ...tags.map((pos) => [pos, `${tagName(pos)}s`])];
  return tags.length > 1 && choices("Show", "pos", options, parameters.get("pos") || "");
}

/**
 * @param {number} offset
 * @param {number} size Of a page.
 * @param {boolean} hasMore
 */
export function pager(offset, size, hasMore) {
  const before = linkWith({ offset: Math.max(0, offset - size) });
  return (offset > 0 || hasMore) && html("p", { class: "pager" },
    offset > 0 && html("a", { href: before, rel: "prev" }, "← Previous"),
    hasMore && html("a", { href: linkWith({ offset: offset + size }), rel: "next" }, "Next →"));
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
