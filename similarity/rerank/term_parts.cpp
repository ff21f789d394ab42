#include "similarity/rerank/term_parts.hpp"

#include <limits>

namespace pds {
namespace {

class WithoutTermParts final : public Similarity {
 public:
  WithoutTermParts(std::unique_ptr<Similarity> plain, const TargetSet& targets, const Terms& terms)
      : plain_(std::move(plain)), barred_(targets.size()) {
    const std::vector<std::vector<WordId>> parts = parts_of_terms(terms);
    for (TargetIndex whole = 0; whole < targets.size(); ++whole) {
      if (!terms.table.is_term(targets.words[whole])) continue;
      for (const WordId word : parts[targets.words[whole] - terms.table.first]) {
        if (const auto part = targets.index_of(word)) {
          barred_[whole].push_back(*part);
          barred_[*part].push_back(whole);
        }
      }
    }
  }

  std::size_t size() const override { return plain_->size(); }
  bool covers(TargetIndex target) const override { return plain_->covers(target); }
  void score_rows(std::span<const TargetIndex> rows, std::span<float> scores) const override {
    plain_->score_rows(rows, scores);
    for (std::size_t i = 0; i < rows.size(); ++i) {
      for (const TargetIndex b : barred_[rows[i]])
        scores[i * size() + b] = -std::numeric_limits<float>::infinity();
    }
  }

 private:
  std::unique_ptr<Similarity> plain_;
  std::vector<std::vector<TargetIndex>> barred_;
};

}  // namespace

std::unique_ptr<Similarity> without_term_parts(std::unique_ptr<Similarity> similarity,
                                               const TargetSet& targets, const Terms& terms) {
  return std::make_unique<WithoutTermParts>(std::move(similarity), targets, terms);
}

}  // namespace pds
