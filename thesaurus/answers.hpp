#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

// What the queries of a Thesaurus give.
namespace pds {

struct Word {
  /// That of a term has spaces: "red blood cell".
  std::string lemma;
  /// "VERB"; empty in untagged text.
  std::string pos;
  /// In the corpus.
  std::uint64_t frequency = 0;
  /// As people write it: in its usual case ("DNA"), and a term in its dictionary form ("armed
  /// forces"). Queries take it, but only `token` names exactly this word.
  std::string display = lemma;

  /// "acquire/VERB", which any query takes for exactly this word.
  std::string token() const { return pos.empty() ? lemma : lemma + '/' + pos; }
  /// "DNA/NOUN", for people.
  std::string label() const { return pos.empty() ? display : display + '/' + pos; }
};

/// `auto [word, score] = entry` gives its first two members.
struct ScoredWord {
  Word word;
  double score = 0;
  /// Of a neighbour: how many of up to 32 distinct contexts of the query it fits. None if the
  /// thesaurus did not count them.
  std::optional<int> support;
  /// Of a substitute: its form for the sentence.
  std::string inflected;
  /// Of a neighbour: the probability that it can replace the query. None unless the thesaurus is by
  /// pds-plus, and of version 3 or later.
  std::optional<double> confidence;
  /// "similar", "opposite" or "stated"; empty where there is no confidence.
  std::string relation;
  /// Of a synonym that the text states: the sentence that does.
  std::string statement;

