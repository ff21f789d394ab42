// Two parts of the corpus: the words that differ most, or one word in both.

import { call } from "../api.js";
import { html } from "../dom.js";
import { NO_FIELDS, dividingFields, twoPartsOf } from "../fields.js";
import { linkTo, linkWith, numberIn } from "../links.js";
import { conditionEditor } from "../widgets/conditions.js";
import { form, labelled, moreLink, tagChoices } from "../widgets/controls.js";
import { later, notice, warningsOf } from "../widgets/messages.js";
import { bar, countColumn, table } from "../widgets/table.js";
import { describeWord, heading, tagOf, wordLink } from "../widgets/text.js";
import { rate } from "../wording.js";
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
  const link = ({ word }) => html("a", { href: linkWith({ word: word.token }) }, word.lemma);
  /** @type {Column<Change>[]} */
  const columns = [
    { name: "word", value: (row) => row.word.lemma, show: link },
    { name: "pos", value: (row) => row.word.pos, show: (row) => tagOf(row.word) },
    {
      name: "change",
      value: (row) => row.change,
      show: (row) => bar(row.change / most, row.change.toFixed(2)),
      kind: "number",
    },
    { name: "q", value: (row) => row.q, show: (row) => rate(row.q), kind: "number" },
    countColumn("in A", (row) => row.frequency_a, "number spare"),
    countColumn("in B", (row) => row.frequency_b, "number spare"),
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
    html("p", { class: "lead" }, html("b", {}, wordLink(word)), `: ${describeWord(word)}. `,
      html("a", { href: linkTo("follow", { word: word.token }) }, "Follow it in smaller steps"),
      ", or ", html("a", { href: linkWith({ word: null }) }, "rank all words"), "."),
    wordInParts(found, "part", visit.corpus),
  ];
}

/** @type {View} */
export function compareView(visit) {
  const { parameters, corpus } = visit;
  const title = heading("Compare two parts", "How two sets of documents use words differently");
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
    form("Compare", link, editorA.element, editorB.element, labelled("Word", input)),
    isAsked ? later(visit, (options) => (word ? changedWord(visit, { word, a, b }, options)
      : changedWords(visit, { a, b }, options)))
      : html("p", { class: "subtitle" }, "Ranking all words can take as long as the build did."),
  ];
}
