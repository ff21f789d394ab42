#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/error.hpp"
#include "base/runtime.hpp"
#include "base/table.hpp"
#include "corpus/settings.hpp"
#include "thesaurus/answers.hpp"
#include "thesaurus/options.hpp"

// A thesaurus of one corpus: build it once, then ask it. docs/thesaurus.md is the manual.
namespace pds {

struct BuildOptions {
  CorpusSettings corpus;
  std::string method = "pds-plus";
  /// The method's own default if not given.
  std::optional<int> window;
  /// "KEY=VALUE", with the keys of a method in an experiment file.
  std::vector<std::string> set;
  /// Universal POS tags. If empty: VERB, NOUN, ADJ, ADV, common names, and the words that have no
  /// tag.
  std::vector<std::string> pos;
  /// How many neighbours of each word to store.
  std::size_t neighbors = 100;
  /// A pretrained masked model: its name on the Hugging Face hub, or its folder. Only the Python
  /// package can run one.
  std::string model;
  /// "auto" finds terms of several words, "none" does not, and anything else names a list of them.
  /// If empty: the method's default.
  std::string terms;
  /// General language for pds-plus to draw on: "auto" for what is built in for the corpus's
  /// language, "none", or the folder of a thesaurus. If empty: the method's default.
  std::string background;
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
  /// The general language that it drew on: "general English", or a thesaurus as it was named. Empty
  /// for none.
  std::string background;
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

  /// As an absolute path.
  const std::filesystem::path& folder() const { return folder_; }
  /// Throws unless every file of the thesaurus is there, and sound.
  void check_parts() const;
  const ThesaurusFacts& facts() const;
  std::size_t size() const;
  /// Commonest first.
  std::vector<Word> words() const;
  /// Empty for an unknown word.
  std::vector<Word> readings(std::string_view word, std::string_view pos = "") const;

  /// Word vectors whose cosines rank neighbours as the lists do. The first call makes them.
  const EntryVectors& vectors() const;

  /// Every field that some document has.
  const std::vector<std::string>& field_names() const;

  /// The nearest neighbours of each reading.
  std::vector<WordList> similar(const SimilarOptions& options) const;
  /// The score of each two readings that have the same tag; at least one.
  std::vector<PairScore> score(const ScoreOptions& options) const;
  /// For the first pair of `score`, with up to `top` contexts in each list. Needs PDS.
  Explanation explain(const ExplainOptions& options) const;
  /// Replacements for the bracketed word, from all the words of its part of speech. The scores of
  /// all candidates sum to 1. Needs PDS.
  WordList substitute(const SubstituteOptions& options) const;
  /// The occurrences of any pattern, in the thesaurus or not. docs/counting.md describes this and
  /// the next three.
  Concordance concordance(const ConcordanceOptions& options) const;
  Frequencies frequency(const FrequencyOptions& options) const;
  Collocations collocations(const CollocationOptions& options) const;
  Keywords keywords(const KeywordOptions& options) const;
  /// The senses of the likeliest reading, with `top` neighbours each. Needs PDS, as do the next
  /// three.
  WordSenses senses(const SensesOptions& options) const;
  /// The words and terms whose use differs most between two parts of the corpus.
  std::vector<Change> compare(const CompareOptions& options) const;
  /// One of them. The two parts are a and b, so the neighbours of the second are those gained.
  WordComparison compare_word(std::string_view word, const CompareOptions& options) const;
  /// The same with a part for each value of a field, or for a dozen ranges of many numbers.
  WordComparison follow(const FollowOptions& options) const;
  /// The words that the corpus uses in its own way, the surest first. Needs a background or a
  /// pretrained model.
  std::vector<UnusualWord> unusual(const UnusualOptions& options = {}) const;
  /// The corpus's terminology, best first.
  std::vector<Term> terms(const TermOptions& options = {}) const;
  /// The same as "csv", as "skos" in Turtle, as "tbx", or as the sheet for its "review".
  void export_glossary(const TextSink& sink, std::string_view format,
                       const TermOptions& options = {}) const;
  /// The synonyms that the text states, those that it repeats first.
  std::vector<StatedSynonym> stated(const StatedOptions& options = {}) const;
  /// The pairs that are no opposites and reach a confidence, likeliest first.
  CandidatePage candidates(const CandidateOptions& options = {}) const;
  /// As "solr", a synonyms file for Solr, Elasticsearch and OpenSearch. As "review", a CSV sheet of
  /// the pairs with at least half of `min_confidence`, and of those that were marked before.
  void export_synonyms(const TextSink& sink, std::string_view format,
                       const SynonymOptions& options = {}) const;
  /// Saves a change to a word's senses in the folder, and gives the word's edits. All later queries
  /// of any process follow it.
  std::vector<SenseEdit> edit(const EditOptions& options) const;
  /// Those of one word, or of all if it is empty.
  std::vector<SenseEdit> edits(std::string_view word = "", std::string_view pos = "") const;
  /// Saves decisions on synonyms or glossary entries in the folder, and gives all of that sheet.
  std::vector<SavedDecision> decide(const DecideOptions& options) const;
  std::vector<SavedDecision> decisions(std::string_view sheet = "synonyms") const;
  const Overview& overview() const;
  /// The readings of the text, and then the commonest entries with a word that starts with it.
  Completion complete(const CompleteOptions& options) const;
  /// The text around a cited sentence.
  DocumentPage document(const DocumentOptions& options) const;

