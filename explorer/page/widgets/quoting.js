// The button that copies a quotation.

import { call } from "../api.js";
import { citation } from "../citation.js";
import { html, refill } from "../dom.js";
import { corpusText } from "../language.js";
import { placeOfLine } from "../links.js";

/** Shows what was copied. A browser may refuse to copy, and then the reader does it from here. */
export const copied = html("div", { class: "copied", role: "status" });

/** @param {string} text */
async function copy(text) {
  const quotation = html("span", corpusText(), text);
  let lead = "Copied: ";
  try {
    await navigator.clipboard.writeText(text);
  } catch (error) {
    lead = "Press Ctrl-C to copy: ";
  }
  refill(copied, html("p", {}, html("b", {}, lead), quotation),
    html("button", { type: "button", onclick: () => refill(copied) }, "Close"));
  /** @type {Selection} */ (getSelection()).selectAllChildren(quotation);
}

/**
 * @param {() => Promise<string> | string} textOf
 * @param {Source} source
 * @param {Overview} corpus
 */
export function copyButton(textOf, source, corpus) {
  const onclick = async () => copy(citation(await textOf(), source, corpus));
  const title = "Copy the quotation with its source";
  return html("button", { type: "button", class: "copy", title, onclick }, "Copy");
}

/**
 * A line may be cut, and lacks the spaces next to its word, so its sentence is fetched.
 * @param {Line} line
 * @param {Overview} corpus
 */
export function copyLineButton(line, corpus) {
  const place = placeOfLine(line);
  /** @param {string} text */
  const squeezed = (text) => text.replace(/\s/g, "");
  const textOf = async () => {
    const { sentences: [found] } = await call("document", { ...place, top: 1 })
      .catch(() => ({ sentences: [] }));
    const isIt = found && squeezed(found.text).includes(squeezed(place.quote));
    return isIt ? found.text : `${line.left} ${line.word} ${line.right}`;
  };
  return corpus.has_sources && copyButton(textOf, line, corpus);
}
