#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/store/container.hpp"
#include "corpus/preprocessor.hpp"
#include "corpus/store/rare_words.hpp"
#include "corpus/terms/stored_terms.hpp"
#include "similarity/senses/topics.hpp"
#include "similarity/steps/outside.hpp"
#include "similarity/steps/step.hpp"
#include "similarity/stored_lists.hpp"
#include "thesaurus/thesaurus.hpp"

// The index of a thesaurus folder: all that `similar` reads, and the fingerprints of the other
// files. docs/formats.md lists its sections.
namespace pds {

/// One of the opinions that add up to the method's score.
struct StoredTerm {
  /// That of its MethodType.
  std::string name;
  Weighting weighting;
  /// The fingerprint of the file that scores a pair which is in no list; 0 if there is none.
  std::uint64_t part = 0;
  /// Whether it is the opinion of other text, which is gated and not added as it is.
  bool is_outside = false;
};

struct Manifest {
  ThesaurusFacts facts;
  /// The fingerprint of the corpus file.
  std::uint64_t corpus = 0;
  std::vector<StoredTerm> terms;
};

/// All by word id. A word without neighbours is not in the thesaurus.
struct NeighborTable {
  std::vector<std::vector<StoredNeighbor>> lists;
  /// Neighbor::support of each entry of those.
  std::vector<std::vector<std::uint8_t>> supports;
  /// Likewise its confidence. Empty if the method has none.
  std::vector<std::vector<std::uint8_t>> confidences;
  StepSections steps;
  /// Empty for a method without a slot model.
  std::vector<TopicVector> topics;
};

/// Takes over the preprocessing and the rare words from `corpus`, and without `terms` the
/// vocabulary too.
void write_index(const std::filesystem::path& path, const Manifest& manifest,
                 const Container& corpus, const Terms* terms, const NeighborTable& table,
                 int threads);

/// Everything is checked as it is read, the lists a block at a time.
class ThesaurusIndex {
 public:
  explicit ThesaurusIndex(const std::filesystem::path& path);
  ThesaurusIndex(const ThesaurusIndex&) = delete;
  ThesaurusIndex& operator=(const ThesaurusIndex&) = delete;

  const Container& file() const { return file_; }
  const Manifest& manifest() const { return manifest_; }
  const Vocabulary& vocabulary() const { return vocabulary_; }
  const Preprocessor& preprocessor() const { return preprocessor_; }
  RareWords rare_words() const { return RareWords::read(file_); }

  bool has(WordId word) const { return lists_.has(word); }
  /// Those that it `has`, by id.
  std::vector<WordId> headwords() const;
  /// The same, commonest first.
  std::vector<WordId> headwords_by_count() const;
  Word word(WordId id) const;
  /// Best first.
  std::span<const StoredNeighbor> neighbors(WordId word) const { return lists_.of(word); }
  /// The same without the words at the end that score 0, and so share nothing with it.
  std::span<const StoredNeighbor> related(WordId word) const;
  /// The word's neighbour at this place.
  ScoredWord neighbor(WordId word, std::size_t place) const;
  /// Those of the word's neighbours; empty if there are none.
  std::span<const std::uint8_t> confidences(WordId word) const;
  bool has_confidences() const { return why_no_confidence_.empty(); }
  /// The reason and its remedy; empty if it has them.
  const std::string& why_no_confidence() const { return why_no_confidence_; }
  const StoredTerms& terms() const { return terms_; }
  /// What a background or a pretrained model says of each word.
  StoredOutside outside() const { return {file_, vocabulary_.size()}; }
  /// The word's nearest with no outside knowledge in them, best first. Whatever sets parts of the
  /// corpus against each other takes these, and not `neighbors`.
  std::vector<WordId> own_neighbors(WordId word) const;
  /// None if no outside source knows the word.
  std::optional<double> agreement(WordId word) const;

 private:
  Container file_;
  Manifest manifest_;
  Vocabulary vocabulary_;
  Preprocessor preprocessor_;
  StoredTerms terms_;
  StoredLists lists_;
  Lazy<std::vector<std::string_view>> displays_;
  std::string why_no_confidence_;
};

}  // namespace pds
