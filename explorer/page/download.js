// Files for the reader to save.

/**
 * @param {string} name
 * @param {string | Blob} content
 */
export function save(name, content) {
  // Without the byte order mark, Excel does not read CSV as UTF-8.
  const pieces = name.endsWith(".csv") ? ["\ufeff", content] : [content];
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob(pieces, { type: "application/octet-stream" }));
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

/** @param {SVGSVGElement} chart */
function svgText(chart) {
  const copy = /** @type {SVGSVGElement} */ (chart.cloneNode(true));
  for (const link of copy.querySelectorAll("a")) link.replaceWith(...link.childNodes);
  // XML has no way to write a control character.
  return new XMLSerializer().serializeToString(copy).replace(/\p{Cc}/gu, " ");
}

/**
 * @param {string} name
 * @param {SVGSVGElement} chart
 */
export function saveSvg(name, chart) {
  save(`${name}.svg`, svgText(chart));
}

/**
 * At three times its size, which is over 300 dots an inch across a printed page.
 * @param {string} name
 * @param {SVGSVGElement} chart
 */
export async function savePng(name, chart) {
  const image = new Image();
  image.src = URL.createObjectURL(new Blob([svgText(chart)], { type: "image/svg+xml" }));
  await image.decode();
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = [3 * image.width, 3 * image.height];
  /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"))
    .drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  canvas.toBlob((png) => png && save(`${name}.png`, png));
}
