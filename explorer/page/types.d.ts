// The answers of the JSON API, and what the page's modules pass to each other.

interface Word { token: string; lemma: string; pos: string; frequency: number }
interface Entry extends Word {
  score: number;
  confidence: number | null;
  relation: "similar" | "opposite" | null;
  support: number | null;
  inflected: string | null;
}
interface WordList { word: Word; entries: Entry[] }
interface Line {
  left: string;
  word: string;
  right: string;
  /** These two are null only in a Context of a corpus that kept no text. */
  file: string | null;
  line: number | null;
  fields: Record<string, string>;
}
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
}
interface Sense {
  number: number;
  share: number;
  occurrences: number;
  words: string[];
  neighbors: Entry[];
  examples: Line[];
}
interface Part {
  name: string;
  tokens: number;
  frequency: number;
  change: number | null;
  q: number | null;
  shares: number[];
  neighbors: Word[];
  examples: Line[];
}
interface Comparison { word: Word; senses: Sense[]; parts: Part[] }
interface Change { word: Word; change: number; q: number; frequency_a: number; frequency_b: number }
interface Term { word: Word; score: number; variants: string[]; example: string }
interface Candidate { word: Word; synonym: Entry; example: string }
interface Stage { stage: string; done: number; total: number }

/** By the name after /api/. */
interface Answers {
  overview: Overview;
  complete: { words: Word[]; is_guess: boolean };
  similar: { readings: WordList[] };
  score: { pairs: { a: Word; b: Word; score: number }[] };
  senses: { word: Word; senses: Sense[] };
  explain: { score: number; terms: { name: string; value: number }[]; directions: Direction[] };
  concordance: { lines: Line[]; has_more: boolean; total: number | null };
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
}
