#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include "corpus/preprocessor.hpp"
#include "similarity/slot_models/slot_model.hpp"

// Similarity in context (the paper's section 6): a replacement b for the word a in the context c
// should be like a, and fit c. Its score is s(a, b) + fit(b, c), where s is the logarithm of
// equation 4, or the score of pds-plus, which is on that scale.
namespace pds {

/// A sentence, encoded as the corpus was, with one word taken out.
class SentenceSlot {
 public:
  /// The slot takes the place of every token that overlaps the bytes [begin, end) of `sentence`.
  SentenceSlot(std::string_view sentence, std::size_t begin, std::size_t end,
               const Preprocessor& preprocessor, const Vocabulary& vocabulary);

  const Slot& slot() const { return slot_; }
  /// The tokens that were taken out.
  const std::vector<std::string>& removed() const { return removed_; }
  /// log p(b|c) of each of the `candidates`, plus a constant. A model that knows nothing of them in
  /// this context, as one without smoothing may, gives way to their frequencies.
  std::vector<double> log_probabilities(const SlotModel& model,
                                        std::span<const WordId> candidates) const;
  /// fit(b, c): over the models, a weighted sum of log p(b|c) less a multiple of log p(b).
  std::vector<double> fits(std::span<const SlotModel* const> models,
                           std::span<const WordId> candidates) const;

 private:
  const Vocabulary& vocabulary_;
  Slot slot_;
  std::vector<std::string> removed_;
};

/// So many of a word's nearest neighbours are candidates, and as many of the best-fitting words.
inline constexpr std::size_t kShortlist = 100;
/// The places of the highest `fits`.
std::vector<std::size_t> best_fitting(std::span<const double> fits, std::size_t count = kShortlist);

}  // namespace pds
