// The answers of the JSON API, and what the page's modules pass to each other.

interface Word { token: string; lemma: string; display: string; pos: string; frequency: number }
interface Entry extends Word {
  score: number;
  confidence: number | null;
  relation: "similar" | "opposite" | null;
  support: number | null;
  inflected: string | null;
}
interface WordList { word: Word; entries: Entry[] }
interface Reading extends WordList {
  /** Null unless other text knows the word. */
  agreement: number | null;
  /** How many occurrences were read; null for a stored list. */
  sampled: number | null;
}
interface Source {
  /** These two are null only in a Context of a corpus that kept no text. */
  file: string | null;
  line: number | null;
  fields: Record<string, string>;
}
interface Line extends Source { left: string; word: string; right: string }
interface Context extends Line {
  context: string;
  times: number;
  probability: number;
  share: number;
  odds: number | null;
}
interface Direction {
  word: Word;
  other: Word;
  probability: number;
  contexts: number;
  shared: Context[];
  exclusive: Context[];
}
interface Field {
  name: string;
  distinct: number;
  is_ordered: boolean;
  median: string;
  values: { value: string; documents: number }[];
}
interface Overview {
  name: string;
  id: string;
  method: string;
  tokens: number;
  sentences: number;
  documents: number;
  entries: number;
  neighbors: number;
  has_sources: boolean;
  has_confidence: boolean;
  min_confidence: number;
  fields: Field[];
  suggestions: Word[];
  language: string;
  tags: string[];
  /** Empty for none. */
  background: string;
}
interface Sense {
  number: number;
  share: number;
  occurrences: number;
  words: string[];
  display_words: string[];
  neighbors: Entry[];
  examples: Line[];
  /** The reader's if it `is_edited`, and else its first words. */
  name: string;
  is_edited: boolean;
}
interface SenseEdit {
  word: string;
  sense: string;
  kind: "pattern" | "quote" | "group";
  uses: number;
  lost: number;
  text: string;
  source: string;
}
interface SavedDecision { decision: string; word: string; synonym: string }
/** The conditions that select a part, and its interval if the field has numbers or dates. */
interface Extent { where: string[]; from: number | null; to: number | null }
interface Frequency extends Extent {
  pattern: string;
  part: string;
  frequency: number;
  tokens: number;
  per_million: number;
  low: number;
  high: number;
  documents: number;
  part_documents: number;
}
interface Collocation {
  word: Word;
  pos: string;
  relation: string;
  frequency: number;
  log_dice: number | null;
  kind: "shared" | "first" | "second" | null;
  other_frequency: number | null;
  other_log_dice: number | null;
}
interface Keyword {
  word: Word;
  pattern: string;
  frequency_a: number;
  frequency_b: number;
  log_ratio: number;
  sure_log_ratio: number;
  q: number;
  documents_a: number;
  documents_b: number | null;
}
interface Unusual { word: Word; agreement: number; here: Word[]; elsewhere: Word[] }
interface Part extends Extent {
  name: string;
  tokens: number;
  frequency: number;
  change: number | null;
  q: number | null;
  shares: number[];
  sense_words: string[][];
  neighbors: Word[];
  examples: Line[];
}
interface Comparison { word: Word; senses: Sense[]; parts: Part[]; step: number | null }
interface Change {
  word: Word;
  change: number;
  q: number;
  frequency_a: number;
  frequency_b: number;
  measure: "use" | "meaning";
  typical: number | null;
  stands_out: boolean | null;
  lost: Word[];
  gained: Word[];
}
interface Term { word: Word; score: number; variants: string[]; example: string }
interface Candidate { word: Word; synonym: Entry; example: string }
interface Stage { stage: string; done: number; total: number }

/** By the name after /api/. */
interface Answers {
  overview: Overview;
  complete: { words: Word[]; is_guess: boolean };
  similar: { readings: Reading[] };
  score: { pairs: { a: Word; b: Word; score: number }[] };
  senses: { word: Word; senses: Sense[]; sampled: number };
  explain: {
    score: number;
    terms: { name: string; value: number }[];
    directions: Direction[];
    outside_share: number | null;
  };
  concordance: { lines: Line[]; has_more: boolean; total: number | null };
  frequency: { rows: Frequency[]; step: number | null; unit: string | null };
  collocations: { rows: Collocation[]; frequency: number; other_frequency: number | null };
  keywords: {
    rows: Keyword[];
    tokens_a: number;
    tokens_b: number;
    against: "b" | "rest" | "general";
  };
  unusual: { words: Unusual[] };
  document: {
    file: string;
    fields: Record<string, string>;
    total: number;
    cited: number;
    offset: number;
    sentences: { line: number; text: string }[];
  };
  substitute: WordList;
  "compare-word": Comparison;
  follow: Comparison;
  candidates: { candidates: Candidate[]; total: number };
  compare: { changes: Change[] };
  terms: { terms: Term[] };
  glossary: { text: string };
  synonyms: { text: string };
  edit: { edits: SenseEdit[] };
  edits: { edits: SenseEdit[] };
  decide: { decisions: SavedDecision[] };
  decisions: { decisions: SavedDecision[] };
}

/** The parameters of a URL. Null and the empty string are left out. */
type Query = Record<string, string | number | string[] | null>;
type Child = Node | string | null | false | Child[];
type Attributes = Record<string, string | number | boolean | null | ((event: any) => unknown)>;
type Cell = string | number | null;

interface CallOptions { signal?: AbortSignal; onProgress?: (stage: Stage) => void; body?: unknown }

/** One showing of a view. The signal is raised when the reader leaves it. */
interface Visit { parameters: URLSearchParams; corpus: Overview; signal: AbortSignal }
type View = (visit: Visit) => Child | Promise<Child>;

interface Column<Row> {
  name: string;
  /** For the CSV file, and for the page unless there is `show`. */
  value: (row: Row) => Cell;
  show?: (row: Row) => Child;
  /** The CSS class of its cells. */
  kind?: string;
  only?: "page" | "file";
  /** The table is in its order. */
  sorts?: boolean;
  /** The lines behind a rate or a score, if there are any. */
  leadsTo?: (row: Row) => string | null;
  /** Where its heading leads. */
  href?: string;
}

interface Point { x: number; y: number }
/** `name` is for its files. The notes are a part of the picture, and the caption is not. */
interface Chart { name: string; title: string; notes: string[]; caption: Child }
interface ChartPart { name: string; from: number | null; to: number | null }
/** The counts behind one series of a chart, and the links to their lines. */
interface CountRow {
  fill: string;
  ink: string;
  countOf: (part: ChartPart) => number;
  linkOf: (part: ChartPart) => string;
}
interface Axes {
  width: number;
  partAxis: string;
  valueAxis: string;
  spell: (value: number) => string;
  counts: CountRow[];
}
interface Frame {
  isTime: boolean;
  /** Those that have a place in it. */
  parts: ChartPart[];
  /** The end of the axis of values. */
  most: number;
  height: number;
  /** `across` goes from 0 to 1 over the part's width. */
  at: (part: ChartPart, value: number, across: number) => Point;
  drawing: Child;
  notes: string[];
}
