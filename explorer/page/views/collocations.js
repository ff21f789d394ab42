// The words that go with a pattern, by their relation to it; or those of two patterns side by side.

import { call } from "../api.js";
import { html } from "../dom.js";
import { saveTable } from "../download.js";
import { dividingFields } from "../fields.js";
import { go, linkTo, linkWith } from "../links.js";
import { labelled } from "../widgets/controls.js";
import { later, notice, slowButton, warningsOf } from "../widgets/messages.js";
import { nameOf, patternPage } from "../widgets/pattern_page.js";
import { countColumn, table } from "../widgets/table.js";
import { linesLink, wordLink } from "../widgets/text.js";
import { shown } from "../wording.js";

const MOST_COLLOCATES = 200;
const ROWS_OF_RELATION = 10;
const CHARTED_PHRASES = 5;
/** The relations whose words make a phrase with the pattern. */
const PHRASE_RELATIONS = ["modifier", "modifies", "before", "after"];

/** @typedef {{word: string, other: string, where: string[]}} Asked */

/** @type {Column<Collocation>[]} */
const SAVED_COLUMNS = [
  { name: "word", value: (row) => shown(row.word) },
  .../** @type {const} */ (["pos", "relation", "frequency", "log_dice", "kind", "other_frequency",
    "other_log_dice"]).map((name) =>
    /** @type {Column<Collocation>} */ ({ name, value: (row) => row[name] })),
];

/**
 * A word and the pattern in a row, in the order that the corpus has more often.
 * @param {string} lemma
 * @param {Asked} asked
 * @param {CallOptions} options
 */
async function phraseOf(lemma, { word, where }, options) {
  const token = word.startsWith("[")
    ? `[lemma="${lemma.replace(/["$()*+.?[\\\]^{|}]/g, "\\$&")}"]` : lemma;
  const choices = word.startsWith("[") ? [word] : word.split(" | ");
  const phrases = [choices.map((one) => `${token} ${one}`), choices.map((one) => `${one} ${token}`)]
    .map((all) => all.join(" | "));
  const [before, after] = await Promise.all(phrases.map((phrase) =>
    call("concordance", { word: phrase, where, top: 0 }, options)
      .then((found) => found.total || 0, () => 0)));
  return before + after === 0 ? [] : [phrases[before >= after ? 0 : 1]];
}

/**
 * @param {Visit} visit
 * @param {Collocation[]} rows Of one relation.
 * @param {Asked} asked
 * @param {HTMLElement} status
 */
function chartButton(visit, rows, asked, status) {
  if (!PHRASE_RELATIONS.includes(rows[0].relation) || dividingFields(visit.corpus).length === 0)
    return null;
  return slowButton(visit, "When?", status, async (options) => {
    const [word, ...and] = (await Promise.all(rows.slice(0, CHARTED_PHRASES)
      .map((row) => phraseOf(row.word.lemma, asked, options)))).flat();
    if (!word) return notice("None of these words stands right next to the pattern.");
    go(linkTo("frequency", { word, and, where: asked.where }));
    return null;
  });
}

/**
 * @param {string} name Of the first column.
 * @param {string[]} where
 * @returns {Column<Collocation>}
 */
const wordColumn = (name, where) => ({
  name,
  value: (row) => shown(row.word),
  show: ({ word }) => wordLink(word, linkTo("collocations", { word: word.lemma, where })),
  kind: "name",
});

/**
 * The count and the score of one of the patterns.
 * @param {Asked} asked
 * @param {boolean} isOther
 * @param {string} name Of the count's column.
 * @returns {Column<Collocation>[]}
 */
function figureColumns({ word, other, where }, isOther, name) {
  /** @param {Collocation} row */
  const uses = (row) => (isOther ? row.other_frequency || 0 : row.frequency);
  /** @param {Collocation} row */
  const score = (row) => (isOther ? row.other_log_dice : row.log_dice);
  /** @param {Collocation} row */
  const lines = (row) =>
    ({ word: isOther ? other : word, where, collocate: row.word.lemma, relation: row.relation });
  /** @param {Collocation} row */
  const leadsTo = (row) => (uses(row) > 0 ? linkTo("concordance", lines(row)) : null);
  /** @param {Collocation} row */
  const show = (row) => (score(row) === null ? "" : Number(score(row)).toFixed(1));
  return [
    countColumn(name, uses, lines),
    { name: "logDice", value: score, show, leadsTo, kind: "number" },
  ];
}

