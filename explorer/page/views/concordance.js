// A word's lines, with the word in the middle.

import { call } from "../api.js";
import { html } from "../dom.js";
import { saveTable } from "../download.js";
import { dividingFields } from "../fields.js";
import { linkWith, numberIn } from "../links.js";
import { conditionEditor } from "../widgets/conditions.js";
import { choices, form, pager } from "../widgets/controls.js";
import { later, notice, slowButton, warningsOf } from "../widgets/messages.js";
import { table } from "../widgets/table.js";
import {
  cited, lineColumns, sourceOf, spacedLeft, spacedRight, typedWordHeading, wordTabs,
} from "../widgets/text.js";
import { count, senseName } from "../wording.js";

const PAGE_LINES = 25;
const MOST_SAVED_LINES = 10000;
const ORDERS = [["", "corpus order"], ["left", "left words"], ["right", "right words"]];

/**
 * @param {Visit} visit
 * @param {Query} query
 * @param {CallOptions} options
 */
async function lines(visit, query, options) {
  const { corpus, parameters } = visit;
  const offset = numberIn(parameters, "offset", 0);
  const found = await call("concordance", { ...query, offset, top: PAGE_LINES }, options);
  if (found.lines.length === 0) {
    return [notice("No line meets these conditions."), pager(offset, PAGE_LINES, false)];
  }
  /** @param {Line} line */
  const inContext = (line) => cited(line, corpus, [
    html("span", { class: "left" }, html("span", {}, spacedLeft(line.left))),
    html("mark", {}, line.word),
    html("span", { class: "right" }, spacedRight(line.right)),
  ]);
  /** @type {Column<Line>[]} */
  const columns = [
    { name: "source", value: (line) => sourceOf(line, corpus), kind: "source", only: "page" },
    { name: "line", value: () => null, show: inContext, kind: "keyword", only: "page" },
    ...lineColumns(corpus),
  ];
  const name = `${query.word} concordance`;
  const status = html("div");
  const saveAll = slowButton(visit, "CSV of all", status, async (saving) => {
    const all = await call("concordance", { ...query, top: MOST_SAVED_LINES }, saving);
    saveTable(name, columns, all.lines);
    return all.has_more && notice(`The file has the first ${count(MOST_SAVED_LINES)} lines. `
      + "For more, use pds concordance on the command line.");
  });
  const range = `Lines ${count(offset + 1)} to ${count(offset + found.lines.length)}`;
  return [
    warningsOf(found),
    table(name, columns, found.lines, {
      kind: "wide concordance",
      caption: `${range}${found.total === null ? "" : ` of ${count(found.total)}`}.`
        + (query.sort ? " They are sorted by lemma, with rare words and punctuation last." : ""),
      tools: (found.has_more || offset > 0) && saveAll,
    }),
    status,
    pager(offset, PAGE_LINES, found.has_more),
  ];
}

/** @type {View} */
export function concordanceView(visit) {
  const { parameters, corpus, signal } = visit;
  const [word, sort, sense] = ["word", "sort", "sense"].map((name) => parameters.get(name) || "");
  const where = parameters.getAll("where");
  const filter = dividingFields(corpus).length > 0 && conditionEditor("Documents", corpus, where);
  // A word that has no senses to tell apart has no such choice.
  const senseChoices = () => call("senses", { word, top: 0 }, { signal }).then(({ senses }) => {
    const options = senses.map((one) => [`${one.number}`, senseName(one)]);
    return senses.length > 1 && choices("Sense", "sense", [["", "all"], ...options], sense);
  }, () => null);
  return [
    typedWordHeading(word),
    wordTabs(word, "concordance"),
    filter
      && form("Filter", () => linkWith({ where: filter.read(), offset: null }), filter.element),
    html("div", { class: "choice-rows" },
      choices("Sort by", "sort", ORDERS, sort), later(visit, senseChoices)),
    later(visit, (options) => lines(visit, { word, sort, sense, where }, options)),
  ];
}
