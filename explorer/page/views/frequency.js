// How often some patterns occur over the years, or over the values of any field.

import { call } from "../api.js";
import { roundStep } from "../charts/axes.js";
import { MOST_PATTERNS, rateChart } from "../charts/rates.js";
import { NO_FIELDS, dividingFields } from "../fields.js";
import { linkTo } from "../links.js";
import { listEditor } from "../widgets/controls.js";
import { divisionEditor } from "../widgets/division.js";
import { later, notice, warningsOf } from "../widgets/messages.js";
import { nameOf, patternPage } from "../widgets/pattern_page.js";
import { table } from "../widgets/table.js";
import { linesLink } from "../widgets/text.js";
import { count, counted, listed, rounded, sourceNote, splitToken, tagName } from "../wording.js";

/** @typedef {import("../charts/rates.js").RatedPart} RatedPart */

/** @type {Column<Frequency>[]} */
const SAVED_COLUMNS = /** @type {const} */ (
  ["pattern", "part", "frequency", "tokens", "per_million", "low", "high", "documents"])
  .map((name) => ({ name, value: (row) => row[name] }));

/**
 * @param {Frequency[]} rows By pattern, and then by part.
 * @param {number} patterns
 * @returns {RatedPart[]}
 */
function partsOf(rows, patterns) {
  const size = rows.length / patterns;
  return rows.slice(0, size).map(({ part, from, to }, place) =>
    ({ name: part, from, to, rows: rows.filter((_, at) => at % size === place) }));
}

/**
 * Unless the reader has chosen a step, two centuries come by the decade.
 * @param {Query} query
 * @param {CallOptions} options
 */
async function inReadableSteps(query, options) {
  const found = await call("frequency", query, options);
  const starts = [...new Set(found.rows.flatMap(({ from }) => (from === null ? [] : [from])))];
  const step = roundStep(starts[starts.length - 1] - starts[0], 40);
  const isCrowded = starts.length > 60 && step > (found.step || 1);
  return isCrowded && !query.step && [null, "", "year"].includes(found.unit)
    ? call("frequency", { ...query, step, unit: found.unit }, options) : found;
}

/**
 * One pattern has all its figures, and each of several its count and its rate.
 * @param {string} by
 * @param {string[]} names
 * @param {(row: Frequency) => Query} linesOf
 * @returns {Column<RatedPart>[]}
 */
function columnsOf(by, names, linesOf) {
  /** @type {(name: string, show: (one: RatedPart) => Child, kind?: string) => Column<RatedPart>} */
  const column = (name, show, kind = "number") => ({ name, value: () => null, show, kind });
  /** @param {Frequency} row */
  const uses = (row) => linesLink(row.frequency, linesOf(row));
  const figures = names.flatMap((name, place) => {
    /** @type {(title: string, show: (row: Frequency) => Child) => Column<RatedPart>} */
    const derived = (title, show) => ({
      ...column(title, ({ rows }) => show(rows[place])),
      leadsTo: ({ rows }) =>
        (rows[place].frequency > 0 ? linkTo("concordance", linesOf(rows[place])) : null),
    });
    const own = column(names.length > 1 ? name : "uses", ({ rows }) => uses(rows[place]));
    if (names.length > 1)
      return [own, { ...derived("rate", (row) => rounded(row.per_million)), kind: "number rate" }];
    return [
      own,
      derived("in a million", (row) => rounded(row.per_million)),
      derived("95% interval", (row) => `${rounded(row.low)} to ${rounded(row.high)}`),
      derived("documents", (row) => `${count(row.documents)} of ${count(row.part_documents)}`),
    ];
  });
  return [column(by, (part) => part.name, "name"), ...figures,
    column("tokens", ({ rows: [row] }) => count(row.tokens), "number spare")];
}

/**
 * @param {Visit} visit
 * @param {string[]} patterns
 * @param {ReturnType<typeof divisionEditor>} division
 * @param {CallOptions} options
 */
async function frequencies({ parameters, corpus, signal }, patterns, division, options) {
  const [where, { by }] = [parameters.getAll("where"), division.asked];
  const [found, ...names] = await Promise.all([
    inReadableSteps({ ...division.asked, word: patterns, where }, options),
    ...patterns.map(async (pattern) => {
      const { pos } = splitToken(pattern);
      return await nameOf(pattern, signal) + (pos && ` (${tagName(pos)})`);
    }),
  ]);
  division.showStep(found.step);
  const parts = partsOf(found.rows, patterns.length);
  /** @param {Frequency} row */
  const linesOf = (row) => ({ word: row.pattern, where: [...where, ...row.where] });
  const name = `${names[0]} frequency`;
  const chart = {
    name,
    title: `Frequency of ${listed(names.map((one) => `“${one}”`))} by ${by}`,
    partAxis: found.step && found.step > 1
      ? `${by}, in steps of ${found.unit ? counted(found.step, found.unit) : found.step}` : by,
    notes: [sourceNote(corpus, where)],
    caption: "Click a dot or a count for its lines.",
  };
  return [
    warningsOf(found),
    rateChart(chart, names, parts, (row) => linkTo("concordance", linesOf(row))),
    table(name, columnsOf(by, names, linesOf), parts, {
      caption: names.length > 1 ? "Uses, and their rate in a million tokens." : null,
      kind: "rates",
      saved: [SAVED_COLUMNS, found.rows],
    }),
  ];
}

/** @type {View} */
export function frequencyView(visit) {
  const { parameters, corpus } = visit;
  if (dividingFields(corpus).length === 0)
    return patternPage(visit, "frequency", () => notice(NO_FIELDS));
  const others = parameters.getAll("and");
  const patterns = [...new Set([parameters.get("word") || "", ...others])];
  const more = listEditor("Beside", "pattern", others,
    { placeholder: "another pattern", most: MOST_PATTERNS - 1 });
  const division = divisionEditor(visit);
  return patternPage(visit, "frequency",
    () => later(visit, (options) => frequencies(visit, patterns, division, options)),
    {
      controls: [more.element, division.controls],
      read: () => ({ and: more.read(), ...division.read() }),
    });
}
