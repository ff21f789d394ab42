// The server words its messages as the command line does. A reader in a browser has no flags.

/** Those that are controls of the page, which has the same names for them. */
const CONTROLS = /(^|\s)--(by|step|unit|value|relation|sense|min-confidence)\b(?!-)/g;
const FLAG = /(?<=^|[\s(])--[a-z][a-z-]*|'pds [a-z]+/g;
const REBUILD = "whoever built this thesaurus can change that by building it again";

/**
 * The one rule for all failures and warnings: a clause or a parenthesis that names a flag or a
 * command is left out. If it told how to build the thesaurus, a plain clause takes its place.
 * @param {string} message
 * @param {string} typed What the reader gave, which may look like a flag and is none.
 */
export function forReader(message, typed) {
  /** @param {string} text */
  const hasFlag = (text) => (text.match(FLAG) || []).some((flag) => !typed.includes(flag));
  let needsBuild = false;
  /** @param {string} piece */
  const kept = (piece) => {
    if (!hasFlag(piece)) return piece;
    if (/\bbuil[dt]/.test(piece)) needsBuild = true;
    return "";
  };
  const plain = message
    .replace(CONTROLS, (all, space, name) => (hasFlag(all) ? space + name.replace("-", " ") : all))
    .replace(/ \([^()]*\)/g, kept)
    .split(/(?=; |, (?:and|or) (?:build|--))/).map(kept).join("").replace(/^[;,] /, "");
  return [plain || "this cannot be answered", needsBuild && REBUILD].filter(Boolean).join("; ");
}
