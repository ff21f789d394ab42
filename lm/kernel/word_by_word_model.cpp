#include "lm/kernel/word_by_word_model.hpp"

#include <algorithm>
#include <array>
#include <limits>

namespace pds {

double log10_filled_window(const LanguageModel& model, const SlotContext& context, WordId filler) {
  // Words further from the slot share no n-gram with it.
  const auto reach = static_cast<std::size_t>(model.order() - 1);
  const auto left = context.left.last(std::min(context.left.size(), reach));
  const auto right = context.right.first(std::min(context.right.size(), reach));

  std::array<WordId, 2 * kMaxOrder> window{};
  std::ranges::copy(left, window.begin());
  window[left.size()] = filler;
  std::ranges::copy(right, window.begin() + left.size() + 1);

  double total = 0;
  for (std::size_t i = left.size(); i <= left.size() + right.size(); ++i) {
    total += model.log10_probability(std::span(window).first(i), window[i]);
  }
  return total;
}

void weigh_word_by_word(const LanguageModel& model, const SlotContext& context,
                        std::span<double> weights) {
  for (WordId word = 0; word < weights.size(); ++word) {
    weights[word] = is_filler(word) ? log10_filled_window(model, context, word)
                                    : -std::numeric_limits<double>::infinity();
  }
}

}  // namespace pds
