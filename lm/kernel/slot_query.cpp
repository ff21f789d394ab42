#include "lm/kernel/slot_query.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "lm/kernel/dense_ops.hpp"

namespace pds {

SlotQuery::SlotQuery(std::string_view text, const Vocabulary& vocabulary) {
  int slots = 0;
  for (const std::string_view token : split_words(text)) {
    if (token == "_") {
      ++slots;
      continue;
    }
    const auto word = vocabulary.find(token);
    if (!word) unknown_.emplace_back(token);
    (slots == 0 ? left_ : right_).push_back(word.value_or(kUnknownWord));
  }
  if (slots != 1) {
    throw UsageError(
        "the context has {} slots. Mark exactly one with an _ between spaces, as in \"the _ of\".",
        slots);
  }
}

std::string unknown_token_message(std::string_view token, const Vocabulary& vocabulary) {
  const WordId example = std::min<WordId>(kFirstWord, vocabulary.size() - 1);
  return fmt::format(
      "the model has no token '{}', so it is read as <unk>. Its tokens look like '{}'.", token,
      vocabulary.token(example));
}

std::vector<WordId> top_fillers(std::span<const double> probabilities, std::size_t count) {
  struct Ranked {
    double probability;
    WordId word;
  };
  const auto is_better = [](const Ranked& a, const Ranked& b) {
    return a.probability != b.probability ? a.probability > b.probability : a.word < b.word;
  };
  count = std::min(count, probabilities.size());
  if (count == 0) return {};

  // Frequent words come first and set a bar that few later ones pass. Cutting back to `count` only
  // when twice as many are held costs a constant time a word, on average.
  std::vector<Ranked> best;
  best.reserve(2 * count);
  double bar = -1;
  for (WordId word = 0; (word = first_above(probabilities, word, bar)) < probabilities.size();
       ++word) {
    if (!is_filler(word)) continue;
    best.push_back({probabilities[word], word});
    if (best.size() < 2 * count) continue;
    std::nth_element(best.begin(), best.begin() + count - 1, best.end(), is_better);
    best.resize(count);
    bar = best.back().probability;
  }
  std::sort(best.begin(), best.end(), is_better);
  std::vector<WordId> words(std::min(count, best.size()));
  for (std::size_t i = 0; i < words.size(); ++i) words[i] = best[i].word;
  return words;
}

}  // namespace pds
