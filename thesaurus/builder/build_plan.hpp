#pragma once

#include <vector>

#include "corpus/terms/finding.hpp"
#include "methods/registry.hpp"
#include "thesaurus/thesaurus.hpp"

namespace pds {

/// What `build_thesaurus` chooses for the user. All that needs no corpus is checked at once.
class BuildPlan {
 public:
  static constexpr std::size_t kMaxNeighbors = 10'000;

  explicit BuildPlan(const BuildOptions& options);

  /// The words of each part of speech that has at least two. Throws if there are none.
  std::vector<TargetSet> targets(const Corpus& corpus, Observer& observer) const;
  const TermChoice& terms() const { return terms_; }
  /// The corpus of a stored `file` as the method reads it: with its written text and its terms.
  Corpus complete(Corpus plain, const Container& file, const Runtime& runtime) const;
  /// For a corpus of this size.
  ConfiguredMethod method(std::uint64_t tokens) const;

 private:
  std::string type_;
  std::vector<Setting> given_;
  std::vector<Pos> tags_;
  TermChoice terms_;
};

/// About what the lists of all the targets take while they are ranked.
std::uint64_t all_ranking_bytes(std::span<const TargetSet> targets, std::size_t neighbors,
                                int threads);
/// About the bytes, beyond the corpus, in which a method is computed and its lists are ranked
/// without spilling.
std::uint64_t build_bytes(const Blend& method, const Vocabulary& vocabulary,
                          std::span<const TargetSet> targets, std::size_t neighbors, int threads);

/// A Universal POS tag in any letter case. Anything else is a UsageError.
Pos parse_typed_pos(std::string_view name);

}  // namespace pds
