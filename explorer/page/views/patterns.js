// What the search box takes.

import { syntaxHelp } from "../widgets/syntax.js";
import { heading } from "../widgets/text.js";

/** @type {View} */
export const patternsView = () => [
  heading("Patterns", "Each has its neighbours, lines, frequency, collocations and change"),
  syntaxHelp(),
];
