#pragma once

#include <filesystem>

#include "base/io/files.hpp"
#include "eval/task.hpp"
#include "similarity/relations/relations.hpp"

namespace pds {

/// The neighbour lists of one target set, judged as a thesaurus judges them, but without WordNet.
class JudgedLists {
 public:
  /// `more` are pairs to judge beside the listed ones; their scores are filled in here.
  JudgedLists(const TaskInput& input, Pos pos, std::vector<ScoredPair> more = {});

  const TargetSet& targets() const { return targets_; }
  const NeighborLists& lists() const { return lists_; }
  const PairJudgement& of(TargetIndex a, TargetIndex b) const {
    return judged_[*features_->index().find(a, b)];
  }
  bool are_variants(TargetIndex a, TargetIndex b) const {
    return features_->shape(a).is_variant_of(features_->shape(b));
  }
  /// Adds a line for scripts/fit_relations.py: the `labels`, the two words, and their features. The
  /// features' names come before the first.
  void add_feature_line(std::string_view labels, TargetIndex a, TargetIndex b,
                        std::string& lines) const;
  /// Adds such lines, without labels, for the nearest terms that share a word with `a`. Wordnets
  /// have few of these pairs, so the fit takes their labels from a file.
  void add_lines_of_like_terms(TargetIndex a, std::string& lines) const;

 private:
  const TargetSet& targets_;
  std::shared_ptr<const SlotModel> model_;
  NeighborLists lists_;
  std::optional<PairFeatures> features_;
  std::vector<PairJudgement> judged_;
};

/// The key `features`, a file to write such lines to; empty if it is not given.
std::filesystem::path read_features_path(SettingsReader& settings);

}  // namespace pds
