// A pattern's lines, with the match in the middle.

import { call } from "../api.js";
import { html } from "../dom.js";
import { saveTable } from "../download.js";
import { linkWith, numberIn } from "../links.js";
import { choices, pager } from "../widgets/controls.js";
import { later, notice, slowButton, warningsOf } from "../widgets/messages.js";
import { patternPage } from "../widgets/pattern_page.js";
import { copyLineButton } from "../widgets/quoting.js";
import { table } from "../widgets/table.js";
import { cited, lineColumns, sourceOf, spacedLeft, spacedRight } from "../widgets/text.js";
import { count, senseName } from "../wording.js";

const PAGE_SIZES = [["", "25"], ["100", "100"], ["500", "500"]];
const MOST_SAVED_LINES = 10000;
export const ORDERS = [["", "corpus order"], ["left", "left words"], ["right", "right words"],
  ["random", "random sample"]];

/**
 * @param {Overview} corpus
 * @returns {Column<Line>[]}
 */
function concordanceColumns(corpus) {
  /** @param {Line} line */
  const inContext = (line) => cited(line, corpus, [
    html("span", { class: "left" }, html("span", {}, spacedLeft(line.left))),
    html("mark", {}, line.word),
    html("span", { class: "right" }, spacedRight(line.right)),
  ]);
  /** @param {Line} line */
  const copy = (line) => copyLineButton(line, corpus);
  return [
    { name: "source", value: (line) => sourceOf(line, corpus), kind: "source", only: "page" },
    { name: "line", value: () => null, show: inContext, kind: "keyword", only: "page" },
    { name: "quote", value: () => null, show: copy, kind: "quote", only: "page" },
    ...lineColumns(corpus),
  ];
}

/**
 * @param {Visit} visit
 * @param {Query} query
 * @param {CallOptions} options
 * @param {Column<Line>[]} first Further columns.
 */
export async function concordanceLines(visit, query, options, first = []) {
  const { corpus, parameters } = visit;
  const [offset, size] = [numberIn(parameters, "offset", 0), numberIn(parameters, "top", 25)];
  const found = await call("concordance", { ...query, offset, top: size }, options);
  if (found.lines.length === 0) {
    return offset === 0 ? [warningsOf(found), notice("No line meets these conditions.")]
      : [notice("The lines end before this page."), pager(offset, size, found.total || 1)];
  }
  const columns = [...first, ...concordanceColumns(corpus)];
  const name = `${query.word} concordance`;
  const status = html("div");
  const saveAll = slowButton(visit, "CSV of all", status, async (saving) => {
    const all = await call("concordance", { ...query, top: MOST_SAVED_LINES }, saving);
    saveTable(name, columns, all.lines);
    return all.has_more && notice(`The file has the first ${count(MOST_SAVED_LINES)} lines. `
      + "For a fair sample of all, choose the random order.");
  });
  const range = html("span", {},
    `Lines ${count(offset + 1)} to ${count(offset + found.lines.length)}`);
  const another = query.sort === "random" && html("a",
    { id: "another", href: linkWith({ seed: numberIn(parameters, "seed", 1) + 1, offset: null }) },
    "Another sample");
  return [
    warningsOf(found),
    table(name, columns, found.lines, {
      kind: "wide concordance",
      caption: range,
      tools: [another, (found.has_more || offset > 0) && saveAll],
    }),
    status,
    // Counting the lines of one sense reads every use, so the page does not wait for that.
    later(visit, async (counting) => {
      const { total } = found.total !== null ? found
        : await call("concordance", { ...query, top: 0, count: "true" }, counting);
      range.append(` of ${count(Number(total))}.`);
      return pager(offset, size, Number(total));
    }),
  ];
}

/**
 * What a link from a count has narrowed the lines to, which the form does not show.
 * @param {Query} query
 */
function narrowing({ collocate, relation, outside }) {
  const wider = linkWith({ collocate: null, relation: null, outside: null, offset: null });
  const text = outside ? "These are the lines outside that part of the corpus."
    : collocate && `These are the lines with “${collocate}”${relation ? ` (${relation})` : ""}.`;
  return text ? html("p", {}, `${text} `, html("a", { href: wider }, "Undo that")) : null;
}

/** @type {View} */
export function concordanceView(visit) {
  const { parameters, signal } = visit;
  const names = ["word", "sort", "seed", "sense", "collocate", "relation", "outside"];
  const given = Object.fromEntries(names.map((name) => [name, parameters.get(name) || ""]));
  const query = { ...given, where: parameters.getAll("where") };
  // A pattern that has no senses to tell apart has no such choice.
  const senseChoices = () => call("senses", { word: given.word, top: 0 }, { signal })
    .then(({ senses }) => {
      const options = [["", "all"], ...senses.map((one) => [`${one.number}`, senseName(one)])];
      return senses.length > 1 && choices("Sense", "sense", options, given.sense);
    }, () => null);
  return patternPage(visit, "concordance", () => [
    narrowing(query),
    html("div", { class: "choice-rows" },
      html("div", { class: "toolbar" }, choices("Order", "sort", ORDERS, given.sort),
        choices("Lines", "top", PAGE_SIZES, parameters.get("top") || "")),
      later(visit, senseChoices)),
    later(visit, (options) => concordanceLines(visit, query, options)),
  ]);
}
