#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include "corpus/preprocessor.hpp"
#include "lm/ngram/language_model.hpp"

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
  /// log p(b|c), plus a constant that is the same for every b.
  double log_fit(const LanguageModel& model, WordId b) const;

 private:
  std::vector<WordId> left_ = {kSentenceStart};
  std::vector<WordId> right_;
  std::vector<std::string> removed_;
};

/// s(a, b) + kFitWeight log(p(b|c) / p(b)), up to a constant. `similarity` is
/// s: the logarithm of equation 4, or the score of pds-plus, which is on that scale.
double substitute_score(double similarity, double log_fit, std::uint64_t frequency);

}  // namespace pds
