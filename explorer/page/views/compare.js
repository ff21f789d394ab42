// Two parts of the corpus: the words that differ most, or one word in both.

import { call } from "../api.js";
import { html } from "../dom.js";
import { NO_FIELDS, dividingFields, twoPartsOf } from "../fields.js";
import { linkTo, linkWith, numberIn } from "../links.js";
import { conditionEditor } from "../widgets/conditions.js";
import { form, labelled, moreLink, tabs, tagChoices } from "../widgets/controls.js";
import { later, notice, warningsOf } from "../widgets/messages.js";
import { bar, countColumn, table } from "../widgets/table.js";
import { heading, tagOf, wordLink } from "../widgets/text.js";
import { rate, shown } from "../wording.js";
import { wordInParts } from "./word_parts.js";

const MOST_CHANGES = 10000;

/**
 * @param {Visit} visit
 * @param {{a: string[], b: string[]}} parts
 * @param {CallOptions} options
 */
async function changedWords(visit, parts, options) {
  // The work is the same for any length and tag, and the server keeps the answer.
  const found = await call("compare", { ...parts, top: MOST_CHANGES }, options);
  const pos = visit.parameters.get("pos");
  const top = numberIn(visit.parameters, "top", 25);
  const changes = found.changes.filter(({ word }) => !pos || word.pos === pos);
  const most = Math.max(0.01, ...changes.map((row) => row.change));
  /** @param {Change} row */
  const link = ({ word }) => wordLink(word, linkWith({ word: word.token }));
  /** @type {(where: string[]) => (row: Change) => Query} */
  const linesIn = (where) => ({ word }) => ({ word: word.token, where });
  /** @type {Column<Change>[]} */
  const columns = [
    { name: "word", value: (row) => shown(row.word), show: link },
    { name: "pos", value: (row) => row.word.pos, show: (row) => tagOf(row.word) },
    {
      name: "change",
      value: (row) => row.change,
      show: (row) => bar(row.change / most, row.change.toFixed(2)),
      kind: "number",
      sorts: true,
      leadsTo: ({ word }) => linkWith({ word: word.token }),
    },
    { name: "q", value: (row) => row.q, show: (row) => rate(row.q), kind: "number" },
    countColumn("in A", (row) => row.frequency_a, linesIn(parts.a), "number spare"),
    countColumn("in B", (row) => row.frequency_b, linesIn(parts.b), "number spare"),
  ];
  return [
    warningsOf(found),
    html("h2", {}, "The words whose use differs most"),
    tagChoices(visit),
    table("changed words", columns, changes.slice(0, top), {
      kind: "medium",
      caption: "Change goes from 0 to 1. Among the words with a q under 0.05, about one in twenty "
        + "is there by chance. Click a word to see what changed.",
      tools: moreLink(changes.length - 1, top, MOST_CHANGES),
    }),
  ];
}

/**
 * @param {Visit} visit
 * @param {Query} query
 * @param {CallOptions} options
 */
async function changedWord(visit, query, options) {
  const found = await call("compare-word", query, options);
  const { word } = found;
  return [
    warningsOf(found),
    html("p", { class: "lead" }, html("b", {}, wordLink(word)), tagOf(word), ". ",
      html("a", { href: linkTo("follow", { word: word.token }) }, "Follow it in smaller steps"),
      ", or ", html("a", { href: linkWith({ word: null }) }, "rank all words"), "."),
    wordInParts(found, "part", [], visit.corpus),
  ];
}

/**
 * The title of both kinds of comparison, with tabs that keep the parts.
 * @param {Visit} visit
 * @param {string} view
 */
export function compareHeading({ parameters }, view) {
  const parts = { a: parameters.getAll("a"), b: parameters.getAll("b") };
  return [
    heading("Compare two parts", "Which words two sets of documents use, and how they use them"),
    tabs("Comparisons", view, [["keywords", "Key words"], ["compare", "Change of use"]],
      (other) => linkTo(other, other === "compare" && parts.b.length === 0 ? {} : parts)),
  ];
}

/** @type {View} */
export function compareView(visit) {
  const { parameters, corpus } = visit;
  const title = compareHeading(visit, "compare");
  const [field] = dividingFields(corpus);
  if (!field) return [title, notice(NO_FIELDS)];

  const [a, b] = [parameters.getAll("a"), parameters.getAll("b")];
  const isAsked = a.length + b.length > 0;
  const [usualA, usualB] = twoPartsOf(field);
  const editorA = conditionEditor("Part A", corpus, isAsked ? a : [usualA]);
  const editorB = conditionEditor("Part B", corpus, isAsked ? b : [usualB]);
  const word = parameters.get("word");
  const input = html("input", { id: "word", value: word, placeholder: "all words", size: 10 });
  const link = () => linkTo("compare", { a: editorA.read(), b: editorB.read(), word: input.value });
  return [
    title,
    form("Compare", link, editorA.element, editorB.element, labelled("Word or pattern", input)),
    isAsked ? later(visit, (options) => (word ? changedWord(visit, { word, a, b }, options)
      : changedWords(visit, { a, b }, options)))
      : html("p", { class: "subtitle" }, "Ranking all words can take as long as the build did."),
  ];
}
