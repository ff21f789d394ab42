#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "base/error.hpp"
#include "base/runtime.hpp"
#include "base/table.hpp"
#include "corpus/settings.hpp"

// A thesaurus of one corpus: build it once, then ask it. docs/thesaurus.md is the manual.
namespace pds {

struct BuildOptions {
  CorpusSettings corpus;
  std::string method = "pds-plus";
  /// The method's own default if not given.
  std::optional<int> window;
  /// "KEY=VALUE", with the keys of a method in an experiment file.
  std::vector<std::string> set;
  /// Universal POS tags. If empty: VERB, NOUN, ADJ, ADV, and the words that have no tag.
  std::vector<std::string> pos;
  /// How many neighbours of each word to store.
  std::size_t neighbors = 100;
  /// A pretrained masked model: its name on the Hugging Face hub, or its folder. Only the Python
  /// package can run one.
  std::string model;
  /// "auto" finds terms of several words, "none" does not, and anything else names a list of them.
  /// If empty: the method's default.
  std::string terms;
};

/// `inputs` are files, folders, patterns or "-", or one stored corpus. A thesaurus already in
/// `folder` stays usable until the new one is whole, and an interrupted build resumes.
void build_thesaurus(const std::vector<std::string>& inputs, const std::filesystem::path& folder,
                     const BuildOptions& options = {}, const Runtime& runtime = {});

/// A word that the thesaurus lacks. The message gives the reason and near spellings.
class UnknownWord : public Error {
 public:
  using Error::Error;
};

struct Word {
  /// That of a term has spaces: "red blood cell".
  std::string lemma;
  /// "VERB"; empty in untagged text.
  std::string pos;
  /// In the corpus.
  std::uint64_t frequency = 0;

  /// "acquire/VERB", which any query takes for exactly this word.
  std::string token() const { return pos.empty() ? lemma : lemma + '/' + pos; }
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
  /// "similar" or "opposite"; empty where there is no confidence.
  std::string relation;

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

/// Words for `word`, best first.
struct WordList {
  Word word;
  std::vector<ScoredWord> entries;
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
  /// In the order of the corpus.
  std::vector<ConcordanceLine> lines;
  /// Whether a larger `top` would give more.
  bool has_more = false;
};

struct TermOptions {
  std::size_t top = 50;
  /// A tag, or empty for all.
  std::string pos;
  /// General language to compare with: files, folders or patterns, or one stored corpus or
  /// thesaurus. If empty: built-in English.
  std::vector<std::string> reference;
};

/// A word or phrase of the corpus's own terminology.
struct Term {
  /// Its frequency includes that of its variants.
  Word word;
  double score = 0;
  /// Other spellings, inflections, and what the text defines as its acronym or long form.
  std::vector<std::string> variants;
  /// A sentence that has it.
  std::string example;
};

struct SynonymOptions {
  double min_confidence = 0.4;
  /// A review sheet, whose marks overrule the confidence.
  std::filesystem::path review;
};

/// A pair for the synonyms file.
struct SynonymCandidate {
  Word word;
  /// With its confidence and support.
  ScoredWord synonym;
  /// A sentence of `word` that `synonym` fits well, with the word in square brackets.
  std::string example;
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
};

struct WordSenses {
  Word word;
  std::vector<Sense> senses;
};

/// Two parts of the corpus. Each is given by conditions such as "year<1900", all of which a
/// document must meet, or by the path of a folder or file.
struct CompareOptions {
  std::vector<std::string> a;
  std::vector<std::string> b;
  /// How many words to rank; for one word, how long its lists are.
  std::size_t top = 20;
  /// A tag, or empty for any.
  std::string pos;
  /// Has a thesaurus's pretrained model rank all words too, which is slow.
  bool pretrained = false;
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
  /// The neighbours that it has here, and much less so in the other parts.
  std::vector<Word> neighbors;
  /// The most typical of this part first.
  std::vector<ConcordanceLine> examples;
};

struct WordComparison {
  WordSenses senses;
  std::vector<PartOfUse> parts;
};

/// How a thesaurus was made.
struct ThesaurusFacts {
  std::string method;
  /// Every key of the method, defaults included.
  std::vector<std::pair<std::string, std::string>> settings;
  /// The corpus's length.
  std::uint64_t tokens = 0;
  std::uint64_t min_count = 0;
  /// The most neighbours stored for a word.
  std::uint64_t neighbors = 0;
  /// False if embeddings were trained on several threads, or a pretrained model was used.
  bool reproducible = true;
};

/// A built thesaurus. Cheap to open and to copy, and safe to share between threads.
///
/// Words are taken as people type them: "Acquired", "acquire", "acquire/VERB". One may have several
/// readings, which come likeliest first; `pos` ("VERB", "verb") keeps those of one tag. A query
/// with no reading throws UnknownWord.
class Thesaurus {
 public:
  /// `runtime.observer` must outlive this.
  explicit Thesaurus(const std::filesystem::path& folder, const Runtime& runtime = {});

