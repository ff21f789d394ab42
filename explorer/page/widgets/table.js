import { html } from "../dom.js";
import { saveTable } from "../download.js";
import { percent } from "../wording.js";
import { linesLink } from "./text.js";

/**
 * A table with a button that saves it. It is sorted by the column that `sorts`, greatest first.
 * @template Row, Saved
 * @param {string} name For the file, and for a screen reader.
 * @param {Column<Row>[]} columns
 * @param {Row[]} given
 * @param {{kind?: string, caption?: Child, tools?: Child,
 *   saved?: [Column<Saved>[], Saved[]] | false}} options `saved` is what the file has instead, or
 *   false for no file.
 */
export function table(name, columns, given, options = {}) {
  const { kind = "", caption = null, tools = null, saved } = options;
  const shown = columns.filter((column) => column.only !== "file");
  const key = shown.find((column) => column.sorts);
  const rows = key ? [...given].sort((a, b) => Number(key.value(b)) - Number(key.value(a))) : given;
  /** @param {Row} row */
  const cellsOf = (row) => shown.map(({ show, value, leadsTo, kind: cellKind = null }) => {
    const content = show ? show(row) : String(value(row));
    const href = leadsTo && leadsTo(row);
    // The keyboard has the row's own link to the same place.
    return html("td", { class: cellKind },
      href ? html("a", { class: "derived", href, tabindex: -1 }, content) : content);
  });
  const heads = shown.map((column) => html("th",
    { scope: "col", class: column.kind || null, "aria-sort": column === key && "descending" },
    column.href ? html("a", { href: column.href }, column.name) : column.name));
  const onclick = () => (saved ? saveTable(name, ...saved) : saveTable(name, columns, rows));
  return html("figure", { class: kind },
    html("div", { class: "scroll", tabindex: 0, role: "group", "aria-label": name },
      html("table", {},
        html("thead", {}, html("tr", {}, heads)),
        html("tbody", {}, rows.map((row) => html("tr", {}, cellsOf(row)))))),
    html("figcaption", {}, html("span", {}, caption), html("span", { class: "tools" }, tools,
      saved !== false
        && html("button", { type: "button", "aria-label": `CSV of ${name}`, onclick }, "CSV"))));
}

/**
 * @param {number} share From 0 to 1.
 * @param {string} text
 */
export function bar(share, text = percent(share)) {
  const filled = html("span");
  filled.style.width = `${100 * Math.max(0, Math.min(1, share))}%`;
  return [html("span", { class: "bar" }, filled), html("span", { class: "figure" }, text)];
}

/**
 * Counts of uses, each a link to its lines.
 * @template Row
 * @param {string} name
 * @param {(row: Row) => number} value
 * @param {(row: Row) => Query} linesOf
 * @param {string} kind
 * @returns {Column<Row>}
 */
export function countColumn(name, value, linesOf, kind = "number") {
  return { name, value, show: (row) => linesLink(value(row), linesOf(row)), kind };
}
