import { html } from "../dom.js";
import { saveTable } from "../download.js";
import { count, percent } from "../wording.js";

/**
 * A table with a button that saves it.
 * @template Row
 * @param {string} name For the file, and for a screen reader.
 * @param {Column<Row>[]} columns
 * @param {Row[]} rows
 * @param {{kind?: string, caption?: Child, tools?: Child}} options
 */
export function table(name, columns, rows, { kind = "", caption = null, tools = null } = {}) {
  const shown = columns.filter((column) => column.only !== "file");
  /** @param {Row} row */
  const cellsOf = (row) => shown.map(({ show, value, kind: cellKind = null }) =>
    html("td", { class: cellKind }, show ? show(row) : String(value(row))));
  const heads = shown.map((column) =>
    html("th", { scope: "col", class: column.kind || null }, column.name));
  const onclick = () => saveTable(name, columns, rows);
  return html("figure", { class: kind },
    html("div", { class: "scroll", tabindex: 0, role: "group", "aria-label": name },
      html("table", {},
        html("thead", {}, html("tr", {}, heads)),
        html("tbody", {}, rows.map((row) => html("tr", {}, cellsOf(row)))))),
    html("figcaption", {}, html("span", {}, caption), html("span", { class: "tools" }, tools,
      html("button", { type: "button", "aria-label": `CSV of ${name}`, onclick }, "CSV"))));
}

/**
 * @param {number} share From 0 to 1.
 * @param {string} text
 */
export function bar(share, text = percent(share)) {
  const filled = html("span");
  filled.style.width = `${100 * Math.min(1, share)}%`;
  return [html("span", { class: "bar" }, filled), html("span", { class: "figure" }, text)];
}

/**
 * @template Row
 * @param {string} name
 * @param {(row: Row) => number} value
 * @param {string} kind
 * @returns {Column<Row>}
 */
export function countColumn(name, value, kind = "number") {
  return { name, value, show: (row) => count(value(row)), kind };
}
