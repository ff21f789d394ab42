#include "similarity/rerank/cut_words.hpp"

namespace pds {
namespace {

class WithCutWords final : public Similarity {
 public:
  WithCutWords(std::unique_ptr<Similarity> scratch, CutWords cut)
      : scratch_(std::move(scratch)), cut_(std::move(cut)) {}

  std::size_t size() const override { return scratch_->size(); }
  void score_rows(std::span<const TargetIndex> rows, std::span<float> scores) const override {
    scratch_->score_rows(rows, scores);
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const auto row = scores.subspan(i * cut_.levels.size(), cut_.levels.size());
      for (std::size_t b = 0; b < row.size(); ++b) row[b] += cut_.gain(rows[i], b, row[b]);
    }
  }

 private:
  std::unique_ptr<Similarity> scratch_;
  CutWords cut_;
};

}  // namespace

std::unique_ptr<Similarity> with_cut_words(std::unique_ptr<Similarity> scratch, CutWords cut) {
  return std::make_unique<WithCutWords>(std::move(scratch), std::move(cut));
}

}  // namespace pds
