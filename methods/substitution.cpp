#include "methods/substitution.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace pds {
namespace {

struct FitWeights {
  double of_context;
  double of_frequency;
};

// Chosen on the trial set of SemEval-2007 task 10 and CoInCo's development set.
constexpr FitWeights kAlone{0.6, 0.6};
constexpr FitWeights kPretrained{2.5, 1.5};
constexpr FitWeights kBesidePretrained{0.8, 0.8};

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

std::vector<double> SentenceSlot::log_probabilities(const SlotModel& model,
                                                    std::span<const WordId> candidates) const {
  std::vector<double> fits = model.log10_weights_of({&slot_, 1}, candidates, {});
  const bool knows = std::ranges::any_of(fits, [](double fit) { return std::isfinite(fit); });
  for (std::size_t i = 0; i < fits.size(); ++i) {
    fits[i] = knows ? std::numbers::ln10 * fits[i] : std::log(vocabulary_.count(candidates[i]));
  }
  return fits;
}

std::vector<double> SentenceSlot::fits(std::span<const SlotModel* const> models,
                                       std::span<const WordId> candidates) const {
  const FitWeights& of_scratch = models.front()->is_pretrained() ? kBesidePretrained : kAlone;
  std::vector<double> sums(candidates.size());
  for (const SlotModel* model : models) {
    const FitWeights& weights = model->is_pretrained() ? kPretrained : of_scratch;
    const std::vector<double> logs = log_probabilities(*model, candidates);
    for (std::size_t i = 0; i < sums.size(); ++i) {
      sums[i] += weights.of_context * logs[i] -
                 weights.of_frequency * std::log(vocabulary_.count(candidates[i]));
    }
  }
  return sums;
}

std::vector<std::size_t> best_fitting(std::span<const double> fits, std::size_t count) {
  std::vector<std::size_t> places(fits.size());
  std::iota(places.begin(), places.end(), 0);
  std::ranges::stable_sort(places, std::greater(), [&](std::size_t place) { return fits[place]; });
  places.resize(std::min(places.size(), count));
  return places;
}

}  // namespace pds