  template <std::size_t kIndex>
  const auto& get() const& {
    return std::get<kIndex>(std::tie(word, score));
  }
  template <std::size_t kIndex>
  auto& get() & {
    return std::get<kIndex>(std::tie(word, score));
  }
  template <std::size_t kIndex>
  auto&& get() && {
    return std::move(get<kIndex>());
  }
};

/// Another name that the text itself gives a word, however rare either is.
struct StatedSynonym {
  Word word;
  Word synonym;
  /// What `synonym` is of `word`: "synonym", "abbreviation" or "full form".
  std::string kind;
  /// That says so, and where. Empty for a synonym that a reviewer added.
  std::string sentence;
  std::string file;
  std::uint64_t line = 0;
};

/// Words for `word`, best first.
struct WordList {
  Word word;
  std::vector<ScoredWord> entries;
  /// From 0 to 1: how far this corpus uses `word` as other text does. None unless a background or
  /// a pretrained model knows it.
  std::optional<double> agreement;
  /// How many of the word's occurrences were read for this list. None for a stored list.
  std::optional<std::uint64_t> sampled;
};

struct PairScore {
  Word a;
  Word b;
  double score = 0;
};

/// A context c in which one word was seen, judged as a place for the other.
struct ContextEvidence {
  /// "the firm _ its rival", in lemmas.
  std::string context;
  /// How many of the word's sampled contexts are this one.
  std::size_t times = 0;
  /// p(other | c)
  double probability = 0;
  /// Of p(other | word), from 0 to 1.
  double share = 0;
  /// p(word | c) / p(other | c)
  double odds = 0;
  /// Where it was first seen. If the corpus kept no sources there is no file, and the sentence is
  /// given in lemmas.
  std::string file;
  std::uint64_t line = 0;
  std::string sentence;
  /// Of its document: names and values, such as {"year", "1971"}.
  std::vector<std::pair<std::string, std::string>> fields;
  /// The bytes of the word in `sentence`.
  std::size_t word_begin = 0;
  std::size_t word_size = 0;
};

/// Equation 3: how well `other` fits the contexts of `word`.
struct Direction {
  Word word;
  Word other;
  /// p(other | word), the mean of p(other | c) over so many `contexts`.
  double probability = 0;
  std::size_t contexts = 0;
  /// Those that contribute most.
  std::vector<ContextEvidence> shared;
  /// Those that fit `word` only.
  std::vector<ContextEvidence> exclusive;
};

struct Explanation {
  PairScore pair;
  /// What adds up to the score: "pds", and for pds-plus its other steps.
  std::vector<std::pair<std::string, double>> terms;
  Direction a_to_b;
  Direction b_to_a;
  /// From 0 to 1: how much of what lifts the pair above unrelated words comes from a background or
  /// a pretrained model. None if the thesaurus has neither.
  std::optional<double> outside_share;
};

/// One occurrence of a word, as it was written; in lemmas if the corpus kept no sources.
struct ConcordanceLine {
  /// The sentence before the word, the word, and the rest of the sentence.
  std::string left;
  std::string word;
  std::string right;
  std::string file;
  /// Where the sentence starts; without sources, where its document does.
  std::uint64_t line = 0;
  /// Of its document: names and values, such as {"year", "1971"}.
  std::vector<std::pair<std::string, std::string>> fields;
};

struct Concordance {
  std::vector<ConcordanceLine> lines;
  /// Whether a larger `top` would give more.
  bool has_more = false;
  /// Of all pages. None only for one sense, if its lines were not all read.
  std::optional<std::uint64_t> total;
};

/// How often a pattern occurs in one part of the corpus.
struct Frequency {
  std::string pattern;
  /// The field's value or range of values, "(others)", "(none)", or "all".
  std::string part;
  std::uint64_t frequency = 0;
  /// The part's words and punctuation marks.
  std::uint64_t tokens = 0;
  /// With its 95% interval.
  double per_million = 0;
  double low = 0;
  double high = 0;
  /// Those that have the pattern, and all of the part.
  std::uint64_t documents = 0;
  std::uint64_t part_documents = 0;
  /// As in PartOfUse.
  std::vector<std::string> where;
  std::optional<double> from;
  std::optional<double> to;
};

struct Frequencies {
  /// By pattern, and then by part.
  std::vector<Frequency> rows;
  /// The width of the parts if they are ranges, and for dates its unit.
  std::optional<std::size_t> step;
  std::string unit;
};

/// A word that stands in some relation to a pattern.
struct Collocation {
  /// With the tag that it mostly has there, and its frequency in the part under all tags.
  Word word;
  std::string relation;
  /// How many occurrences of the pattern have it so.
  std::uint64_t frequency = 0;
  /// None if there are none.
  std::optional<double> log_dice;
  /// For two patterns: "shared", or "first" or "second" for the one that it sets apart; and the
  /// figures of the second.
  std::string kind;
  std::optional<std::uint64_t> other_frequency;
  std::optional<double> other_log_dice;
};

struct Collocations {
  /// Grouped by kind and relation, the strongest group and the strongest word first.
  std::vector<Collocation> rows;
  /// Of the patterns.
  std::uint64_t frequency = 0;
  std::optional<std::uint64_t> other_frequency;
};

/// A word, under all its tags, in two parts of the corpus.
struct Keyword {
  /// With its commonest tag, and its frequency in the whole corpus.
  Word word;
  std::uint64_t frequency_a = 0;
  std::uint64_t frequency_b = 0;
  /// The binary logarithm of how many times commoner it is in a.
  double log_ratio = 0;
  /// The false discovery rate at which the difference counts as more than that between documents.
  double q = 1;
  /// The end of the log ratio's 99.9% interval that is nearer to 0, or 0 if that has both signs.
  double sure_log_ratio = 0;
  /// How many documents have it. None for general language.
  std::uint64_t documents_a = 0;
  std::optional<std::uint64_t> documents_b;
  /// What finds exactly these occurrences.
  std::string pattern;
};

struct Keywords {
  /// By `sure_log_ratio`.
  std::vector<Keyword> rows;
  std::uint64_t tokens_a = 0;
  std::uint64_t tokens_b = 0;
  /// "b", "rest" or "general".
  std::string against;
};

/// A concept of the corpus's own terminology.
struct Term {
  /// Its frequency includes that of its variants.
  Word word;
  double score = 0;
  /// Other spellings, inflections, and what the text defines as its acronym or long form.
  std::vector<std::string> variants;
  /// A sentence that has it.
  std::string example;
  /// They have no entries of their own.
  std::vector<StatedSynonym> synonyms;
  /// Its likeliest neighbours that are neither synonyms nor broader.
  std::vector<Word> related;
  /// A sentence of the text, and its "file:line". Empty if the text defines it nowhere.
  std::string definition;
  std::string source;
  /// What it is a kind of, as that is written; empty if unknown.
  std::string broader;
  /// A reviewer's "yes" or "no", or empty.
  std::string decision;
};

/// A word that the corpus uses in its own way.
struct UnusualWord {
  Word word;
  /// As in WordList.
  double agreement = 0;
  /// Its nearest words by the corpus alone, and by the background or the pretrained model alone.
  std::vector<Word> here;
  std::vector<Word> elsewhere;
  ConcordanceLine example;
};

/// A pair for the synonyms file.
struct SynonymCandidate {
  Word word;
  /// With its confidence and support.
  ScoredWord synonym;
  /// A sentence of `word` that `synonym` fits well, with the word in square brackets.
  std::string example;
};

struct CandidatePage {
  std::vector<SynonymCandidate> candidates;
  /// Of all pages.
  std::size_t total = 0;
};

struct Sense {
  /// From 1, the commonest first.
  int number = 0;
  /// Of a sample of the word's occurrences, and how many of all that comes to.
  double share = 0;
  std::uint64_t occurrences = 0;
  /// The words that set its sentences apart.
  std::vector<std::string> words;
  /// Best first. Unless it is the word's only sense, their scores are on a scale of their own.
  std::vector<ScoredWord> neighbors;
  /// The most typical first.
  std::vector<ConcordanceLine> examples;
  /// `words`, as people write them.
  std::vector<std::string> display_words;
  /// Empty unless the reader has edited the word's senses.
  std::string given_name;

