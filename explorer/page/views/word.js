// A pattern's neighbours as a list and as a map, and its senses.

import { Refusal, call } from "../api.js";
import { INK, SOFT_INK, colourOf } from "../charts/canvas.js";
import { wordMap } from "../charts/word_map.js";
import { html, joined } from "../dom.js";
import { corpusText } from "../language.js";
import { linkTo, linkWith, numberIn } from "../links.js";
import { moreLink } from "../widgets/controls.js";
import { failure, later, notice, warningsOf } from "../widgets/messages.js";
import { patternPage } from "../widgets/pattern_page.js";
import { bar, countColumn, table } from "../widgets/table.js";
import { linesLink, sentenceList, wordLink, wordLinks } from "../widgets/text.js";
import {
  count, counted, outsideName, percent, rounded, senseName, shown, sourceNote, tagName,
} from "../wording.js";

const MOST_NEIGHBORS = 200;
const OPPOSITES = { name: "opposites", fill: SOFT_INK, ink: INK };

/** @typedef {(other: Word) => string} Why The link that tells why a word is a neighbour. */

/**
 * @param {string} name Of the first column.
 * @param {Column<Entry>[]} measures
 * @param {Why} why
 * @returns {Column<Entry>[]}
 */
function neighborColumns(name, measures, why) {
  return [
    { name, value: shown, show: (entry) => wordLink(entry, why(entry)) },
    ...measures,
    countColumn("frequency", (entry) => entry.frequency, (entry) => ({ word: entry.token })),
    { name: "support", value: (entry) => entry.support, only: "file" },
  ];
}

/**
 * By score or, if the reader has chosen that, by confidence. The bar is that of the order.
 * @param {Visit} visit
 * @param {Word} word
 * @param {Entry[]} similar
 * @param {Why} why
 * @param {Child} tools
 */
function neighborTable({ parameters }, word, similar, why, tools) {
  const hasConfidence = similar.some((entry) => entry.confidence !== null);
  const byConfidence = hasConfidence && parameters.get("order") === "confidence";
  /** @type {(name: "score" | "confidence", spell: (value: number) => string) => Column<Entry>} */
  const measure = (name, spell) => {
    const sorts = byConfidence === (name === "confidence");
    const whole = name === "score" ? similar[0].score : 1;
    /** @param {Entry} entry */
    const show = ({ [name]: value }) =>
      (sorts ? bar(Number(value) / whole, spell(Number(value))) : spell(Number(value)));
    const href = sorts ? undefined : linkWith({ order: name });
    return { name, value: (entry) => entry[name], show, kind: "number", sorts, href, leadsTo: why };
  };
  const isSmall = similar[0].score < 0.1;
  const measures = [measure("score", (score) => (isSmall ? rounded(score, 2) : score.toFixed(2)))];
  if (hasConfidence) measures.push(measure("confidence", percent));
  const caption = "Click a word to see why."
    + (hasConfidence ? " Confidence is the chance that a dictionary has the two as synonyms." : "");
  return table(`${word.lemma} neighbours`, neighborColumns("neighbour", measures, why), similar,
    { kind: "wide", caption, tools });
}

/**
 * @param {Word} word
 * @param {Sense[]} senses
 * @param {Entry[][]} lists The similar words, and the opposites.
 * @param {string} source
 * @param {Why} why
 */
function mapOf(word, senses, [similar, opposites], source, why) {
  const placed = new Set(opposites.map((entry) => entry.token));
  const groups = senses.length < 2
    ? [{ name: "neighbours", ...colourOf(0), words: similar.slice(0, 30) }]
    : senses.map((sense) => ({
      name: `${senseName(sense)} (${percent(sense.share)})`,
      ...colourOf(sense.number - 1),
      words: /** @type {Entry[]} */ ([]),
    }));
  // A neighbour of several senses goes to the one that ranks it highest.
  for (let rank = 0; senses.length > 1 && rank < senses[0].neighbors.length; ++rank) {
    senses.forEach(({ neighbors }, place) => {
      const { words } = groups[place];
      const entry = neighbors[rank];
      if (!entry || placed.has(entry.token) || words.length >= 30 / senses.length) return;
      placed.add(entry.token);
      words.push(entry);
    });
  }
  const all = [...groups, { ...OPPOSITES, words: opposites.slice(0, 4) }];
  const note = `The nearer to the middle, the more alike${senses.length > 1 ? ", by sense" : ""}.`;
  return wordMap(word, all.filter(({ words }) => words.length > 0),
    [source, `${counted(word.frequency, "use")}.`, note], why);
}

/**
 * @param {Answers["senses"]} found
 * @param {string[]} where
 * @param {Overview} corpus
 */
