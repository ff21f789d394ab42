#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include "corpus/preprocessor.hpp"
#include "similarity/slot_models/slot_model.hpp"

// Similarity in context (the paper's section 6): a replacement b for the word a in the context c
// should be like a, and fit c.
namespace pds {

/// A sentence, encoded as the corpus was, with one word taken out.
class SentenceSlot {
 public:
  /// The slot takes the place of every token that overlaps the bytes [begin, end) of `sentence`.
  SentenceSlot(std::string_view sentence, std::size_t begin, std::size_t end,
               const Preprocessor& preprocessor, const Vocabulary& vocabulary);

  /// The tokens that were taken out.
  const std::vector<std::string>& removed() const { return removed_; }
  /// log p(b|c) of each of the `candidates`, plus a constant. A model that knows nothing of them in
  /// this context, as one without smoothing may, gives way to their frequencies.
  std::vector<double> log_fits(const SlotModel& model, std::span<const WordId> candidates) const;

 private:
  const Vocabulary& vocabulary_;
  Slot slot_;
  std::vector<std::string> removed_;
};

/// s(a, b) + kFitWeight log(p(b|c) / p(b)), up to a constant. `similarity` is
/// s: the logarithm of equation 4, or the score of pds-plus, which is on that scale.
double substitute_score(double similarity, double log_fit, std::uint64_t frequency);

}  // namespace pds
