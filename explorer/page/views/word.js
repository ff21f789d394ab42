// A word's neighbours as a list and as a map, and its senses.

import { Refusal, call } from "../api.js";
import { INK, SOFT_INK, colourOf } from "../charts/canvas.js";
import { wordMap } from "../charts/word_map.js";
import { html, joined } from "../dom.js";
import { linkTo, numberIn } from "../links.js";
import { moreLink } from "../widgets/controls.js";
import { failure, failureWithSpellings, later, notice, warningsOf } from "../widgets/messages.js";
import { bar, countColumn, table } from "../widgets/table.js";
import { describeWord, heading, sentenceList, wordLinks, wordTabs } from "../widgets/text.js";
import { counted, percent, rounded, senseName, splitToken, tagName } from "../wording.js";

const MOST_NEIGHBORS = 200;
const OPPOSITES = { name: "opposites", fill: SOFT_INK, ink: INK };

/** @param {Entry} entry */
const confidenceBar = (entry) => bar(entry.confidence || 0);

/**
 * @param {Word} word
 * @param {string} name Of the first column.
 * @param {Column<Entry>[]} measures
 * @returns {Column<Entry>[]}
 */
function neighborColumns(word, name, measures) {
  /** @param {Entry} entry */
  const why = (entry) => linkTo("why", { a: word.token, b: entry.token });
  return [
    { name, value: (one) => one.lemma, show: (one) => html("a", { href: why(one) }, one.lemma) },
    ...measures,
    countColumn("frequency", (entry) => entry.frequency),
    { name: "score", value: (entry) => entry.score, only: "file" },
    { name: "support", value: (entry) => entry.support, only: "file" },
  ];
}

/**
 * @param {Word} word
 * @param {Entry[]} similar
 * @param {Overview} corpus
 * @param {Child} tools
 */
function neighborTable(word, similar, corpus, tools) {
  /** @type {Column<Entry>} */
  const measure = corpus.has_confidence
    ? { name: "confidence", value: (one) => one.confidence, show: confidenceBar }
    : { name: "score", value: () => null, show: (one) => rounded(one.score), only: "page" };
  const caption = corpus.has_confidence
    ? "Confidence is the chance that a dictionary has the two as synonyms. Click a word to see why."
    : "Click a word to see why. For confidence and opposites, use pds-plus at its defaults.";
  const columns = neighborColumns(word, "neighbour", [{ ...measure, kind: "number" }]);
  return table(`${word.lemma} neighbours`, columns, similar, { kind: "wide", caption, tools });
}

/**
 * @param {Word} word
 * @param {Sense[]} senses
 * @param {Entry[]} similar
 * @param {Entry[]} opposites
 */
function mapOf(word, senses, similar, opposites) {
  const placed = new Set(opposites.map((entry) => entry.token));
  const groups = senses.length < 2
    ? [{ name: "neighbours", ...colourOf(0), words: similar.slice(0, 30) }]
    : senses.map((sense, place) => ({
      name: `${senseName(sense)} (${percent(sense.share)})`,
      ...colourOf(place),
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
  return wordMap(word, all.filter(({ words }) => words.length > 0),
    `The nearer to the middle, the more alike${senses.length > 1 ? ", in each sense" : ""}.`);
}

/**
 * @param {Word} word
 * @param {Sense[]} senses
 * @param {Overview} corpus
 */
function senseSections(word, senses, corpus) {
  if (senses.length === 1) {
    return [html("h2", {}, "Typical sentences"), sentenceList(senses[0].examples, corpus)];
  }
  return [html("h2", {}, "Senses"), senses.map((sense, place) => {
    const lines = linkTo("concordance", { word: word.token, sense: sense.number });
    const section = html("section", { class: "sense" },
      html("h3", {}, `${sense.number}. ${sense.words.join(", ")}`),
      html("p", {}, `${percent(sense.share)} of its uses, `,
        html("a", { href: lines }, `about ${counted(sense.occurrences, "line")}`),
        ". Used like ", wordLinks(sense.neighbors.slice(0, 6)), "."),
      sentenceList(sense.examples, corpus));
    section.style.borderColor = colourOf(place).fill;
    return section;
  })];
}

/**
 * A word without neighbours may still be in the text.
 * @param {Refusal} refusal
 * @param {Visit} visit
 * @param {string} word
 */
async function unknownWord(refusal, visit, word) {
  const href = linkTo("concordance", { word });
  /** @param {Answers["concordance"]} found */
  const firstLines = ({ lines }) => lines.length > 0 && [
    html("h2", {}, "Its first sentences"),
    sentenceList(lines, visit.corpus),
    html("p", {}, html("a", { href }, "Read its concordance")),
  ];
  return [
    heading(splitToken(word).lemma),
    await failureWithSpellings(refusal, visit),
    later(visit, (options) =>
      call("concordance", { word, top: 6 }, options).then(firstLines, () => null)),
  ];
}

/** @type {View} */
export async function wordView(visit) {
  const { parameters, corpus, signal } = visit;
  const typed = parameters.get("word") || "";
  const most = Math.min(MOST_NEIGHBORS, corpus.neighbors);
  const top = Math.min(most, numberIn(parameters, "top", 15));
  const found = await call("similar", { word: typed, top: most }, { signal }).catch((error) => {
    if (error instanceof Refusal && error.status === 404) return error;
    throw error;
  });
  if (found instanceof Refusal) return unknownWord(found, visit, typed);

  const { word, entries } = found.readings[0];
  const similar = entries.filter((entry) => entry.relation !== "opposite");
  const opposites = entries.slice(0, 2 * top).filter((entry) => entry.relation === "opposite");
  const { readings } = await call("similar", { word: word.lemma, top: 0 }, { signal })
    .catch(() => found);
  const others = [...found.readings, ...readings].map((reading) => reading.word)
    .filter((other, place, all) => all.findIndex(({ token }) => token === other.token) === place)
    .slice(1)
    .map((other) => html("a", { href: linkTo("word", { word: other.token }) },
      `${other.lemma} (${tagName(other.pos)})`));
  const senses = call("senses", { word: word.token, top: 40 }, { signal });

  return [
    heading(word.lemma,
      [describeWord(word), others.length > 0 && [". Also ", joined(others, ", ")]]),
    wordTabs(word.token, "word"),
    warningsOf(found),
    html("div", { class: "beside" },
      html("div", {},
        similar.length === 0 ? notice("No word is used like this one.") : neighborTable(word,
          similar.slice(0, top), corpus, moreLink(similar.length - 1, top, most)),
        opposites.length > 0 && table(`${word.lemma} opposites`,
          neighborColumns(word, "opposite", []), opposites,
          { kind: "wide opposites", caption: "Used in the same places, to say the contrary." })),
      entries.length > 0 && later(visit, async () =>
        mapOf(word, await senses.then((answer) => answer.senses, () => []), similar, opposites))),
    later(visit, () => senses.then(
      (answer) => [warningsOf(answer), senseSections(word, answer.senses, corpus)],
      (error) => [html("h2", {}, "Senses"), failure(error)])),
  ];
}