/**
 * A small table for each relation.
 * @param {Visit} visit
 * @param {Collocation[]} rows
 * @param {Asked} asked
 */
function sketch(visit, rows, asked) {
  const isWhole = visit.parameters.has("relation");
  const status = html("div");
  const [uses, score] = figureColumns(asked, false, "uses");
  const tables = [...new Set(rows.map((row) => row.relation))].map((relation) => {
    const own = rows.filter((row) => row.relation === relation);
    const more = !isWhole && html("a",
      { href: linkWith({ relation }), "aria-label": `More of ${relation}` }, "More");
    return table(`${asked.word} ${relation}`,
      [wordColumn(relation, asked.where), uses, { ...score, sorts: true }],
      isWhole ? own : own.slice(0, ROWS_OF_RELATION),
      { kind: "wide", tools: [more, chartButton(visit, own, asked, status)], saved: false });
  });
  return [status, html("div", { class: "sketch" }, tables)];
}

/**
 * @param {Answers["collocations"]} found
 * @param {Asked} asked
 * @param {string[]} names Of the two patterns.
 */
function sideBySide({ rows, frequency, other_frequency: otherFrequency }, asked, [first, second]) {
  const [ofFirst, ofSecond] = [figureColumns(asked, false, first),
    figureColumns(asked, true, second)];
  /** @type {(kind: string, title: string, figures: Column<Collocation>[]) => Child} */
  const section = (kind, title, figures) => {
    const own = rows.filter((row) => row.kind === kind);
    /** @type {Column<Collocation>} */
    const relation = { name: "relation", value: (row) => row.relation, kind: "relation" };
    return html("section", {}, html("h2", {}, title), own.length === 0 ? html("p", {}, "None.")
      : table(title, [wordColumn("word", asked.where), relation, ...figures], own,
        { kind: "wide", saved: false }));
  };
  /** @type {Column<Collocation>} */
  const lesser = {
    name: "lower logDice",
    value: (row) => Math.min(Number(row.log_dice), Number(row.other_log_dice)),
    show: (row) => Number(lesser.value(row)).toFixed(1),
    kind: "number",
    sorts: true,
  };
  const { word, other, where } = asked;
  return [
    html("p", {}, `“${first}” has `, linesLink(frequency, { word, where }),
      ` uses and “${second}” `, linesLink(Number(otherFrequency), { word: other, where }),
      ". A word is typical of the one that has it in a larger share of its uses."),
    html("div", { class: "halves" },
      section("first", `Typical of “${first}”`,
        [ofFirst[0], ofSecond[0], { ...ofFirst[1], sorts: true }]),
      section("second", `Typical of “${second}”`,
        [ofFirst[0], ofSecond[0], { ...ofSecond[1], sorts: true }])),
    section("shared", "With both", [...ofFirst, ...ofSecond, lesser]),
  ];
}

/** @type {View} */
export function collocationsView(visit) {
  const { parameters, signal } = visit;
  const [word, other, relation] = ["word", "other", "relation"]
    .map((name) => parameters.get(name) || "");
  const asked = { word, other, where: parameters.getAll("where") };
  const input = html("input",
    { id: "other", value: other, placeholder: "another pattern", size: 14 });
  /** @param {string} name */
  const content = (name) => later(visit, async (options) => {
    const top = other ? 20 : relation ? 50 : MOST_COLLOCATES;
    const found = await call("collocations", { ...asked, relation, top }, options);
    if (found.rows.length === 0)
      return [warningsOf(found), notice("No word goes with it more than once; read its lines.")];
    const onclick = () => saveTable(`${name} collocations`, SAVED_COLUMNS, found.rows);
    return [
      warningsOf(found),
      html("div", { class: "toolbar" },
        html("span", { class: "hint" }, "logDice tells how strongly two words keep together: 14 "
          + "is always, and one less is half as often. Click a count for its lines."),
        html("span", { class: "tools" },
          relation && html("a", { href: linkWith({ relation: null }) }, "All relations"),
          html("button", { type: "button", onclick }, "CSV"))),
      other ? sideBySide(found, asked, [name, await nameOf(other, signal)])
        : sketch(visit, found.rows, asked),
    ];
  });
  return patternPage(visit, "collocations", content,
    { controls: labelled("Beside", input), read: () => ({ other: input.value.trim() }) });
}
