// Failures, warnings, and the wait for an answer.

import { forReader } from "../advice.js";
import { Refusal, call } from "../api.js";
import { html, joined, refill } from "../dom.js";
import { currentPlace, linkWith } from "../links.js";
import { shown, splitToken } from "../wording.js";
import { editPattern } from "./search.js";
import { syntaxHelp } from "./syntax.js";

/**
 * Every message of the server passes through here.
 * @param {string} message
 */
function asSentence(message) {
  return forReader(message, [...currentPlace().parameters.values()].join(" "))
    .replace(/^[a-z]+ /, (word) => word[0].toUpperCase() + word.slice(1))
    .replace(/\.?$/, ".");
}

/** @param {Child} text */
export const notice = (text) => html("p", { class: "notice" }, text);

/** @param {{warnings: string[]}} answer */
export const warningsOf = (answer) => answer.warnings.map((text) => notice(asSentence(text)));

/** @param {unknown} error */
export function failure(error) {
  const message = error instanceof Error ? error.message : String(error);
  // A wrong pattern comes with two more lines: the pattern, and a mark under the place.
  const [first, ...pointer] = message.split("\n");
  const alert = html("div", { class: "notice failure", role: "alert" }, asSentence(first),
    pointer.length > 0 && html("pre", { tabindex: 0 }, pointer.join("\n")));
  if (pointer.length === 0) return alert;
  const pattern = pointer[0].trim();
  if (pattern === currentPlace().parameters.get("word"))
    editPattern(pattern, pointer[pointer.length - 1].indexOf("^") - pointer[0].indexOf(pattern));
  return [alert, syntaxHelp()];
}

/**
 * The same, with links to what the reader may have meant by an unknown word.
 * @param {unknown} error
 * @param {Visit} visit
 * @returns {Promise<Child>}
 */
export async function failureWithSpellings(error, { parameters, signal }) {
  const text = splitToken(parameters.get("word") || "").lemma;
  if (!(error instanceof Refusal && error.status === 404 && text)) return failure(error);
  const { words } = await call("complete", { text, top: 6 }, { signal })
    .catch(() => ({ words: [] }));
  const links = [...new Map(words.map((word) => [word.lemma, shown(word)]))]
    .filter(([word]) => word !== text.toLowerCase())
    .map(([word, name]) => html("a", { href: linkWith({ word }) }, name));
  if (links.length === 0) return failure(error);
  return [
    failure(error.message.replace(/; near spellings: [^;]*$/, "")),
    html("p", { class: "lead" }, "Try ", joined(links, ", "), "."),
  ];
}

/**
 * A part of a view that comes when its answer does, and shows the progress until then.
 * @param {Visit} visit
 * @param {(options: CallOptions) => Promise<Child>} make
 */
export function later(visit, make) {
  const bar = html("progress", { "aria-label": "Progress" });
  const label = html("span", {}, "Working");
  const place = html("div", { "aria-busy": "true" }, html("p", { class: "waiting" }, bar, label));
  /** @param {Stage} stage */
  const onProgress = ({ stage, done, total }) => {
    if (stage) label.textContent = asSentence(stage).slice(0, -1);
    if (total > 0) bar.value = done / total;
  };
  make({ signal: visit.signal, onProgress })
    .catch((error) => failureWithSpellings(error, visit))
    .then((content) => {
      refill(place, content);
      place.removeAttribute("aria-busy");
    });
  return place;
}

/**
 * A button that does something slow, with the progress or the failure shown in `status`.
 * @param {Visit} visit
 * @param {string} label
 * @param {HTMLElement} status
 * @param {(options: CallOptions) => Promise<Child>} act
 */
export function slowButton(visit, label, status, act) {
  const onclick = () => refill(status, later(visit, act));
  return html("button", { type: "button", onclick }, label);
}
