// A sentence in its document.

import { call } from "../api.js";
import { html } from "../dom.js";
import { corpusText } from "../language.js";
import { pager } from "../widgets/controls.js";
import { copyButton } from "../widgets/quoting.js";
import { heading } from "../widgets/text.js";
import { count, fileName } from "../wording.js";

const PAGE_SENTENCES = 40;

/**
 * The sentences that start in one line of the file make a paragraph.
 * @param {Answers["document"]} page
 * @param {Overview} corpus
 */
function paragraphs({ sentences, offset, cited, file, fields }, corpus) {
  /** @type {HTMLElement[]} */
  const made = [];
  sentences.forEach(({ line, text }, place) => {
    if (place === 0 || line !== sentences[place - 1].line) {
      made.push(html("p", { "data-line": line, ...corpusText(fields) }));
    }
    const paragraph = made[made.length - 1];
    if (offset + place !== cited) paragraph.append(text, " ");
    else paragraph.append(html("mark", { tabindex: -1, "data-start": true }, text), " ",
      copyButton(() => text, { file, line, fields }, corpus), " ");
  });
  return made;
}

/** @type {View} */
export async function documentView({ parameters, corpus, signal }) {
  const query = Object.fromEntries(parameters);
  const page = await call("document", { ...query, top: PAGE_SENTENCES }, { signal });
  const end = page.offset + page.sentences.length;
  return [
    heading(fileName(page.file),
      `Sentences ${count(page.offset + 1)} to ${count(end)} of ${count(page.total)}`),
    html("div", { class: "document" },
      html("article", {}, paragraphs(page, corpus), pager(page.offset, PAGE_SENTENCES, page.total)),
      html("dl", {}, [["file", page.file], ...Object.entries(page.fields)]
        .map(([name, value]) => [html("dt", {}, name), html("dd", {}, value)]))),
  ];
}
