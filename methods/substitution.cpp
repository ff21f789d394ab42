#include "methods/substitution.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace pds {
namespace {

// Chosen on the trial set of SemEval-2007 task 10.
constexpr double kFitWeight = 0.6;

}  // namespace

SentenceSlot::SentenceSlot(std::string_view sentence, std::size_t begin, std::size_t end,
                           const Preprocessor& preprocessor, const Vocabulary& vocabulary)
    : vocabulary_(vocabulary), slot_{{kSentenceStart}, 1} {
  for (QueryToken& word : preprocessor.analyze(sentence)) {
    slot_.sentence.push_back(encode_token(vocabulary, word.token));
    if (word.end <= begin) {
      ++slot_.begin;
    } else if (word.begin < end) {
      removed_.push_back(std::move(word.token));
    }
  }
  slot_.sentence.push_back(kSentenceEnd);
  slot_.end = slot_.begin + removed_.size();
  slot_.written = [text = std::string(sentence), begin, end] {
    return WrittenSlot{text.substr(0, begin), text.substr(begin, end - begin), text.substr(end)};
  };
}

std::vector<double> SentenceSlot::log_fits(const SlotModel& model,
                                           std::span<const WordId> candidates) const {
  std::vector<double> fits = model.log10_weights_of({&slot_, 1}, candidates, {});
  const bool knows = std::ranges::any_of(fits, [](double fit) { return std::isfinite(fit); });
  for (std::size_t i = 0; i < fits.size(); ++i) {
    fits[i] = knows ? std::numbers::ln10 * fits[i] : std::log(vocabulary_.count(candidates[i]));
  }
  return fits;
}

double substitute_score(double similarity, double log_fit, std::uint64_t frequency) {
  return similarity + kFitWeight * (log_fit - std::log(static_cast<double>(frequency)));
}

}  // namespace pds
