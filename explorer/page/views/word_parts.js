// One word in some parts of the corpus: what the views of two parts and of a whole field share.

import { stackedBars } from "../charts/stacked_bars.js";
import { html } from "../dom.js";
import { countColumn, table } from "../widgets/table.js";
import { sentenceList, wordLinks } from "../widgets/text.js";
import { percent, rate, rounded, senseName } from "../wording.js";

/** @param {Part} part */
const perMillion = (part) => (part.tokens > 0 ? 1e6 * part.frequency / part.tokens : 0);

/** @param {Comparison} comparison */
function charts({ word, senses, parts }) {
  const series = senses.map(senseName);
  const shares = senses.length > 1 && [
    html("h2", {}, "Its senses"),
    stackedBars(
      { name: `${word.lemma} senses`, caption: "Each sense's share of the uses.", spell: percent },
      series, parts.map((part) => ({ name: part.name, values: part.shares }))),
  ];
  const caption = `Occurrences in a million tokens. ${shares ? "" : "Only one sense was found."}`;
  return [
    shares,
    html("h2", {}, "How often it is used"),
    stackedBars({ name: `${word.lemma} frequency`, caption, spell: rounded }, series, parts.map(
      (part) => ({ name: part.name, values: part.shares.map((one) => one * perMillion(part)) }))),
  ];
}

/**
 * @param {Comparison} comparison
 * @param {string} axis What the parts differ in.
 * @param {Overview} corpus
 */
export function wordInParts(comparison, axis, corpus) {
  const { word, senses, parts } = comparison;
  /** @type {Column<Part>[]} */
  const columns = [
    { name: axis, value: (part) => part.name },
    countColumn("frequency", (part) => part.frequency, "number spare"),
    {
      name: "change",
      value: (part) => part.change,
      show: (part) => (part.change === null ? "" : part.change.toFixed(2)),
      kind: "number spare",
    },
    { name: "q", value: (part) => part.q, show: (part) => rate(part.q), kind: "number" },
    {
      name: "neighbours that it has here, and less so elsewhere",
      value: (part) => part.neighbors.map((other) => other.lemma).join("; "),
      show: (part) => wordLinks(part.neighbors),
      kind: "prose",
    },
    { name: "tokens", value: (part) => part.tokens, only: "file" },
  ];
  senses.forEach((sense, place) => columns.push(
    { name: `sense ${senseName(sense)}`, value: (part) => part.shares[place], only: "file" }));
  return [
    charts(comparison),
    html("h2", {}, "Its neighbours"),
    table(`${word.lemma} by ${axis}`, columns, parts, {
      kind: "wide",
      caption: "Change, from 0 to 1, is how much its use differs from that in the other parts. "
        + "A q under 0.05 means that this is unlikely to be chance.",
    }),
    html("h2", {}, "The most typical sentences"),
    parts.filter((part) => part.examples.length > 0).map(({ name, examples }) =>
      html("section", { class: "part" }, html("h3", {}, name), sentenceList(examples, corpus))),
  ];
}
