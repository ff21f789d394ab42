// Scores a method by the cosines of the vectors that `pds export` would make of its lists.

#include "similarity/dense/list_vectors.hpp"
#include "similarity/dense/matrices.hpp"
#include "similarity/steps/step.hpp"

namespace pds {
namespace {

class EmbeddedLists final : public Similarity {
 public:
  EmbeddedLists(const std::vector<std::vector<Neighbor>>& lists, std::size_t dimensions,
                const Runtime& runtime)
      : vectors_(vectors_of_lists(lists, dimensions, 1, runtime)) {
    for (const auto& list : lists) has_list_.push_back(!list.empty());
  }

  std::size_t size() const override { return vectors_.size(); }
  bool covers(TargetIndex target) const override { return has_list_[target]; }
  void score_rows(std::span<const TargetIndex> rows, std::span<float> scores) const override {
    std::vector<const float*> asked;
    for (const TargetIndex row : rows) asked.push_back(vectors_[row]);
    dot_products(asked, vectors_, scores);
  }

 private:
  DenseRows vectors_;
  std::vector<bool> has_list_;
};

Step::Apply read_embed(SettingsReader& settings) {
  constexpr int kMostDimensions = 1000;
  if (!settings.allow("embed")) return {};
  const int dimensions = settings.number("embed", 0, 0, kMostDimensions);
  if (dimensions == 0) return {};
  return [=](Scoring& scoring) {
    scoring.scores = std::make_unique<EmbeddedLists>(
        nearest_neighbors(*scoring.scores, kEmbeddedNeighbors, scoring.runtime), dimensions,
        scoring.runtime);
  };
}

}  // namespace

// The pulls and the two sets of vectors take about as much as four such lists.
extern const Step kEmbedStep{
    .name = "embed", .read = read_embed, .nearest = 4 * kEmbeddedNeighbors};

}  // namespace pds
