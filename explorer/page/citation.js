// A quotation as an article cites it.

import { citingFields } from "./fields.js";
import { fileName } from "./wording.js";

const AUTHORS = /author|creator|speaker|writer|president/i;
const NOT_NAMES = /(id|ids|gender|sex|birth|death|party|post|role|url)$/i;

/**
 * “The sentence.” (author, title, year, page). Without a title it names the file, and without a
 * page the line.
 * @param {string} text
 * @param {Source} source
 * @param {Overview} corpus
 */
export function citation(text, { file, line, fields }, corpus) {
  const known = Object.entries(fields);
  /** @param {RegExp} pattern */
  const value = (pattern) => (known.find(([name]) => pattern.test(name)) || [])[1];
  // Of a surname and a whole name, the longer.
  const [named] = known.filter(([name]) => AUTHORS.test(name) && !NOT_NAMES.test(name))
    .map(([, one]) => one).sort((a, b) => b.length - a.length);
  const group = corpus.fields.find(({ name, is_ordered: isOrdered }) =>
    !isOrdered && citingFields(corpus).includes(name));
  const author = value(/^author$/i) || named
    || (group && (known.find(([name]) => name === group.name) || [])[1]);
  // The lines of a PDF are its pages.
  const page = value(/^pages?$/i) || (/\.pdf$/i.test(file || "") && line);
  const parts = [
    author,
    value(/^title$/i) || (file && fileName(file)),
    value(/^year$/i) || value(/^date$/i),
    page ? `p. ${page}` : line && `line ${line}`,
  ];
  return `“${text.trim().replace(/\s+/g, " ")}” (${parts.filter(Boolean).join(", ")})`;
}
