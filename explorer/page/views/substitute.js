// Substitutes for a word in the reader's own sentence.

import { call } from "../api.js";
import { html } from "../dom.js";
import { corpusText } from "../language.js";
import { linkTo, linkWith, numberIn } from "../links.js";
import { form, labelled } from "../widgets/controls.js";
import { later, warningsOf } from "../widgets/messages.js";
import { bar, countColumn, table } from "../widgets/table.js";
import { heading } from "../widgets/text.js";

/**
 * The words and what lies between them, as the browser divides them for any language.
 * @param {string} text
 * @returns {{segment: string, index: number, isWordLike: boolean}[]}
 */
function piecesOf(text) {
  // @ts-ignore This TypeScript's library does not have it yet.
  return [...new Intl.Segmenter(undefined, { granularity: "word" }).segment(text)];
}

/**
 * Each word is a link that chooses it. With Shift, the choice grows to a term of several words.
 * @param {string} text
 * @param {number} from
 * @param {number} to
 */
function clickableSentence(text, from, to) {
  const pieces = piecesOf(text).map(({ segment, index, isWordLike }) => {
    if (!isWordLike) return segment;
    const end = index + segment.length;
    /** @param {MouseEvent} event */
    const onclick = (event) => {
      if (!event.shiftKey || to === 0) return;
      event.preventDefault();
      location.hash = linkWith({ from: Math.min(from, index), to: Math.max(to, end) });
    };
    return html("a", {
      id: `word-${index}`,
      href: linkWith({ from: index, to: end }),
      "aria-current": index >= from && end <= to && "true",
      onclick,
    }, segment);
  });
  return html("p", { class: "own-sentence", ...corpusText() }, pieces);
}

/**
 * @param {string[]} pieces The text before the word, the word, and the rest.
 * @param {CallOptions} options
 */
async function substitutes(pieces, options) {
  // The API finds the word by its square brackets.
  const [left, word, right] = pieces.map((text) => text.replaceAll("[", "(").replaceAll("]", ")"));
  const sentence = `${left}[${word}]${right}`;
  const found = await call("substitute", { sentence, top: 12 }, options);
  /** @param {Entry} entry */
  const why = (entry) => html("a",
    { ...corpusText(), href: linkTo("why", { a: found.word.token, b: entry.token }) },
    entry.inflected);
  /** @type {Column<Entry>[]} */
  const columns = [
    { name: "substitute", value: (entry) => entry.inflected, show: why },
    { name: "lemma", value: (entry) => entry.lemma, only: "file" },
    {
      name: "share",
      value: (entry) => entry.score,
      show: (entry) => bar(entry.score),
      kind: "number",
      sorts: true,
    },
    countColumn("frequency", (entry) => entry.frequency, (entry) => ({ word: entry.token })),
  ];
  return [warningsOf(found), table(`${word} substitutes`, columns, found.entries, {
    kind: "medium",
    caption: `These are like “${word}” and fit the sentence. All candidates together have 100%.`,
  })];
}

/** @type {View} */
export function substituteView(visit) {
  const { parameters } = visit;
  const text = parameters.get("text") || "";
  const [from, to] = [numberIn(parameters, "from", 0), numberIn(parameters, "to", 0)];
  const input = html("input", {
    value: text, maxlength: 500, required: true, ...corpusText(), "data-start": text === "",
  });
  const pieces = [text.slice(0, from), text.slice(from, to), text.slice(to)];
  return [
    heading("Substitute", "What else could stand in a word's place, as this corpus uses words"),
    html("div", { class: "sentence-form" }, form("Use it",
      () => linkTo("substitute", { text: input.value.trim() }), labelled("Your sentence", input))),
    text !== "" && [
      clickableSentence(text, from, to),
      html("p", { class: "hint" }, "Click a word. For a term, click its first word, and then its "
        + "last with Shift."),
    ],
    pieces[1] !== "" && later(visit, (options) => substitutes(pieces, options)),
  ];
}
