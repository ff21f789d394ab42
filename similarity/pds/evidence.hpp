#pragma once

#include <map>
#include <mutex>
#include <span>
#include <vector>

#include "corpus/terms/joined_corpus.hpp"
#include "similarity/groups.hpp"
#include "similarity/similarity.hpp"
#include "similarity/slot_models/registry.hpp"

namespace pds {

inline constexpr FileKind kEvidenceFile{"evidence", 3};

/// Adds the sampled occurrences of one target set to an evidence file, which also holds the slot
/// model. `log10_observed` is that of their Profiles.
void write_evidence(ContainerWriter& writer, const TargetSet& targets, const ContextSample& sample,
                    std::span<const float> log10_observed, int threads);

/// Enough of a context's window to tell it from others without reading the corpus again.
struct WindowKey {
  std::uint64_t fingerprint = 0;
  /// The tokens next to the slot.
  WordId before = 0;
  WordId after = 0;
};

/// The terms of equation 3 for two words a and b: one for each sampled context c of a.
struct ContextTerms {
  std::vector<Position> positions;
  /// p(b|c)
  std::vector<double> probabilities;
  /// See GroupSums.
  std::vector<float> log10_observed;
  std::vector<WindowKey> windows;

  /// p(b|a)
  double mean() const;
};

/// PDS's slot model and sampled occurrences, from which any pair is scored again.
class Evidence {
 public:
  /// `corpus` and its `vocabulary` are those that the file was made from, and must outlive this.
  Evidence(const Container& file, const JoinedCorpus& corpus, const Vocabulary& vocabulary,
           const Runtime& runtime);

  const SlotModel& model() const { return *fitted_.model; }
  double temperature() const { return temperature_; }
  int window() const { return fitted_.window; }
  /// The sampled occurrences of a target in the joined text, rising.
  std::vector<Position> contexts(WordId a) const { return sample_of(a).positions; }
  /// `a` is a target. The latest answers are kept.
  ContextTerms terms(WordId a, WordId b) const;
  /// p(b|a) from at most a few hundred of the contexts.
  double estimate(WordId a, WordId b) const { return compute_terms(a, b, kFewContexts).mean(); }
  /// The one of those that b fits best.
  Position best_context(WordId a, WordId b) const;

 private:
  static constexpr std::size_t kFewContexts = 256;

  /// With only `positions` and `log10_observed`.
  ContextTerms sample_of(WordId a) const;
  /// Of more than `most` contexts it takes so many, evenly spread, and gives only probabilities.
  ContextTerms compute_terms(WordId a, WordId b, std::size_t most = SIZE_MAX) const;

  Container file_;
  const JoinedCorpus& corpus_;
  const Vocabulary& vocabulary_;
  Runtime runtime_;
  FittedSlotModel fitted_;
  double temperature_;
  mutable std::mutex mutex_;
  mutable std::map<std::pair<WordId, WordId>, ContextTerms> kept_;
};

}  // namespace pds
