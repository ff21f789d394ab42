#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "base/store/container.hpp"
#include "corpus/languages/tagger/features.hpp"

// A log-linear model of a choice among alternatives, each of which is a list of features. It
// chooses where words end, whether one is a contraction, and its lemma.
namespace pds {

class ChoiceWeights {
 public:
  /// Features that agree in so many leading bits share a weight.
  static constexpr int kKeyBits = 22;

  /// Each entry is a key, and in its low bits a signed weight in 64ths.
  explicit ChoiceWeights(std::vector<std::uint32_t> entries = {});

  /// The log of an alternative's probability, but for a constant.
  float score(std::span<const Feature> features) const;

  void write(ContainerWriter& writer, std::string_view name) const { writer.add(name, entries_); }
  static ChoiceWeights read(const Container& container, std::string_view name);

 private:
  std::vector<std::uint32_t> entries_;
  std::vector<std::uint32_t> slots_;  ///< The same, by open addressing. 0 is a free slot.
};

class ChoiceExamples {
 public:
  /// Of the choice in hand.
  void add_alternative(std::span<const Feature> features);
  void end_choice(std::size_t right_alternative);
  /// A whole choice between these features and none, so that a positive score means yes.
  void add_question(std::span<const Feature> features, bool answer);

  /// Maximises the likelihood of the right alternatives, by AdaGrad (Duchi et al. 2011).
  ChoiceWeights fit(std::uint64_t seed) const;

 private:
  struct Choice {
    std::size_t begin;  ///< Its alternatives are [begin, end).
    std::size_t end;
    std::size_t right;
  };
  std::span<const std::uint32_t> keys_of(std::size_t alternative) const;

  std::vector<std::uint32_t> keys_;
  std::vector<std::size_t> starts_ = {0};  ///< In `keys_`, by alternative.
  std::vector<Choice> choices_;
};

/// Turns scores into probabilities.
void softmax(std::span<float> scores);

}  // namespace pds
