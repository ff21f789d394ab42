// Why two words are neighbours: the contexts that they share, and those that fit only one.

import { call } from "../api.js";
import { html } from "../dom.js";
import { numberIn } from "../links.js";
import { moreLink } from "../widgets/controls.js";
import { failure, warningsOf } from "../widgets/messages.js";
import { table } from "../widgets/table.js";
import { heading, lineColumns, linesLink, sentence, wordLink } from "../widgets/text.js";
import { count, outsideName, percent, rounded, shown, within } from "../wording.js";

/**
 * @param {Direction} direction
 * @param {"shared" | "exclusive"} kind
 * @param {Overview} corpus
 * @param {number} top
 */
function contextTable(direction, kind, corpus, top) {
  const [word, other] = [shown(direction.word), shown(direction.other)];
  const contexts = direction[kind];
  if (contexts.length === 0) {
    return html("p", { class: "subtitle" }, kind === "shared"
      ? `No sentence with “${word}” suits “${other}”.`
      : `No sentence with “${word}” rules out “${other}”.`);
  }
  /** @type {Column<Context>[]} */
  const columns = [{
    name: kind === "shared" ? `“${other}” would fit here` : `“${other}” would not fit here`,
    value: () => null,
    show: (context) => sentence(context, corpus),
    kind: "prose",
    only: "page",
  }, ...lineColumns(corpus)];
  for (const name of /** @type {const} */ (["context", "times", "probability", "share", "odds"])) {
    columns.push({ name, value: (context) => context[name], only: "file" });
  }
  const tools = kind === "shared" && direction.word.token < direction.other.token
    && moreLink(contexts.length, top, 200);
  return table(`${word} ${other} ${kind} contexts`, columns, contexts, { kind: "wide", tools });
}

/**
 * @param {WordList} list
 * @param {Word} other
 */
function verdict({ word, entries }, other) {
  const place = entries.findIndex((entry) => entry.token === other.token);
  if (place < 0)
    return `“${shown(other)}” is not among the nearest neighbours of “${shown(word)}”.`;
  const { relation, confidence } = entries[place];
  const rank = `“${shown(other)}” is neighbour ${place + 1} of “${shown(word)}”`;
  if (relation === "opposite") return `${rank}, and seems to be its opposite.`;
  return confidence === null ? `${rank}.` : `${rank}, with a confidence of ${percent(confidence)}.`;
}

/** @type {View} */
export async function whyView({ parameters, corpus, signal }) {
  const [a, b] = [parameters.get("a"), parameters.get("b")];
  const where = parameters.getAll("where");
  const top = numberIn(parameters, "top", 4);
  const most = Math.min(200, corpus.neighbors);
  const [[explained], [list], [{ word: other }]] = await Promise.all([
    Promise.allSettled([call("explain", { a, b, where, top }, { signal })]),
    call("similar", { word: a, where, top: most }, { signal }).then((found) => found.readings),
    call("similar", { word: b, top: 0 }, { signal }).then((found) => found.readings),
  ]);
  const title = heading([wordLink(list.word), " and ", wordLink(other)],
    verdict(list, other).replace(/\.$/, `${within(where)}.`));
  if (explained.status === "rejected") return [title, failure(explained.reason)];

  const { directions, terms, score, outside_share: outside } = explained.value;
  const basis = directions.map(({ word, contexts }, place) => [
    place === 0 ? "This rests on " : ", and ",
    contexts < word.frequency && `${count(contexts)} of `, "the ",
    linesLink(word.frequency, { word: word.token, where }), ` uses of “${shown(word)}”`]);
  /** @param {"shared" | "exclusive"} kind */
  const both = (kind) => html("div", { class: "halves" },
    directions.map((direction) => contextTable(direction, kind, corpus, top)));
  /** @type {Column<{name: string, value: number}>[]} */
  const columns = [
    { name: "step", value: (term) => term.name },
    { name: "adds", value: (one) => one.value, show: (one) => rounded(one.value), kind: "number" },
  ];
  return [
    title,
    warningsOf(explained.value),
    html("p", {}, basis, ". ", outside !== null && html("span", { id: "outside" },
      `${percent(outside)} of the likeness comes from ${outsideName(corpus)}, and the rest from `
      + "this corpus.")),
    html("h2", {}, "Contexts that they share"),
    both("shared"),
    html("h2", {}, "Contexts that fit only one"),
    both("exclusive"),
    html("details", {}, html("summary", {}, `How the score of ${rounded(score)} adds up`),
      table("score", columns, terms)),
  ];
}
