// The words that are commoner in one part of the corpus than in another, or in general language.

import { call } from "../api.js";
import { html } from "../dom.js";
import { dividingFields, twoPartsOf } from "../fields.js";
import { linkTo, numberIn } from "../links.js";
import { conditionEditor } from "../widgets/conditions.js";
import { choices, form, moreLink, tagChoices } from "../widgets/controls.js";
import { later, warningsOf } from "../widgets/messages.js";
import { table } from "../widgets/table.js";
import { linesLink, wordLink } from "../widgets/text.js";
import { count, counted, rate, shown } from "../wording.js";
import { compareHeading } from "./compare.js";

const MOST_KEYWORDS = 1600;

/**
 * @param {Answers["keywords"]} found
 * @param {{a: string[], b: string[]}} parts
 * @param {number} sign 1 for the words of A, and -1 for those of B.
 * @returns {Column<Keyword>[]}
 */
function keywordColumns({ against }, { a, b }, sign) {
  /** @type {Query} */
  const inB = against === "rest" ? { where: a, outside: "true" } : { where: b };
  /** @param {Keyword} row */
  const linesInB = ({ pattern: word, frequency_b: uses }) => (against === "general" ? count(uses)
    : linesLink(uses, { word, ...inB }));
  /** @param {Keyword} row */
  const link = ({ word, pattern }) => wordLink(word, linkTo("frequency", { word: pattern }));
  /** @param {Keyword} row */
  const leadsTo = (row) => (sign < 0 && against === "general" ? null
    : linkTo("concordance", { word: row.pattern, ...sign > 0 ? { where: a } : inB }));
  return [
    { name: "word", value: (row) => shown(row.word), show: link, kind: "name" },
    { name: "pos", value: (row) => row.word.pos, only: "file" },
    {
      name: "in A",
      value: (row) => row.frequency_a,
      show: (row) => linesLink(row.frequency_a, { word: row.pattern, where: a }),
      kind: "number",
    },
    { name: "in B", value: (row) => row.frequency_b, show: linesInB, kind: "number" },
    {
      name: "log ratio",
      value: (row) => sign * row.log_ratio,
      show: (row) => (sign * row.log_ratio).toFixed(1),
      leadsTo,
      kind: "number spare",
    },
    {
      name: "at least",
      value: (row) => sign * row.sure_log_ratio,
      show: (row) => Math.abs(row.sure_log_ratio).toFixed(1),
      leadsTo,
      kind: "number",
      sorts: true,
    },
    { name: "q", value: (row) => row.q, show: (row) => rate(row.q), kind: "number" },
    { name: "documents in A", value: (row) => row.documents_a, only: "file" },
    { name: "documents in B", value: (row) => row.documents_b, only: "file" },
  ];
}

/**
 * @param {Visit} visit
 * @param {{a: string[], b: string[]}} parts
 * @param {CallOptions} options
 */
async function keywordTables({ parameters }, parts, options) {
  const top = numberIn(parameters, "top", 25);
  const general = parameters.get("general");
  const query = { ...parts, general, top, pos: parameters.get("pos") };
  const isOnly = parameters.has("only");
  const ofA = await call("keywords", { ...query, show: isOnly ? "new" : "a" }, options);
  const ofB = await call("keywords", { ...query, show: isOnly ? "vanished" : "b" }, options);
  const nameOfB = { b: parts.b.join(" and "), rest: "the rest", general: "general language" };
  /** @type {(found: Answers["keywords"], side: string, sign: number) => Child} */
  const section = (found, side, sign) => {
    const rows = found.rows.filter((row) => sign * row.log_ratio > 0);
    const title = `${isOnly ? "Only" : "Commoner"} in ${side}`;
    const [name, tokens] = sign > 0 ? [parts.a.join(" and ") || "all documents", found.tokens_a]
      : [nameOfB[found.against], found.tokens_b];
    return html("section", {}, html("h2", {}, title),
      html("p", { class: "subtitle" }, `${name}: ${counted(tokens, "token")}`),
      rows.length === 0 ? html("p", {}, "None.")
        : table(title, keywordColumns(found, parts, sign), rows, {
          kind: "wide",
          tools: sign > 0 && moreLink(Math.max(rows.length, ofB.rows.length), top, MOST_KEYWORDS),
        }));
  };
  return [
    warningsOf(ofA),
    html("div", { class: "halves" }, section(ofA, "A", 1), section(ofB, "B", -1)),
    html("p", { class: "hint" }, "A log ratio of 1 is twice as common, and of 10 a thousand times. "
      + "“At least” is the low end of its 99.9% interval, which goes by documents. Among the words "
      + "with a q under 0.05, about one in twenty is there by chance. Click a count for its lines, "
      + "and a word for its chart."),
  ];
}

/** @type {View} */
export function keywordsView(visit) {
  const { parameters, corpus } = visit;
  const [field] = dividingFields(corpus);
  const isAsked = ["a", "b", "general"].some((name) => parameters.has(name));
  const [a, b] = isAsked || !field ? [parameters.getAll("a"), parameters.getAll("b")]
    : twoPartsOf(field).map((condition) => [condition]);
  const general = html("input", { type: "checkbox", checked: parameters.has("general") });
  const editors = field && [conditionEditor("Part A", corpus, a),
    conditionEditor("Part B (if empty, the rest)", corpus, b)];
  const link = () => linkTo("keywords", {
    a: editors[0].read(),
    b: general.checked ? null : editors[1].read(),
    general: general.checked ? "true" : null,
  });
  return [
    compareHeading(visit, "keywords"),
    editors ? form("Compare", link, editors.map(({ element }) => element),
      html("label", { class: "switch" }, general, "B is general language")) : null,
    tagChoices(visit),
    choices("List", "only", [["", "commoner in one part"], ["true", "only in one part"]],
      parameters.get("only") || ""),
    later(visit, (options) => keywordTables(visit, { a, b }, options)),
  ];
}
