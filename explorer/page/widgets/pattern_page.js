// What all the views of one pattern have at their top.

import { call } from "../api.js";
import { html } from "../dom.js";
import { corpusText } from "../language.js";
import { dividingFields } from "../fields.js";
import { linkTo, linkWith } from "../links.js";
import { counted, shown, splitToken, tagName, within } from "../wording.js";
import { conditionEditor } from "./conditions.js";
import { form, tabs } from "./controls.js";
import { failureWithSpellings } from "./messages.js";
import { PATTERN_VIEWS, editPattern } from "./search.js";
import { heading, linesLink } from "./text.js";

/**
 * A pattern as a reader sees it: a word in its usual case, and anything else as it was typed.
 * @param {string} pattern
 * @param {AbortSignal} signal
 */
export async function nameOf(pattern, signal) {
  const { lemma, pos } = splitToken(pattern);
  const { words } = await call("complete", { text: lemma }, { signal })
    .catch(() => ({ words: [] }));
  const word = words.find((one) => one.lemma === lemma && (!pos || one.pos === pos));
  return word ? shown(word) : lemma;
}

/**
 * Its tag and its count. A word with a tag may have more uses under others.
 * @param {string} word
 * @param {string[]} where
 * @param {AbortSignal} signal
 */
async function describe(word, where, signal) {
  /** @param {string} pattern */
  const totalOf = async (pattern) =>
    (await call("concordance", { word: pattern, where, top: 0 }, { signal })).total || 0;
  const { lemma, pos } = splitToken(word);
  const [total, all] = await Promise.all([totalOf(word), pos ? totalOf(lemma) : 0]);
  return [
    pos && `${tagName(pos)}, `,
    linesLink(total, { word, where }, counted(total, "occurrence")),
    within(where),
    all > total && [" (", linesLink(all, { word: lemma, where }), " ",
      html("a", { href: linkWith({ word: lemma, sense: null, offset: null }) }, "under any tag"),
      ")"],
  ];
}

/**
 * The title, the tabs, and one form for the view's own controls and the part of the corpus.
 * @param {Visit} visit
 * @param {string} view
 * @param {(name: string) => Child} content Left out if the pattern cannot be searched for.
 * @param {{controls?: Child, read?: () => Query}} own
 * @returns {Promise<Child>}
 */
export async function patternPage(visit, view, content, { controls = null, read } = {}) {
  const { parameters, corpus, signal } = visit;
  const [word, where] = [parameters.get("word") || "", parameters.getAll("where")];
  const [name, [described]] = await Promise.all([
    nameOf(word, signal), Promise.allSettled([describe(word, where, signal)])]);
  const title = html("span", { ...corpusText(), class: word.startsWith("[") && "cql" }, name);
  if (described.status === "rejected" && where.length === 0)
    return [heading(title), await failureWithSpellings(described.reason, visit)];

  const edit = /^\[|[ |*]/.test(word) && [" ", html("button",
    { type: "button", class: "copy", onclick: () => editPattern(word) }, "Edit the pattern")];
  const filter = dividingFields(corpus).length > 0 && conditionEditor("Within", corpus, where);
  const link = () =>
    linkWith({ ...read ? read() : {}, where: filter ? filter.read() : null, offset: null });
  return [
    heading(title, described.status === "fulfilled" && [described.value, edit]),
    tabs("This pattern", view, PATTERN_VIEWS, (other) => linkTo(other, { word, where })),
    (filter || controls) && form("Show", link, controls, filter && filter.element),
    described.status === "fulfilled" ? content(name)
      : await failureWithSpellings(described.reason, visit),
  ];
}
