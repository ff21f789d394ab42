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
  /// The terms are kept in `cache`, if one is given, so that of many processes one finds them.
  Corpus complete(Corpus plain, const Container& file, StageCache* cache,
                  const Runtime& runtime) const;
  /// Whether the user chose this key of the method.
  bool was_given(std::string_view key) const;
  /// For a corpus of this size, whose language is not known yet.
  ConfiguredMethod method(std::uint64_t tokens) const;
  /// For this `corpus`, whose plain text has so many `tokens`.
  ConfiguredMethod method(const Corpus& corpus, std::uint64_t tokens) const;

 private:
  ConfiguredMethod configure(std::uint64_t tokens, bool has_built_in_background) const;

  std::string type_;
  std::vector<Setting> given_;
  std::vector<Pos> tags_;
  TermChoice terms_;
  /// Whether to take the built-in background, if one suits the corpus.
  bool wants_built_in_ = false;
};

/// ThesaurusFacts::background of this method on this corpus.
std::string background_name(const ConfiguredMethod& method, const Corpus& corpus);

}  // namespace pds