function senseSections({ word, senses }, where, corpus) {
  if (senses.length === 1) {
    return [html("h2", {}, "Typical sentences"), sentenceList(senses[0].examples, corpus)];
  }
  const edit = html("p", {},
    html("a", { href: linkTo("senses", { word: word.token }) }, "Name or change these senses"));
  return [html("h2", {}, "Senses"), edit, senses.map((sense) => {
    const lines = linkTo("concordance", { word: word.token, sense: sense.number, where });
    const section = html("section", { class: "sense" },
      html("h3", corpusText(),
        `${sense.number}. ${sense.is_edited ? sense.name : sense.display_words.join(", ")}`),
      html("p", {}, `${percent(sense.share)} of its uses, `,
        html("a", { href: lines }, `about ${counted(sense.occurrences, "line")}`),
        sense.neighbors.length > 0 && [". Used like ", wordLinks(sense.neighbors.slice(0, 6))],
        "."),
      sentenceList(sense.examples, corpus));
    section.style.borderColor = colourOf(sense.number - 1).fill;
    return section;
  })];
}

/**
 * A pattern with too few uses for neighbours still has its lines.
 * @param {Refusal} refusal
 * @param {Visit} visit
 * @param {Query} query
 * @param {CallOptions} options
 */
async function firstLines(refusal, { corpus }, query, options) {
  const { lines } = await call("concordance", { ...query, top: 10 }, options);
  return [
    failure(refusal),
    lines.length > 0 && [
      html("h2", {}, "Its first sentences"),
      sentenceList(lines, corpus),
      html("p", {}, html("a", { href: linkTo("concordance", query) }, "Read its concordance")),
    ],
  ];
}

/**
 * What a list rests on, how far other text agrees, and the word's other readings.
 * @param {Reading} reading
 * @param {Word[]} readings Perhaps with repeats.
 * @param {Visit} visit
 */
function basisOf({ word, sampled, agreement }, readings, { parameters, corpus }) {
  const others = [...new Map(readings.map((other) => [other.token, other])).values()]
    .filter(({ token }) => token !== word.token)
    .map((other) => [wordLink(other, linkWith({ word: other.token })), ` (${tagName(other.pos)})`]);
  const uses = linesLink(word.frequency, { word: word.token, where: parameters.getAll("where") });
  return html("p", { class: "basis" }, "From ",
    sampled !== null && sampled < word.frequency && `${count(sampled)} of `, "its ", uses, " uses",
    word.pos && ` as ${/^[aeiou]/.test(tagName(word.pos)) ? "an" : "a"} ${tagName(word.pos)}`, ". ",
    agreement !== null && html("span", { id: "agreement" }, "Agreement with "
      + `${outsideName(corpus)}: ${agreement.toFixed(2)} (a common word in its usual sense has `
      + "0.3 or more). "),
    others.length > 0 && ["See also ", joined(others, ", "), "."]);
}

/**
 * @param {Visit} visit
 * @param {CallOptions} options
 */
async function neighborsAndSenses(visit, options) {
  const { parameters, corpus } = visit;
  const [typed, where] = [parameters.get("word") || "", parameters.getAll("where")];
  const most = Math.min(MOST_NEIGHBORS, corpus.neighbors);
  const top = Math.min(most, numberIn(parameters, "top", 15));
  const found = await call("similar", { word: typed, where, top: most }, options).catch((error) => {
    if (error instanceof Refusal && [404, 422].includes(error.status)) return error;
    throw error;
  });
  if (found instanceof Refusal) return firstLines(found, visit, { word: typed, where }, options);

  const [reading] = found.readings;
  const { word, entries } = reading;
  /** @type {Why} */
  const why = (other) => linkTo("why", { a: word.token, b: other.token, where });
  const similar = entries.filter((entry) => entry.relation !== "opposite");
  const opposites = entries.slice(0, 2 * top).filter((entry) => entry.relation === "opposite");
  const spelled = word.pos === "" ? [] : await call("complete", { text: word.lemma }, options)
    .then(({ words }) => words.filter(({ lemma, pos }) => lemma === word.lemma && pos), () => []);
  const senses = call("senses", { word: word.token, where, top: 40 }, options);
  return [
    warningsOf(found),
    basisOf(reading, [...found.readings.map((one) => one.word), ...spelled], visit),
    html("div", { class: "beside" },
      html("div", {},
        similar.length === 0 ? notice("No word is used like this one.") : neighborTable(visit, word,
          similar.slice(0, top), why, moreLink(similar.length - 1, top, most)),
        opposites.length > 0 && table(`${word.lemma} opposites`,
          neighborColumns("opposite", [], why), opposites,
          { kind: "wide opposites", caption: "Used in the same places, to say the contrary." })),
      entries.length > 0 && later(visit, async () =>
        mapOf(word, await senses.then((answer) => answer.senses, () => []), [similar, opposites],
          sourceNote(corpus, where), why))),
    later(visit, () => senses.then(
      (answer) => [warningsOf(answer), senseSections(answer, where, corpus)],
      (error) => [html("h2", {}, "Senses"), failure(error)])),
  ];
}

/** @type {View} */
export const wordView = (visit) =>
  patternPage(visit, "word", () => later(visit, (options) => neighborsAndSenses(visit, options)));