  /// `format` is one of `export_formats`. Lists are cut to `top` neighbours if that is given.
  void export_to(const TextSink& sink, std::string_view format = "tsv",
                 std::optional<std::size_t> top = std::nullopt) const;
  /// The lists as "tsv", "jsonl", "json" or "table"; the vectors as "word2vec" or
  /// "word2vec-binary"; the language model as "arpa"; and the two of `export_synonyms`.
  static const std::vector<std::string>& export_formats();

  // Short forms of the queries, which take their first options in order.
  std::vector<WordList> similar(std::string_view word, std::size_t top = SimilarOptions().top,
                                std::string_view pos = "") const {
    return similar({.word = std::string(word), .top = top, .pos = std::string(pos)});
  }
  std::vector<PairScore> score(std::string_view a, std::string_view b,
                               std::string_view pos = "") const {
    return score({.a = std::string(a), .b = std::string(b), .pos = std::string(pos)});
  }
  Explanation explain(std::string_view a, std::string_view b,
                      std::size_t top = ExplainOptions().top, std::string_view pos = "") const {
    return explain({.a = std::string(a), .b = std::string(b), .top = top, .pos = std::string(pos)});
  }
  WordList substitute(std::string_view sentence, std::size_t top = SubstituteOptions().top,
                      std::string_view pos = "") const {
    return substitute({.sentence = std::string(sentence), .top = top, .pos = std::string(pos)});
  }
  Concordance concordance(std::string_view word, std::size_t top = ConcordanceOptions().top,
                          const std::vector<std::string>& where = {},
                          std::string_view pos = "") const {
    return concordance(
        {.word = std::string(word), .top = top, .where = where, .pos = std::string(pos)});
  }
  Concordance sense_concordance(std::string_view word, int sense,
                                std::size_t top = ConcordanceOptions().top,
                                const std::vector<std::string>& where = {},
                                std::string_view pos = "") const {
    return concordance({.word = std::string(word),
                        .top = top,
                        .where = where,
                        .pos = std::string(pos),
                        .sense = static_cast<std::size_t>(sense)});
  }
  WordSenses senses(std::string_view word, std::size_t top = SensesOptions().top,
                    std::string_view pos = "") const {
    return senses({.word = std::string(word), .top = top, .pos = std::string(pos)});
  }
  WordComparison follow(std::string_view word, std::string_view field,
                        std::size_t top = FollowOptions().top,
                        const std::vector<std::string>& where = {},
                        std::string_view pos = "") const {
    return follow({.word = std::string(word),
                   .by = std::string(field),
                   .top = top,
                   .where = where,
                   .pos = std::string(pos)});
  }
  std::vector<SynonymCandidate> synonym_candidates(double min_confidence,
                                                   std::size_t top = SIZE_MAX) const {
    return candidates({min_confidence, top}).candidates;
  }

 private:
  std::shared_ptr<const class StoredThesaurus> stored_;
  std::filesystem::path folder_;
};

}  // namespace pds
