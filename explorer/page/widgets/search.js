// The search box, with completion. It follows the ARIA pattern of a combobox.

import { call } from "../api.js";
import { html, refill } from "../dom.js";
import { corpusText } from "../language.js";
import { currentPlace, go, linkTo } from "../links.js";
import { count, shown } from "../wording.js";
import { tagOf } from "./text.js";

export const PATTERN_VIEWS = [["word", "Neighbours"], ["concordance", "Concordance"],
  ["frequency", "Frequency"], ["collocations", "Collocations"], ["senses", "Senses"],
  ["follow", "Change"]];

/**
 * A reader of one pattern's concordance or chart sees the same of the next.
 * @param {string} word
 */
function linkFor(word) {
  const { view } = currentPlace();
  return linkTo(PATTERN_VIEWS.some(([name]) => name === view) ? view : "word", { word });
}

/**
 * Puts a pattern back in the box, with the cursor at this place.
 * @param {string} pattern
 * @param {number} place
 */
export function editPattern(pattern, place = pattern.length) {
  const input = /** @type {HTMLInputElement} */ (document.getElementById("search"));
  input.value = pattern;
  input.focus();
  input.setSelectionRange(place, place);
}

export function searchBox() {
  const list = html("ul", { id: "completions", role: "listbox", hidden: true });
  const input = html("input", {
    id: "search", type: "search", role: "combobox", placeholder: "Word, phrase or pattern",
    autocomplete: "off", autocapitalize: "off", spellcheck: "false",
    "aria-label": "Word, phrase or pattern",
    "aria-autocomplete": "list", "aria-controls": list.id, "aria-expanded": "false",
  });
  /** @type {Word[]} */
  let words = [];
  let active = -1;
  let asking = new AbortController();

  /** @param {number} place */
  function activate(place) {
    active = place;
    [...list.children].forEach((item, i) => item.setAttribute("aria-selected", `${i === place}`));
    input.setAttribute("aria-activedescendant", place < 0 ? "" : list.children[place].id);
  }

  /** @param {Answers["complete"]} found */
  function offer(found) {
    asking.abort();
    words = found.words;
    list.hidden = words.length === 0;
    list.setAttribute("aria-label", found.is_guess ? "Near spellings" : "Completions");
    input.setAttribute("aria-expanded", `${!list.hidden}`);
    refill(list, words.map((word, place) =>
      html("li", { id: `completion-${place}`, role: "option", onclick: () => open(word.token) },
        html("span", {}, html("bdi", corpusText(), shown(word)), tagOf(word)),
        html("small", {}, count(word.frequency)))));
    activate(-1);
  }
  const close = () => offer({ words: [], is_guess: false });

  /** @param {string} word */
  function open(word) {
    close();
    input.value = "";
    if (word) go(linkFor(word));
  }

  input.addEventListener("input", () => {
    asking.abort();
    asking = new AbortController();
    // A failure shows when the word is looked up.
    call("complete", { text: input.value }, { signal: asking.signal }).then(offer, () => {});
  });
  input.addEventListener("keydown", (event) => {
    if (event.isComposing) return;
    const step = event.key === "ArrowDown" ? 1 : event.key === "ArrowUp" ? -1 : 0;
    if (step !== 0) activate((active + step + words.length + 2) % (words.length + 1) - 1);
    else if (event.key === "Enter") open(active < 0 ? input.value.trim() : words[active].token);
    else if (event.key === "Escape" && !list.hidden) close();
    else return;
    event.preventDefault();
  });
  input.addEventListener("blur", close);
  // Otherwise the box would lose the focus, and close, before the click.
  list.addEventListener("mousedown", (event) => event.preventDefault());
  return html("div", { class: "search", role: "search" }, input, list,
    html("a", { href: linkTo("patterns"), "aria-label": "Help on patterns" }, "?"));
}
