#include "similarity/senses/use_space.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "lm/kernel/dense_ops.hpp"
#include "similarity/dense/unit_length.hpp"

namespace pds {
namespace {

/// How much a word with this share of the tokens tells of a sentence's topic.
double weight_of_rarity(double share) {
  constexpr double kHalvingShare = 3e-4;
  return 1 / (1 + share / kHalvingShare);
}

WrittenSlot near_the_slot(WrittenSlot text) {
  constexpr std::size_t kWordsRead = 18;
  if (const auto words = split_words(text.right); words.size() > kWordsRead)
    text.right.resize(words[kWordsRead].data() - text.right.data());
  if (const auto words = split_words(text.left); words.size() > kWordsRead)
    text.left.erase(0, words[words.size() - kWordsRead].data() - text.left.data());
  return text;
}

}  // namespace

UseModels::UseModels(const SlotModel& slot_model, std::span<const TopicVector> topic_vectors,
                     const Vocabulary& words)
    : slots(slot_model), topics(topic_vectors), vocabulary(words) {
  for (WordId word = kFirstWord; word < vocabulary.size(); ++word)
    tokens += static_cast<double>(vocabulary.count(word));
  for (WordId word = kFirstWord; word < topics.size(); ++word) {
    const auto count = static_cast<double>(vocabulary.count(word));
    add_scaled(common_topic, static_cast<float>(count * weight_of_rarity(count / tokens)),
               topics[word]);
  }
  scale_to_length(common_topic);
}

TopicVector UseModels::topic_of(const Slot& slot, WordId word) const {
  constexpr double kHalvingDistance = 5;
  TopicVector sum{};
  for (std::size_t at = 0; at < slot.sentence.size(); ++at) {
    const WordId other = slot.sentence[at];
    if ((at >= slot.begin && at < slot.end) || other == word || topics[other][0] == 0) continue;
    const auto distance =
        static_cast<double>(at < slot.begin ? slot.begin - at : at + 1 - slot.end);
    const double share = static_cast<double>(vocabulary.count(other)) / tokens;
    const auto weight =
        static_cast<float>(weight_of_rarity(share) / (1 + distance / kHalvingDistance));
    add_scaled(sum, weight, topics[other]);
  }
  scale_to_length(sum);
  return sum;
}

void keep_near_text(std::span<Slot> uses) {
  for (Slot& use : uses) {
    if (use.written)
      use.written = [whole = std::move(use.written)] { return near_the_slot(whole()); };
    // What a model has stored for this place came from other text around it.
    use.position.reset();
  }
}

std::vector<double> UseModels::distributions(std::span<const Slot> uses,
                                             std::span<const WordId> fillers, double temperature,
                                             const Runtime& runtime) const {
  const double power = slots.defaults().frequency_power;
  std::vector<double> priors;
  for (const WordId b : fillers)
    priors.push_back(power * std::log10(std::max<std::uint64_t>(1, vocabulary.count(b))));
  std::vector<double> rows = slots.log10_weights_of(uses, fillers, runtime);
  const double coolness = 1 / temperature;
  for (std::size_t use = 0; use < uses.size(); ++use) {
    const auto row = std::span(rows).subspan(use * fillers.size(), fillers.size());
    for (std::size_t b = 0; b < row.size(); ++b) row[b] = (row[b] - priors[b]) * coolness;
    normalize_log10(row);
  }
  return rows;
}

Profile UseModels::profile(std::span<const Slot> uses, std::size_t most,
                           std::span<const WordId> fillers, double temperature,
                           const Runtime& runtime) const {
  std::vector<Slot> spread;
  for (std::size_t i = 0, count = std::min(most, uses.size()); i < count; ++i)
    spread.push_back(uses[i * uses.size() / count]);
  slots.read_ahead(spread, runtime);
  Profile profile(fillers.size());
  profile.add(distributions(spread, fillers, temperature, runtime));
  return profile;
}

}  // namespace pds
