// Files for the reader to save.

/**
 * @param {string} name
 * @param {string} text
 */
export function save(name, text) {
  // Without the byte order mark, Excel does not read CSV as UTF-8.
  const marked = name.endsWith(".csv") ? `\ufeff${text}` : text;
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([marked], { type: "application/octet-stream" }));
  link.download = name.replace(/[^\p{L}\p{N}.]+/gu, "-").replace(/^[-.]+/, "");
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

/**
 * Text that a spreadsheet would take for a formula gets a leading apostrophe.
 * @param {Cell} cell
 */
function csvField(cell) {
  if (typeof cell !== "string") return cell === null ? "" : String(cell);
  const text = /^\s*[=+\-@]/.test(cell) ? `'${cell}` : cell;
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/**
 * @template Row
 * @param {string} name
 * @param {Column<Row>[]} columns
 * @param {Row[]} rows
 */
export function saveTable(name, columns, rows) {
  const saved = columns.filter((column) => column.only !== "page");
  const cells = rows.map((row) => saved.map((column) => column.value(row)));
  const lines = [saved.map((column) => column.name), ...cells];
  save(`${name}.csv`, lines.map((line) => `${line.map(csvField).join(",")}\r\n`).join(""));
}

/**
 * @param {string} name
 * @param {SVGSVGElement} chart
 */
export function saveChart(name, chart) {
  const copy = /** @type {SVGSVGElement} */ (chart.cloneNode(true));
  for (const link of copy.querySelectorAll("a")) link.replaceWith(...link.childNodes);
  // XML has no way to write a control character.
  save(`${name}.svg`, new XMLSerializer().serializeToString(copy).replace(/\p{Cc}/gu, " "));
}
