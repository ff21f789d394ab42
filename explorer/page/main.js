// Shows the view that the URL names.

import { call } from "./api.js";
import { html, refill } from "./dom.js";
import { setLanguage } from "./language.js";
import { currentPlace, linkTo } from "./links.js";
import { collocationsView } from "./views/collocations.js";
import { compareView } from "./views/compare.js";
import { concordanceView } from "./views/concordance.js";
import { documentView } from "./views/document.js";
import { followView } from "./views/follow.js";
import { frequencyView } from "./views/frequency.js";
import { homeView } from "./views/home.js";
import { keywordsView } from "./views/keywords.js";
import { patternsView } from "./views/patterns.js";
import { reviewView } from "./views/review.js";
import { sensesView } from "./views/senses.js";
import { substituteView } from "./views/substitute.js";
import { termsView } from "./views/terms.js";
import { whyView } from "./views/why.js";
import { wordView } from "./views/word.js";
import { failure, failureWithSpellings } from "./widgets/messages.js";
import { copied } from "./widgets/quoting.js";
import { searchBox } from "./widgets/search.js";
import { heading } from "./widgets/text.js";

/** @type {Map<string, View>} */
const VIEWS = new Map(Object.entries({
  "": homeView,
  word: wordView,
  why: whyView,
  concordance: concordanceView,
  document: documentView,
  frequency: frequencyView,
  collocations: collocationsView,
  senses: sensesView,
  follow: followView,
  keywords: keywordsView,
  patterns: patternsView,
  compare: compareView,
  terms: termsView,
  substitute: substituteView,
  review: reviewView,
}));
const MENU = [["keywords", "Compare"], ["terms", "Terms"], ["substitute", "Substitute"],
  ["review", "Review"]];

const main = /** @type {HTMLElement} */ (document.getElementById("view"));
const home = html("a", { class: "brand", href: linkTo("") }, "pds");
const menu = html("nav", { "aria-label": "Main" });
let leaving = new AbortController();
/** @type {string | null} */
let shownView = null;

/**
 * @param {string} view
 * @param {URLSearchParams} parameters
 * @param {AbortSignal} signal
 * @returns {Promise<Child>}
 */
async function contentOf(view, parameters, signal) {
  // Asked for each time, since the thesaurus may have been built again.
  const corpus = await call("overview", {}, { signal });
  refill(home, "pds ", html("span", {}, corpus.name));
  setLanguage(corpus.language);
  const visit = { parameters, corpus, signal };
  try {
    const show = VIEWS.get(view);
    if (!show) throw new Error(`there is no view '${view}'; search for a word, or use the menu`);
    return await show(visit);
  } catch (error) {
    const title = parameters.get("word") || "This cannot be shown";
    return [heading(title), await failureWithSpellings(error, visit)];
  }
}

/**
 * Going back returns to where the reader was, as soon as the view has grown long enough.
 * @param {number} top
 * @param {AbortSignal} signal
 */
function restoreScroll(top, signal) {
  const watcher = new MutationObserver(() => scrollAgain());
  const scrollAgain = () => {
    if (!signal.aborted) scrollTo(0, top);
    if (signal.aborted || scrollY >= top - 1 || !main.querySelector("[aria-busy]")) {
      watcher.disconnect();
    }
  };
  watcher.observe(main, { childList: true, subtree: true });
  scrollAgain();
}

/**
 * A control that changed the same view keeps the focus. Otherwise the view's own start gets it.
 * @param {string} keptId
 * @param {AbortSignal} signal
 */
function placeReader(keptId, signal) {
  const saved = history.state;
  const kept = keptId ? document.getElementById(keptId) : null;
  const start = main.querySelector("[data-start]");
  const first = shownView === "" ? document.getElementById("search") : main.querySelector("h1");
  const target = /** @type {HTMLElement | null} */ (kept || start || first);
  // The reader may have begun to type the next word.
  const search = /** @type {HTMLInputElement} */ (document.getElementById("search"));
  if (target && !search.value) target.focus({ preventScroll: true });
  if (saved) {
    restoreScroll(saved.top, signal);
  } else if (!kept) {
    scrollTo(0, 0);
    if (start && start.getBoundingClientRect().bottom > innerHeight) {
      start.scrollIntoView({ block: "center" });
    }
  }
}

/**
 * @param {string} view
 * @param {Child} content
 * @param {string} keptId
 * @param {AbortSignal} signal
 */
function display(view, content, keptId, signal) {
  // The old height stays until the parts are there, or the page would jump while they come.
  main.style.minHeight = keptId ? `${scrollY + innerHeight - main.offsetTop}px` : "";
  refill(main, content);
  shownView = view;
  const title = main.querySelector("h1");
  document.title = `${title ? title.textContent : view} · pds`;
  placeReader(keptId, signal);
  main.removeAttribute("aria-busy");
}

async function showCurrentPlace() {
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  const { view, parameters } = currentPlace();
  const focused = document.activeElement;
  const keptId = view === shownView && focused && main.contains(focused) ? focused.id : "";
  main.setAttribute("aria-busy", "true");
  refill(copied);
  const section = view === "compare" ? "keywords" : view;
  refill(menu, MENU.map(([name, label]) =>
    html("a", { href: linkTo(name), "aria-current": name === section && "page" }, label)));

  const content = await contentOf(view, parameters, signal)
    .catch((error) => [heading("This cannot be shown"), failure(error)]);
  if (!signal.aborted) display(view, content, keptId, signal);
}

function rememberScroll() {
  if (!main.hasAttribute("aria-busy")) history.replaceState({ top: scrollY }, "");
}

refill(/** @type {HTMLElement} */ (document.getElementById("masthead")), home, searchBox(), menu);
main.after(copied);
history.scrollRestoration = "manual";
addEventListener("click", rememberScroll, { capture: true });
addEventListener("scrollend", rememberScroll);
addEventListener("hashchange", showCurrentPlace);
showCurrentPlace();
