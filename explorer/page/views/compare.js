// Two parts of the corpus: the words that differ most, or one word in both.

import { call } from "../api.js";
import { html } from "../dom.js";
import { NO_FIELDS, dividingFields, twoPartsOf } from "../fields.js";
import { corpusText } from "../language.js";
import { linkTo, linkWith, numberIn } from "../links.js";
import { conditionEditor } from "../widgets/conditions.js";
import { choices, form, labelled, moreLink, tabs, tagChoices } from "../widgets/controls.js";
import { later, notice, warningsOf } from "../widgets/messages.js";
import { bar, countColumn, table } from "../widgets/table.js";
import { heading, tagOf, wordLink } from "../widgets/text.js";
import { rate, shown } from "../wording.js";
import { wordInParts } from "./word_parts.js";

const MOST_CHANGES = 10000;

/**
 * @param {Visit} visit
 * @param {{a: string[], b: string[]}} parts
 * @param {Query} how
 * @param {CallOptions} options
 */
async function changedWords(visit, parts, how, options) {
  const pos = visit.parameters.get("pos");
  // Names are ranked among themselves. Otherwise the work is the same for any length and tag, and
  // the server keeps the answer.
  const query = { ...parts, ...how, pos: pos === "PROPN" ? pos : null, all: "true" };
  const found = await call("compare", { ...query, top: MOST_CHANGES }, options);
  const list = visit.parameters.get("list") || "";
  const measure = found.changes[0].measure;
  const top = numberIn(visit.parameters, "top", 25);
  const changes = found.changes
    .filter((row) => (!pos || row.word.pos === pos) && (list || row.stands_out));
  const most = Math.max(0.01, ...changes.map((row) => row.change));
  /** @param {Change} row */
  const link = ({ word }) => wordLink(word, linkWith({ word: word.token }));
  /** @type {(where: string[]) => (row: Change) => Query} */
  const linesIn = (where) => ({ word }) => ({ word: word.token, where });
  /** @type {(name: "lost" | "gained") => Column<Change>} */
  const reason = (name) => ({
    name,
    value: (row) => row[name].map(shown).join("; "),
    show: (row) => html("span", corpusText(), row[name].map(shown).join(", ")),
    kind: "words",
  });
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
    {
      name: "typical",
      value: (row) => row.typical,
      show: (row) => (row.typical || 0).toFixed(2),
      kind: "number spare",
    },
    { name: "q", value: (row) => row.q, show: (row) => rate(row.q), kind: "number" },
    countColumn("in A", (row) => row.frequency_a, linesIn(parts.a), "number spare"),
    countColumn("in B", (row) => row.frequency_b, linesIn(parts.b), "number spare"),
    reason("lost"),
    reason("gained"),
  ];
  return [
    warningsOf(found),
    html("h2", {}, `The words whose ${measure} differs most`),
    tagChoices(visit),
    choices("List", "list", [["", "changed more than is typical"], ["all", "all words"]], list),
    changes.length === 0 && notice("No word here changed more than words of its frequency do."),
    table("changed words", columns, changes.slice(0, top), {
      kind: "wide",
      caption: "Change goes from 0 to 1, and is shown beside that of a typical word of the same "
        + `frequency. ${measure === "use" ? "A change of use may be one of subject. " : ""}`
        + "Among the words with a q under 0.05, about one in twenty is there by chance. Lost and "
        + "gained are the words near it in A alone, and in B alone. Click a word to see more.",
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
  const divide = parameters.get("divide");
  const passages = html("input",
    { id: "divide", value: divide, placeholder: "tokens, or a first word", size: 16 });
  const link = () => linkTo("compare",
    { a: editorA.read(), b: editorB.read(), word: input.value, divide: passages.value });
  return [
    title,
    form("Compare", link, editorA.element, editorB.element, labelled("Word or pattern", input),
      labelled("Divide long documents by", passages)),
    isAsked ? later(visit, (options) => (word ? changedWord(visit, { word, a, b, divide }, options)
      : changedWords(visit, { a, b }, { divide }, options)))
      : html("p", { class: "subtitle" }, "Ranking all words can take as long as the build did."),
  ];
}
