#include "methods/substitution.hpp"

#include <cmath>
#include <numbers>

#include "lm/kernel/word_by_word_model.hpp"

namespace pds {
namespace {

// Chosen on the trial set of SemEval-2007 task 10.
constexpr double kFitWeight = 0.6;

}  // namespace

SentenceSlot::SentenceSlot(std::string_view sentence, std::size_t begin, std::size_t end,
                           const Preprocessor& preprocessor, const Vocabulary& vocabulary) {
  for (QueryToken& word : preprocessor.analyze(sentence)) {
    if (word.end > begin && word.begin < end) {
      removed_.push_back(std::move(word.token));
    } else {
      (word.end <= begin ? left_ : right_).push_back(encode_token(vocabulary, word.token));
    }
  }
  right_.push_back(kSentenceEnd);
}

double SentenceSlot::log_fit(const LanguageModel& model, WordId b) const {
  return std::numbers::ln10 * log10_filled_window(model, {left_, right_}, b);
}

double substitute_score(double similarity, double log_fit, std::uint64_t frequency) {
  return similarity + kFitWeight * (log_fit - std::log(static_cast<double>(frequency)));
}

}  // namespace pds