  /// The given name, or else its first few words.
  std::string name() const;
};

/// A pattern, a quote or a group of lines that the reader has given to a sense.
struct SenseEdit {
  std::string word;
  std::string sense;
  /// "pattern", "quote" or "group".
  std::string kind;
  std::string text;
  /// Of a quote: "FILE:LINE", or empty.
  std::string source;
  /// How many uses it finds in this corpus, and how many of its rows find none.
  std::uint64_t uses = 0;
  std::uint64_t lost = 0;
};

/// A marked row of the sheet of synonyms or of the glossary.
struct SavedDecision {
  bool is_accepted = false;
  /// The two of a pair, or a term and "".
  std::string word;
  std::string synonym;
};

struct WordSenses {
  Word word;
  std::vector<Sense> senses;
  /// How many of the word's occurrences their shares rest on.
  std::uint64_t sampled = 0;
};

/// How much a word's use differs between two parts of the corpus.
struct Change {
  Word word;
  /// From 0 to 1.
  double change = 0;
  /// The false discovery rate at which it counts as changed, among the words that were compared.
  double q = 1;
  std::uint64_t frequency_a = 0;
  std::uint64_t frequency_b = 0;
  /// What has changed: its "use", subject included; or, by a model with a map, its "meaning".
  std::string measure;
  /// Where all words were compared: the median change of those of its frequency, and whether its
  /// own is sure and far above theirs.
  std::optional<double> typical;
  std::optional<bool> stands_out;
  /// Words that stand near it in part a but seldom in b, and the reverse. None unless it is sure.
  std::vector<Word> lost;
  std::vector<Word> gained;

  bool is_sure() const { return change > 0 && q < 0.05; }
};

/// A word in one part of the corpus.
struct PartOfUse {
  /// The conditions, or the field's value or range of values.
  std::string name;
  std::uint64_t tokens = 0;
  std::uint64_t frequency = 0;
  /// Against the other parts. None if the word is too rare here or there.
  std::optional<Change> change;
  /// Of each of the word's senses; all 0 where it does not occur.
  std::vector<double> shares;
  /// The neighbours that it has here, and much less so in the other parts. None unless its change
  /// is sure.
  std::vector<Word> neighbors;
  /// The most typical of this part first.
  std::vector<ConcordanceLine> examples;
  /// The conditions that select the part, among the documents that were asked about.
  std::vector<std::string> where;
  /// Its interval, for a field of numbers or dates.
  std::optional<double> from;
  std::optional<double> to;
  /// For each sense, the words that set its sentences apart in this part.
  std::vector<std::vector<std::string>> sense_words;
};

struct WordComparison {
  /// Their words are those that hold in all the parts.
  WordSenses senses;
  std::vector<PartOfUse> parts;
  /// The width of the parts, if they are ranges of a field's values.
  std::optional<std::size_t> step;
};

struct FieldOutline {
  static constexpr std::size_t kMostValues = 300;

  std::string name;
  std::size_t distinct = 0;
  /// With their numbers of documents: numbers by size, and then text. Of many, some evenly spread
  /// ones, the first and the last among them.
  std::vector<std::pair<std::string, std::uint64_t>> values;
  /// Whether it is a field of numbers or of dates.
  bool is_ordered = false;
  /// The value of the middle document.
  std::string median;
};

/// What a thesaurus is of, and what it can answer.
struct Overview {
  std::uint64_t documents = 0;
  std::uint64_t sentences = 0;
  std::vector<FieldOutline> fields;
  bool has_sources = false;
  bool has_confidence = false;
  /// Common content words of each tag, and terms, that have good neighbours.
  std::vector<Word> suggestions;
  /// The corpus's, such as "en" or "pt_BR".
  std::string language;
  /// Those that its entries have.
  std::vector<std::string> tags;
};

struct Completion {
  std::vector<Word> words;
  /// Whether nothing starts with the text, so that these are near spellings.
  bool is_guess = false;
};

/// A row for each of Thesaurus::words, one after another.
struct EntryVectors {
  std::size_t dimensions = 0;
  std::vector<float> values;
};

/// Some sentences of one document, as they were written.
struct DocumentPage {
  struct Sentence {
    std::uint64_t line = 0;
    std::string text;
  };

  std::string file;
  std::vector<std::pair<std::string, std::string>> fields;
  /// Sentences are numbered from 0 in their document.
  std::uint64_t total = 0;
  std::uint64_t cited = 0;
  std::uint64_t offset = 0;
  std::vector<Sentence> sentences;
};

}  // namespace pds

template <>
struct std::tuple_size<pds::ScoredWord> : std::integral_constant<std::size_t, 2> {};
template <std::size_t kIndex>
struct std::tuple_element<kIndex, pds::ScoredWord>
    : std::tuple_element<kIndex, std::pair<pds::Word, double>> {};
