#include "baselines/imported/neighbor_file.hpp"

#include <algorithm>
#include <limits>

#include "baselines/imported/neighbor_lists.hpp"
#include "baselines/key_match.hpp"

namespace pds {
namespace {

class ListedScores final : public Similarity {
 public:
  ListedScores(const NeighborLists& lists, const Vocabulary& vocabulary, const TargetSet& targets)
      : lists_(targets.size()), covered_(targets.size()) {
    const auto matches = match_keys(lists.keys, vocabulary, targets);
    std::vector<std::vector<TargetIndex>> targets_of(lists.keys.size());
    for (TargetIndex target = 0; target < size(); ++target) {
      covered_[target] = matches[target].has_value();
      if (matches[target]) targets_of[*matches[target]].push_back(target);
    }
    for (TargetIndex target = 0; target < size(); ++target) {
      if (!matches[target]) continue;
      for (const auto [key, score] : lists.neighbors[*matches[target]]) {
        for (const TargetIndex other : targets_of[key]) lists_[target].push_back({other, score});
      }
    }
  }

  std::size_t size() const override { return lists_.size(); }
  bool covers(TargetIndex target) const override { return covered_[target]; }

  void score_rows(std::span<const TargetIndex> rows, std::span<float> scores) const override {
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const auto row = scores.subspan(i * size(), size());
      std::ranges::fill(row, -std::numeric_limits<float>::infinity());
      for (const auto [other, score] : lists_[rows[i]]) row[other] = std::max(row[other], score);
    }
  }

 private:
  std::vector<std::vector<SparseEntry>> lists_;
  std::vector<bool> covered_;
};

}  // namespace

Similarities neighbor_file_similarities(const std::filesystem::path& path,
                                        const Vocabulary& vocabulary,
                                        std::span<const TargetSet> targets,
                                        const Runtime& runtime) {
  const NeighborLists lists = read_neighbor_lists(path, runtime);
  Similarities similarities;
  for (const TargetSet& set : targets) {
    similarities.push_back(std::make_unique<ListedScores>(lists, vocabulary, set));
  }
  return similarities;
}

}  // namespace pds