  const ThesaurusFacts& facts() const;
  std::size_t size() const;
  /// Commonest first.
  std::vector<Word> words() const;
  /// Empty for an unknown word.
  std::vector<Word> readings(std::string_view word, std::string_view pos = "") const;

  /// The nearest neighbours of each reading.
  std::vector<WordList> similar(std::string_view word, std::size_t top = 10,
                                std::string_view pos = "") const;
  /// The score of each two readings that have the same tag; at least one.
  std::vector<PairScore> score(std::string_view a, std::string_view b,
                               std::string_view pos = "") const;
  /// For the first pair of `score`, with up to `top` contexts in each list. Needs PDS.
  Explanation explain(std::string_view a, std::string_view b, std::size_t top = 3,
                      std::string_view pos = "") const;
  /// Replacements for the bracketed word of "The firm [acquired] its rival.", from all the words of
  /// its part of speech. The scores of all candidates sum to 1. Needs PDS.
  WordList substitute(std::string_view sentence, std::size_t top = 10,
                      std::string_view pos = "") const;
  /// The first `top` occurrences of a word's readings, in the documents that meet every condition
  /// of `where` ("year>=1990"). It takes any word of the text, in the thesaurus or not.
  Concordance concordance(std::string_view word, std::size_t top = 25,
                          const std::vector<std::string>& where = {},
                          std::string_view pos = "") const;
  /// The senses of the likeliest reading, with `top` neighbours each. Needs PDS, as do the next
  /// four.
  WordSenses senses(std::string_view word, std::size_t top = 10, std::string_view pos = "") const;
  /// As `concordance`, for the sense with this number.
  Concordance sense_concordance(std::string_view word, int sense, std::size_t top = 25,
                                const std::vector<std::string>& where = {},
                                std::string_view pos = "") const;
  /// The words and terms whose use differs most between two parts of the corpus.
  std::vector<Change> compare(const CompareOptions& options) const;
  /// One of them. The two parts are a and b, so the neighbours of the second are those gained.
  WordComparison compare_word(std::string_view word, const CompareOptions& options) const;
  /// The same with a part for each value of a field, or for a dozen ranges of many numbers, in the
  /// documents that meet `where`.
  WordComparison follow(std::string_view word, std::string_view field, std::size_t top = 10,
                        const std::vector<std::string>& where = {},
                        std::string_view pos = "") const;
  /// The corpus's terminology, best first.
  std::vector<Term> terms(const TermOptions& options = {}) const;
  /// The same with near-synonyms, as "csv", or as "skos" in Turtle.
  void export_glossary(const TextSink& sink, std::string_view format,
                       const TermOptions& options = {}) const;
  /// The first `top` pairs that are no opposites and reach this confidence, likeliest first.
  std::vector<SynonymCandidate> synonym_candidates(double min_confidence,
                                                   std::size_t top = SIZE_MAX) const;
  /// As "solr", a synonyms file for Solr, Elasticsearch and OpenSearch. As "review", a CSV sheet of
  /// the pairs with at least half of `min_confidence`, and of those that were marked before.
  void export_synonyms(const TextSink& sink, std::string_view format,
                       const SynonymOptions& options = {}) const;
  /// Every field that some document has.
  const std::vector<std::string>& field_names() const;

  /// `format` is one of `export_formats`. Lists are cut to `top` neighbours if that is given.
  void export_to(const TextSink& sink, std::string_view format = "tsv",
                 std::optional<std::size_t> top = std::nullopt) const;
  /// The lists as "tsv", "jsonl", "json" or "table"; the embeddings as "word2vec" or
  /// "word2vec-binary"; the language model as "arpa"; and the two of `export_synonyms`.
  static const std::vector<std::string>& export_formats();

 private:
  friend class BrowsableThesaurus;
  std::shared_ptr<const class StoredThesaurus> stored_;
};

}  // namespace pds

template <>
struct std::tuple_size<pds::ScoredWord> : std::integral_constant<std::size_t, 2> {};
template <std::size_t kIndex>
struct std::tuple_element<kIndex, pds::ScoredWord>
    : std::tuple_element<kIndex, std::pair<pds::Word, double>> {};
