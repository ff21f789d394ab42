// One word in some parts of the corpus: what the views of two parts and of a whole field share.

import { stackedBars } from "../charts/stacked_bars.js";
import { html } from "../dom.js";
import { linkTo } from "../links.js";
import { countColumn, table } from "../widgets/table.js";
import { sentenceList, wordLinks } from "../widgets/text.js";
import { percent, rate, rounded, senseName, shown, sourceNote, tagName } from "../wording.js";

/** @param {Part} part */
const perMillion = (part) => (part.tokens > 0 ? 1e6 * part.frequency / part.tokens : 0);

/** @param {Part} part */
const senseWords = (part) => part.sense_words
  .flatMap((words, place) => (words.length > 0 ? [`${place + 1}: ${words.join(", ")}`] : []))
  .join("; ");

/**
 * @param {Comparison} comparison
 * @param {string} axis
 * @param {string} source
 * @param {(part: Part) => Query} linesOf
 */
function charts({ word, senses, parts }, axis, source, linesOf) {
  const subject = `“${shown(word)}”${word.pos && ` (${tagName(word.pos)})`} by ${axis}`;
  const hasSenses = senses.length > 1;
  const origin = senses[0].is_edited ? "given by examples, which other uses follow automatically"
    : "found automatically and named by their typical words";
  const notes = [source, hasSenses ? `Senses are ${origin}; their shares are from a sample.`
    : "It has only one sense."];
  /**
   * @param {string} name
   * @param {Pick<Axes, "valueAxis" | "spell"> & {title: string}} labels
   * @param {(part: Part) => number} scale
   */
  const chart = (name, labels, scale) => {
    const bars = parts.map((part) => ({
      ...part,
      count: part.frequency,
      values: senses.map(({ number }) => part.shares[number - 1] * scale(part)),
      remarks: senses.map(({ number }) => part.sense_words[number - 1].join(", ")),
    }));
    const caption = "Click a bar or a count for its lines.";
    return stackedBars({ ...labels, name: `${word.lemma} ${name}`, partAxis: axis, notes, caption },
      senses.map(senseName), bars, (bar, piece) => linkTo("concordance", {
        ...linesOf(parts[bars.findIndex((one) => one === bar)]),
        sense: hasSenses && piece !== null ? senses[piece].number : null,
      }));
  };
  return [
    hasSenses && chart("senses",
      { title: `Senses of ${subject}`, valueAxis: "share of its uses", spell: percent }, () => 1),
    chart("frequency",
      { title: `Frequency of ${subject}`, valueAxis: "uses in a million tokens", spell: rounded },
      perMillion),
  ];
}

/**
 * @param {Comparison} comparison
 * @param {string} axis What the parts differ in.
 * @param {string[]} where What all of them keep to.
 * @param {Overview} corpus
 */
export function wordInParts(comparison, axis, where, corpus) {
  const { word, senses, parts } = comparison;
  /** @param {Part} part */
  const linesOf = (part) => ({ word: word.token, where: [...where, ...part.where] });
  /** @type {Column<Part>[]} */
  const columns = [
    { name: axis, value: (part) => part.name },
    countColumn("frequency", (part) => part.frequency, linesOf, "number spare"),
    {
      name: "change",
      value: (part) => part.change,
      show: (part) => (part.change === null ? "" : part.change.toFixed(2)),
      kind: "number spare",
    },
    { name: "q", value: (part) => part.q, show: (part) => rate(part.q), kind: "number" },
    {
      name: "neighbours that it has here, and less so elsewhere",
      value: (part) => part.neighbors.map(shown).join("; "),
      show: (part) => wordLinks(part.neighbors),
      kind: "prose",
    },
    { name: "words of each sense here", value: senseWords, kind: "prose" },
    { name: "tokens", value: (part) => part.tokens, only: "file" },
  ];
  senses.forEach((sense) => columns.push({
    name: `sense ${senseName(sense)}`, value: (part) => part.shares[sense.number - 1], only: "file",
  }));
  return [
    charts(comparison, axis, sourceNote(corpus, where), linesOf),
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
