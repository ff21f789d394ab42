#pragma once

#include <filesystem>
#include <span>
#include <vector>

#include "base/store/container.hpp"
#include "similarity/pds/pds_evidence.hpp"
#include "similarity/similarity.hpp"

namespace pds {

inline constexpr FileKind kEvidenceFile{"evidence", 1};

/// `evidence` has a language model.
void save_evidence(const std::filesystem::path& path, const Provenance& provenance,
                   const PdsEvidence& evidence, std::span<const TargetSet> targets, int window);

/// The terms of equation 3 for two words a and b: one for each sampled context c of a.
struct ContextTerms {
  std::span<const Position> positions;
  /// p(b|c)
  std::vector<double> probabilities;
  /// See GroupSums.
  std::span<const float> log10_observed;

  /// p(b|a)
  double mean() const;
};

/// PDS's language model and sampled contexts, from which any pair is scored again.
class StoredEvidence {
 public:
  StoredEvidence(Container file, int threads);

  const LanguageModel& model() const { return model_; }
  int window() const { return window_; }
  /// `a` is a target of `corpus`, the one that this was made from.
  ContextTerms terms(const Corpus& corpus, WordId a, WordId b) const;

 private:
  Container file_;
  LanguageModel model_;
  int window_;
};

}  // namespace pds
