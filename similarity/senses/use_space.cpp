#include "similarity/senses/use_space.hpp"

#include <algorithm>
#include <numbers>
#include <numeric>

#include "base/parallel.hpp"
#include "base/random.hpp"
#include "base/text.hpp"
#include "similarity/dense/row_products.hpp"
#include "similarity/dense/unit_length.hpp"

namespace pds {
namespace {

/// Chosen on Senseval-3, CoarseWSD-20, and DWUG's lemmas outside SemEval-2020.
struct ViewWeights {
  double temperature;
  /// The lengths of the other two views, beside 1 for the substitutes.
  float topic;
  float next_tokens;
  /// How much of the corpus's mean topic is taken out. If one subject runs through all the texts,
  /// it would otherwise make all uses alike.
  float centring;
};
constexpr ViewWeights kFromScratch{2.5, 1, 0.3F, 0.5F};
constexpr ViewWeights kOfPretrained{2.5, 0.3F, 0, 0};

constexpr std::size_t kNeighborSubstitutes = 100;
constexpr std::size_t kChosenSubstitutes = 200;
constexpr std::size_t kMostAlike = 3000;
constexpr std::size_t kUsesToChooseBy = 300;
constexpr std::size_t kTokenBits = 64;
constexpr std::size_t kWordsRead = 18;
/// Among fewer uses, k-means and centring find differences that are not there.
constexpr std::size_t kManyUses = 500;
constexpr std::size_t kTopicLength = std::tuple_size_v<TopicVector>;

/// How much a word with this share of the tokens tells of a sentence's topic.
double weight_of_rarity(double share) {
  constexpr double kHalvingShare = 3e-4;
  return 1 / (1 + share / kHalvingShare);
}

const ViewWeights& weights_for(const UseModels& models) {
  return models.slots.is_pretrained() ? kOfPretrained : kFromScratch;
}

/// The square roots of the probabilities, at this temperature; 0 if nothing fits.
void roots_of_shares(std::span<const double> fits, double temperature, std::span<float> roots) {
  const double best = fits.empty() ? 0 : std::ranges::max(fits);
  for (std::size_t i = 0; i < fits.size(); ++i)
    roots[i] = std::isfinite(best)
                   ? std::exp(static_cast<float>((fits[i] - best) / (2 * temperature)))
                   : 0;
  scale_to_length(roots);
}

WrittenSlot near_the_slot(WrittenSlot text) {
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
  double total = 0;
  for (WordId word = kFirstWord; word < vocabulary.size(); ++word) {
    if (topics[word][0] == 0) continue;
    const auto count = static_cast<double>(vocabulary.count(word));
    const double weight = count * weight_of_rarity(count / tokens);
    add_scaled(mean_topic, static_cast<float>(weight), topics[word]);
    total += weight;
  }
  for (float& value : mean_topic) value /= static_cast<float>(std::max(1e-9, total));
}

TopicVector UseModels::topic_of(const Slot& slot, WordId word, float centring) const {
  constexpr double kHalvingDistance = 5;
  TopicVector sum{};
  float total = 0;
  for (std::size_t at = 0; at < slot.sentence.size(); ++at) {
    const WordId other = slot.sentence[at];
    if ((at >= slot.begin && at < slot.end) || other == word || topics[other][0] == 0) continue;
    const auto distance =
        static_cast<double>(at < slot.begin ? slot.begin - at : at + 1 - slot.end);
    const double share = static_cast<double>(vocabulary.count(other)) / tokens;
    const auto weight =
        static_cast<float>(weight_of_rarity(share) / (1 + distance / kHalvingDistance));
    add_scaled(sum, weight, topics[other]);
    total += weight;
  }
  add_scaled(sum, -centring * total, mean_topic);
  scale_to_length(sum);
  return sum;
}

std::vector<double> UseModels::fits(std::span<const Slot> uses, std::span<const WordId> fillers,
                                    const Runtime& runtime) const {
  std::vector<double> rows = slots.log10_weights_of(uses, fillers, runtime);
  for (std::size_t b = 0; b < fillers.size(); ++b) {
    const double prior = slots.is_pretrained() ? 0 : std::log(vocabulary.count(fillers[b]));
    for (std::size_t i = b; i < rows.size(); i += fillers.size())
      rows[i] = std::numbers::ln10 * rows[i] - prior;
  }
  return rows;
}

void UseModels::prepare(std::vector<Slot>& uses, const Runtime& runtime) const {
  if (!slots.is_pretrained()) return;
  for (Slot& use : uses) {
    if (!use.written) throw Error("a pretrained model needs the sentence as it was written");
    use.written = [text = near_the_slot(use.written())] { return text; };
    use.position.reset();
  }
  slots.expect(uses, runtime);
}

std::vector<float> UseVectors::products() const {
  constexpr std::size_t kRowsInCache = 60;
  std::vector<const float*> all;
  for (std::size_t use = 0; use < count; ++use) all.push_back(rows[use]);
  std::vector<float> found(count * count);
  Prefetcher none;
  for (std::size_t first = 0; first < count; first += kRowsInCache)
    dot_products(all, std::span(all).subspan(first, std::min(kRowsInCache, count - first)),
                 rows.width(), found.data() + first, count, none);
  return found;
}

UseSpace::UseSpace(const UseModels& models, WordId word, std::vector<WordId> neighbors,
                   std::span<const WordId> alike, std::span<const Slot> sample,
                   const Runtime& runtime)
    : models_(models), word_(word), sampled_(sample.size()), substitutes_(std::move(neighbors)) {
  substitutes_.resize(std::min(substitutes_.size(), kNeighborSubstitutes));
  if (!models.slots.is_pretrained() && !substitutes_.empty()) return;
  std::vector<WordId> candidates;
  for (const WordId other : alike.first(std::min(kMostAlike, alike.size()))) {
    if (other != word && !models.slots.cuts(other)) candidates.push_back(other);
  }
  std::vector<double> masses(candidates.size());
  std::vector<Slot> spread;
  for (std::size_t i = 0, count = std::min(kUsesToChooseBy, sample.size()); i < count; ++i)
    spread.push_back(sample[i * sample.size() / count]);
  const std::vector<double> fits = models.fits(spread, candidates, runtime);
  std::vector<float> roots(candidates.size());
  for (std::size_t use = 0; use < spread.size(); ++use) {
    roots_of_shares(std::span(fits).subspan(use * roots.size(), roots.size()),
                    weights_for(models).temperature, roots);
    for (std::size_t b = 0; b < roots.size(); ++b) masses[b] += roots[b] * roots[b];
  }
  std::vector<std::size_t> order(candidates.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](std::size_t b) { return masses[b]; });
  substitutes_.clear();
  for (const std::size_t b : std::span(order).first(std::min(kChosenSubstitutes, order.size())))
    substitutes_.push_back(candidates[b]);
}

SenseRule UseSpace::sense_rule() const {
  const std::size_t size = substitutes_.size();
  const SenseRule::View whole{0, kTopicLength + kTokenBits + size};
  // Chosen with the weights above, and on pairs of nouns written as one in the UN debates.
  if (models_.slots.is_pretrained()) return {.views = {whole}, .least_difference = 0.3};
  if (sampled_ < kManyUses) return {.views = {whole}, .least_difference = 0.65};
  return {.views = {{0, kTopicLength}, {kTopicLength + kTokenBits, size}},
          .least_difference = 0.38,
          .rounds = 10};
}

UseVectors UseSpace::vectors(std::span<const Slot> uses, UsesFor purpose,
                             const Runtime& runtime) const {
  const ViewWeights& weights = weights_for(models_);
  const std::size_t size = substitutes_.size();
  const float centring =
      purpose == UsesFor::kSenses && sampled_ >= kManyUses ? weights.centring : 0;
  const std::vector<double> fits = models_.fits(uses, substitutes_, runtime);
  UseVectors made{uses.size(), DenseRows(uses.size(), kTopicLength + kTokenBits + size)};
  for (std::size_t i = 0; i < uses.size(); ++i) {
    const std::span<float> row(made.rows[i], made.rows.width());
    std::ranges::copy(models_.topic_of(uses[i], word_, centring), row.begin());
    scale_to_length(row.first(kTopicLength), weights.topic);

    // Random signs stand for a token, so that different tokens are about orthogonal.
    const std::uint64_t before =
        mix_bits(2 * std::uint64_t{uses[i].sentence[uses[i].begin - 1]} + 1);
    const std::uint64_t after = mix_bits(2 * std::uint64_t{uses[i].sentence[uses[i].end]} + 2);
    const auto tokens = row.subspan(kTopicLength, kTokenBits);
    for (std::size_t bit = 0; bit < kTokenBits; ++bit)
      tokens[bit] = static_cast<float>((before >> bit & 1) + (after >> bit & 1)) - 1;
    scale_to_length(tokens, weights.next_tokens);

    const auto roots = row.subspan(kTopicLength + kTokenBits, size);
    roots_of_shares(std::span(fits).subspan(i * size, size), weights.temperature, roots);
    const float sum = std::accumulate(roots.begin(), roots.end(), 0.0F);
    for (float& root : roots) root -= sum / static_cast<float>(size);
    scale_to_length(roots);
    scale_to_length(row);
  }
  return made;
}

}  // namespace pds
