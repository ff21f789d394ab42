#include "corpus/languages/tagger/choices.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "base/random.hpp"

namespace pds {
namespace {

constexpr int kWeightBits = 32 - ChoiceWeights::kKeyBits;
constexpr float kStepsPerUnit = 64;

struct LearnedWeight {
  float value = 0;
  float squared_gradients = 0;
};

ChoiceWeights rounded(std::span<const LearnedWeight> weights) {
  constexpr long kLargest = (1 << (kWeightBits - 1)) - 1;
  constexpr long kLeast = 4;
  std::vector<std::uint32_t> entries;
  for (std::uint32_t key = 0; key < weights.size(); ++key) {
    if (weights[key].value == 0) continue;
    const long steps =
        std::clamp(std::lround(weights[key].value * kStepsPerUnit), -kLargest, kLargest);
    if (std::abs(steps) < kLeast) continue;
    entries.push_back(key << kWeightBits | (steps & ((1U << kWeightBits) - 1)));
  }
  return ChoiceWeights(std::move(entries));
}

}  // namespace

ChoiceWeights::ChoiceWeights(std::vector<std::uint32_t> entries)
    : entries_(std::move(entries)), slots_(std::bit_ceil(3 * entries_.size() + 1)) {
  for (const std::uint32_t entry : entries_) {
    std::size_t slot = entry >> kWeightBits;
    while (slots_[slot &= slots_.size() - 1] != 0) ++slot;
    slots_[slot] = entry;
  }
}

float ChoiceWeights::score(std::span<const Feature> features) const {
  const std::size_t mask = slots_.size() - 1;
  int steps = 0;
  for (const Feature feature : features) {
    const std::uint32_t key = feature >> kWeightBits;
    std::size_t slot = key & mask;
    while (slots_[slot] != 0 && slots_[slot] >> kWeightBits != key) slot = (slot + 1) & mask;
    steps += static_cast<std::int32_t>(slots_[slot] << kKeyBits) >> kKeyBits;
  }
  return static_cast<float>(steps) / kStepsPerUnit;
}

ChoiceWeights ChoiceWeights::read(const Container& container, std::string_view name) {
  const auto entries = container.read<std::uint32_t>(name);
  return ChoiceWeights({entries.begin(), entries.end()});
}

void ChoiceExamples::add_alternative(std::span<const Feature> features) {
  for (const Feature feature : features) keys_.push_back(feature >> kWeightBits);
  starts_.push_back(keys_.size());
}

void ChoiceExamples::end_choice(std::size_t right_alternative) {
  const std::size_t begin = choices_.empty() ? 0 : choices_.back().end;
  choices_.push_back({begin, starts_.size() - 1, right_alternative});
}

void ChoiceExamples::add_question(std::span<const Feature> features, bool answer) {
  add_alternative({});
  add_alternative(features);
  end_choice(answer ? 1 : 0);
}

std::span<const std::uint32_t> ChoiceExamples::keys_of(std::size_t alternative) const {
  return std::span(keys_).subspan(starts_[alternative],
                                  starts_[alternative + 1] - starts_[alternative]);
}

ChoiceWeights ChoiceExamples::fit(std::uint64_t seed) const {
  constexpr int kPasses = 5;
  constexpr float kRate = 0.3F;
  /// Keeps the first small gradients of a rare feature from making whole steps.
  constexpr float kDamping = 0.3F;
  constexpr float kLeastGradient = 0.002F;
  if (choices_.empty()) return ChoiceWeights();
  std::vector<LearnedWeight> weights(std::size_t{1} << ChoiceWeights::kKeyBits);
  std::vector<Choice> order = choices_;
  std::vector<float> shares;
  Random random(seed);
  for (int pass = 0; pass < kPasses; ++pass) {
    for (std::size_t left = order.size(); left > 0; --left) {
      std::swap(order[left - 1], order[random.below(left)]);
      const Choice& choice = order[left - 1];
      shares.assign(choice.end - choice.begin, 0);
      for (std::size_t at = 0; at < shares.size(); ++at) {
        for (const std::uint32_t key : keys_of(choice.begin + at)) shares[at] += weights[key].value;
      }
      softmax(shares);
      for (std::size_t at = 0; at < shares.size(); ++at) {
        const float gradient = (at == choice.right ? 1.0F : 0.0F) - shares[at];
        if (std::abs(gradient) < kLeastGradient) continue;
        for (const std::uint32_t key : keys_of(choice.begin + at)) {
          LearnedWeight& weight = weights[key];
          weight.squared_gradients += gradient * gradient;
          weight.value += kRate * gradient / std::sqrt(weight.squared_gradients + kDamping);
        }
      }
    }
  }
  return rounded(weights);
}

void softmax(std::span<float> scores) {
  const float highest = *std::ranges::max_element(scores);
  float sum = 0;
  for (float& score : scores) sum += score = std::exp(score - highest);
  for (float& score : scores) score /= sum;
}

}  // namespace pds
