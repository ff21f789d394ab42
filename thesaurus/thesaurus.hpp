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
  /// Every field that some document has.
  const std::vector<std::string>& field_names() const;

  /// `format` is one of `export_formats`. Lists are cut to `top` neighbours if that is given.
  void export_to(const TextSink& sink, std::string_view format = "tsv",
                 std::optional<std::size_t> top = std::nullopt) const;
  /// The lists as "tsv", "jsonl", "json" or "table"; the embeddings as "word2vec" or
  /// "word2vec-binary"; the language model as "arpa".
  static const std::vector<std::string>& export_formats();

 private:
  std::shared_ptr<const class StoredThesaurus> stored_;
};

}  // namespace pds

template <>
struct std::tuple_size<pds::ScoredWord> : std::integral_constant<std::size_t, 2> {};
template <std::size_t kIndex>
struct std::tuple_element<kIndex, pds::ScoredWord>
    : std::tuple_element<kIndex, std::pair<pds::Word, double>> {};
