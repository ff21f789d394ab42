#include "similarity/steps/cut_words.hpp"

#include "similarity/steps/hubness.hpp"

namespace pds {
namespace {

class WithCutWords final : public Similarity {
 public:
  WithCutWords(std::unique_ptr<Similarity> pretrained, std::unique_ptr<Similarity> scratch,
               CutWords cut)
      : pretrained_(std::move(pretrained)), scratch_(std::move(scratch)), cut_(std::move(cut)) {}

  std::size_t size() const override { return cut_.levels.size(); }
  void score_rows(std::span<const TargetIndex> rows, std::span<float> scores) const override {
    std::vector<float> scratch(rows.size() * size());
    pretrained_->score_rows(rows, scores);
    scratch_->score_rows(rows, scratch);
    for (std::size_t i = 0, at = 0; i < rows.size(); ++i) {
      for (std::size_t b = 0; b < size(); ++b, ++at)
        scores[at] += scratch[at] + cut_.gain(rows[i], b, scores[at], scratch[at]);
    }
  }

 private:
  std::unique_ptr<Similarity> pretrained_;
  std::unique_ptr<Similarity> scratch_;
  CutWords cut_;
};

float score_of_near_neighbors(const Similarity& similarity, const Runtime& runtime) {
  std::vector<float> means = hubness_of(similarity, 10, runtime);
  shrink_to_mean(means, 0);
  return means.front();
}

}  // namespace

std::unique_ptr<Similarity> with_cut_words(std::unique_ptr<Similarity> pretrained,
                                           std::unique_ptr<Similarity> scratch,
                                           const std::function<bool(TargetIndex)>& is_cut,
                                           CutWords& cut, const Runtime& runtime) {
  const float level = score_of_near_neighbors(*scratch, runtime) / cut.scratch_weight -
                      score_of_near_neighbors(*pretrained, runtime);
  cut.levels.resize(scratch->size());
  for (TargetIndex word = 0; word < cut.levels.size(); ++word)
    cut.levels[word] = is_cut(word) ? level : NAN;
  return std::make_unique<WithCutWords>(std::move(pretrained), std::move(scratch), cut);
}

}  // namespace pds
