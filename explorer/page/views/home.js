// What the corpus is, and words to try.

import { html } from "../dom.js";
import { NO_FIELDS, dividingFields } from "../fields.js";
import { notice } from "../widgets/messages.js";
import { countColumn, table } from "../widgets/table.js";
import { heading, wordLink } from "../widgets/text.js";
import { count, counted, tagName } from "../wording.js";

const FIRST_GROUPS = ["nouns", "verbs", "adjectives", "terms"];

/** @param {Word[]} words */
function suggestions(words) {
  /** @param {Word} word */
  const groupOf = (word) => `${/[ -]/.test(word.lemma) ? "term" : tagName(word.pos) || "word"}s`;
  const present = words.map(groupOf);
  const groups = new Set([...FIRST_GROUPS.filter((group) => present.includes(group)), ...present]);
  return html("dl", { class: "suggestions" }, [...groups].map((group) => [
    html("dt", {}, group),
    html("dd", {}, words.filter((word) => groupOf(word) === group).map(wordLink)),
  ]));
}

/** @param {Field} field */
function valuesOf({ values, distinct, is_ordered: isOrdered }) {
  if (isOrdered && distinct > 2) return `${values[0].value} to ${values[values.length - 1].value}`;
  const commonest = [...values].sort((a, b) => b.documents - a.documents).slice(0, 5);
  return commonest.map(({ value }) => value).join(", ") + (distinct > 5 ? ", …" : "");
}

/** @type {View} */
export function homeView({ corpus }) {
  /** @type {Column<Field>[]} */
  const columns = [
    { name: "field", value: (field) => field.name },
    countColumn("values", (field) => field.distinct),
    { name: "such as", value: valuesOf, kind: "clipped" },
  ];
  const fields = dividingFields(corpus);
  // Checksums and addresses say nothing of a corpus, so they are only named.
  const telling = fields.filter((one) => one.is_ordered || one.distinct < corpus.documents);
  const shown = telling.length > 0 ? telling : fields;
  const others = fields.filter((field) => !shown.includes(field)).map((field) => field.name);
  return [
    heading(corpus.name, `${counted(corpus.tokens, "token")} in `
      + `${counted(corpus.sentences, "sentence")} and ${counted(corpus.documents, "document")}`),
    html("p", { class: "lead" }, `A thesaurus of ${count(corpus.entries)} words and terms, made `
      + `from this text by the method ${corpus.method}. Look one up to see the words that are used `
      + "like it, and the sentences that show why."),
    !corpus.has_sources && notice("This thesaurus keeps no text, so sentences are shown as lemmas. "
      + "Build it without --no-sources to read them as they were written."),
    html("h2", {}, "Words to try"),
    suggestions(corpus.suggestions),
    html("h2", {}, "The documents"),
    fields.length === 0 ? html("p", {}, NO_FIELDS) : table("fields", columns, shown, {
      kind: "wide",
      caption: "These fields can filter a concordance, or divide the corpus for a comparison."
        + (others.length > 0 ? ` Each document also has its own ${others.join(", ")}.` : ""),
    }),
  ];
}
