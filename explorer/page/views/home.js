// What the corpus is, and words to try.

import { call } from "../api.js";
import { html } from "../dom.js";
import { NO_FIELDS, dividingFields } from "../fields.js";
import { linkTo, numberIn } from "../links.js";
import { moreLink } from "../widgets/controls.js";
import { later, notice } from "../widgets/messages.js";
import { countColumn, table } from "../widgets/table.js";
import { heading, tagOf, wordLink, wordLinks } from "../widgets/text.js";
import { count, counted, outsideName, shown, tagName } from "../wording.js";

const FIRST_GROUPS = ["nouns", "verbs", "adjectives", "names", "terms"];

/** @param {Word[]} words */
function suggestions(words) {
  /** @param {Word} word */
  const groupOf = (word) => `${/[ -]/.test(word.lemma) ? "term" : tagName(word.pos) || "word"}s`;
  const present = words.map(groupOf);
  const groups = new Set([...FIRST_GROUPS.filter((group) => present.includes(group)), ...present]);
  return html("dl", { class: "suggestions" }, [...groups].map((group) => [
    html("dt", {}, group),
    html("dd", {}, words.filter((word) => groupOf(word) === group).map((word) => wordLink(word))),
  ]));
}

/** @param {Field} field */
function valuesOf({ values, distinct, is_ordered: isOrdered }) {
  if (isOrdered && distinct > 2) return `${values[0].value} to ${values[values.length - 1].value}`;
  const commonest = [...values].sort((a, b) => b.documents - a.documents).slice(0, 5);
  return commonest.map(({ value }) => value).join(", ") + (distinct > 5 ? ", …" : "");
}

/**
 * Nothing for a thesaurus that has drawn on no other text.
 * @param {Visit} visit
 * @param {CallOptions} options
 */
async function unusualWords({ parameters, corpus }, options) {
  const top = numberIn(parameters, "top", 8);
  const { words } = await call("unusual", { top }, options).catch(() => ({ words: [] }));
  /** @type {(name: string, side: "here" | "elsewhere") => Column<Unusual>} */
  const neighbors = (name, side) => ({
    name,
    value: (row) => row[side].map(shown).join("; "),
    show: (row) => wordLinks(row[side].slice(0, 4)),
    kind: "words",
  });
  /** @type {Column<Unusual>[]} */
  const columns = [
    {
      name: "word",
      value: (row) => shown(row.word),
      show: ({ word }) => [wordLink(word), tagOf(word)],
    },
    countColumn("frequency", (row) => row.word.frequency, (row) => ({ word: row.word.token }),
      "number spare"),
    { name: "agreement", value: (row) => row.agreement, only: "file" },
    neighbors("here it is used like", "here"),
    neighbors(`in ${outsideName(corpus)}, like`, "elsewhere"),
  ];
  return words.length > 0 && [
    html("h2", {}, "Words that this corpus uses in its own way"),
    table("unusual words", columns, words, {
      kind: "wide unusual", caption: "The surest first.", tools: moreLink(words.length, top, 128),
    }),
  ];
}

/** @type {View} */
export function homeView(visit) {
  const { corpus } = visit;
  /** @type {Column<Field>[]} */
  const columns = [
    { name: "field", value: (field) => field.name },
    { name: "values", value: (field) => count(field.distinct), kind: "number" },
    { name: "such as", value: valuesOf, kind: "clipped" },
  ];
  const fields = dividingFields(corpus);
  // Checksums and addresses say nothing of a corpus, so they are only named.
  const telling = fields.filter((one) => one.is_ordered || one.distinct < corpus.documents);
  const listed = telling.length > 0 ? telling : fields;
  const others = fields.filter((field) => !listed.includes(field)).map((field) => field.name);
  return [
    heading(corpus.name, `${counted(corpus.tokens, "token")} in `
      + `${counted(corpus.sentences, "sentence")} and ${counted(corpus.documents, "document")}`),
    html("p", { class: "lead" }, `A thesaurus of ${count(corpus.entries)} words and terms, made `
      + `from this text by the method ${corpus.method}, with `
      + `${corpus.background ? `${outsideName(corpus)} as its` : "no"} background. `,
    "Look up a word, a phrase or ", html("a", { href: linkTo("patterns") }, "any pattern"),
    " to see what is used like it, when it is used, and its sentences."),
    !corpus.has_sources && notice("This thesaurus was built without its text, so sentences are "
      + "shown as lemmas."),
    html("h2", {}, "Words to try"),
    suggestions(corpus.suggestions),
    later(visit, (options) => unusualWords(visit, options)),
    html("h2", {}, "The documents"),
    fields.length === 0 ? html("p", {}, NO_FIELDS) : table("fields", columns, listed, {
      kind: "wide",
      caption: "These fields can filter a concordance, or divide the corpus for a comparison."
        + (others.length > 0 ? ` Each document also has its own ${others.join(", ")}.` : ""),
    }),
  ];
}
