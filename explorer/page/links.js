// The URLs of the views, such as "#/word?word=bank/NOUN". A URL holds all that a view shows.

/** @param {Query} query */
export function queryString(query) {
  const parameters = new URLSearchParams();
  for (const [name, given] of Object.entries(query)) {
    for (const value of [given].flat()) {
      if (value !== null && value !== "") parameters.append(name, String(value));
    }
  }
  const text = parameters.toString().replaceAll("%2F", "/");
  return text && `?${text}`;
}

/**
 * @param {string} view
 * @param {Query} query
 */
export const linkTo = (view, query = {}) => `#/${view}${queryString(query)}`;

export function currentPlace() {
  const [path, ...query] = location.hash.replace(/^#\/?/, "").split("?");
  return { view: path, parameters: new URLSearchParams(query.join("?")) };
}

/**
 * The present URL with some parameters changed.
 * @param {Query} changes
 */
export function linkWith(changes) {
  const { view, parameters } = currentPlace();
  const kept = [...parameters.keys()].map((name) => [name, parameters.getAll(name)]);
  return linkTo(view, { ...Object.fromEntries(kept), ...changes });
}

/**
 * The present view is shown afresh.
 * @param {string} link
 */
export function go(link) {
  if (link === location.hash) dispatchEvent(new Event("hashchange"));
  else location.hash = link;
}

/**
 * What names a line in an edit: its word in square brackets, among the nearest words.
 * @param {Line} line
 */
export function markedQuote({ left, word, right }) {
  /** @type {(text: string, from: number, to?: number) => string} */
  const cut = (text, from, to) =>
    [...text.split(/\s+/).slice(from, to).join(" ")].slice(10 * from, to && 10 * to).join("")
      .replaceAll("[", "(").replaceAll("]", ")");
  return `${cut(left, -10)} [${cut(word, 0, 10)}] ${cut(right, 0, 10)}`.trim();
}

/**
 * What finds a line's sentence in its document.
 * @param {Line} line
 */
export function placeOfLine(line) {
  // Whole characters, and without the marks of a cut sentence.
  const left = [...line.left.replace(/^… /, "")].slice(-30).join("");
  const right = [...line.right.replace(/…$/, "")].slice(0, 30).join("");
  const quote = `${left} ${[...line.word].slice(0, 100).join("")} ${right}`.trim();
  return { file: line.file, line: line.line, quote };
}

/**
 * @param {URLSearchParams} parameters
 * @param {string} name
 * @param {number} usual
 */
export const numberIn = (parameters, name, usual) => Number(parameters.get(name)) || usual;
