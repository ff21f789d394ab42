#include "similarity/on_demand/surroundings.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "lm/kernel/window_model.hpp"

namespace pds {
namespace {

constexpr std::uint32_t kTopicOffset = 4;
constexpr std::uint32_t kPartnerOffset = 5;

std::uint64_t pair_of_nearest(std::span<const WordId> side) {
  return std::uint64_t{side[0]} << 32 | side[1];
}

}  // namespace

std::vector<Surroundings> surroundings_of(const TokenPages& tokens, std::span<const Span> spans) {
  std::vector<Surroundings> all(spans.size());
  for (std::size_t i = 0; i < spans.size(); ++i) {
    for (const int side : {0, 1}) {
      Position at = side == 0 ? spans[i].start : spans[i].start + spans[i].length - 1;
      WordId last = kUnknownWord;
      for (WordId& word : all[i][side])
        word = last = is_filler(last) ? tokens[side == 0 ? --at : ++at] : last;
    }
  }
  return all;
}

ContextTraits::ContextTraits(const Vocabulary& vocabulary, std::uint64_t tokens) {
  constexpr float kShareOfBoundary = 0.04F;
  of.reserve(vocabulary.size());
  for (WordId word = 0; word < vocabulary.size(); ++word) {
    const auto [lemma, tag] = split_token(vocabulary.token(word));
    const auto count = static_cast<float>(std::max<std::uint64_t>(1, vocabulary.count(word)));
    const float share = is_filler(word) ? count / static_cast<float>(tokens) : kShareOfBoundary;
    // The build divides by the root of a word's summed partners, which grow about so.
    const float partners = 1 + 0.2F * std::pow(count, 0.7F);
    of.push_back({share, std::log(share), 1 / std::sqrt(partners), tag, vocabulary.is_word(word),
                  tag == Pos::kCconj || lemma == ","});
  }
}

ContextVectors::ContextVectors(const ContextTraits& traits, Pos tag, WordId word,
                               std::span<const Surroundings> uses)
    : traits_(traits),
      tag_(tag),
      own_((kPartnerOffset + 1) * traits.of.size()),
      counts_(own_.size()) {
  const auto keep = [&](std::span<const Feature> vector) {
    for (const Feature& feature : vector) own_[place_of(feature)] = feature.weight;
  };
  keep(associations(uses, true));
  keep(associations(uses, false));
  keep(partners(word, uses));
}

ContextCosines ContextVectors::cosines(WordId other, std::span<const Surroundings> uses) {
  const auto cosine = [&](std::span<const Feature> vector) {
    float sum = 0;
    for (const Feature& feature : vector) sum += own_[place_of(feature)] * feature.weight;
    return sum;
  };
  return {cosine(associations(uses, true)), cosine(associations(uses, false)),
          cosine(partners(other, uses))};
}

void ContextVectors::count(std::uint32_t offset, WordId word) {
  const Feature feature{offset, word, 0};
  if (counts_[place_of(feature)]++ == 0) features_.push_back(feature);
}

// Positive pointwise mutual information: of two words a side with their offsets, or else of five.
std::span<const ContextVectors::Feature> ContextVectors::associations(
    std::span<const Surroundings> uses, bool is_positional) {
  features_.clear();
  const std::uint32_t reach = is_positional ? 2 : 5;
  float total = 0;
  for (const Surroundings& use : uses) {
    for (const std::uint32_t side : {0U, 1U}) {
      for (std::uint32_t i = 0; i < reach && is_filler(use[side][i]); ++i, ++total)
        count(is_positional ? 2 * side + i : kTopicOffset, use[side][i]);
    }
  }
  const float log_total = std::log(is_positional ? total / 4 : total);
  for (Feature& feature : features_) {
    const float seen = std::exchange(counts_[place_of(feature)], 0);
    const float log_seen = seen == 1 ? 0 : std::log(seen);
    feature.weight = std::max(0.0F, log_seen - log_total - traits_.of[feature.word].log_share);
  }
  return finish();
}

// The words that are listed with it, as in "arteries and the veins", and itself.
std::span<const ContextVectors::Feature> ContextVectors::partners(
    WordId word, std::span<const Surroundings> uses) {
  constexpr float kWeightOfItself = 0.4F;
  features_.clear();
  const auto& of = traits_.of;
  for (const Surroundings& use : uses) {
    for (const int side : {0, 1}) {
      const auto& words = use[side];
      std::size_t i = side == 0 && of[words[0]].tag == Pos::kDet ? 1 : 0;
      if (!of[words[i]].joins) continue;
      i += of[words[i + 1]].joins ? 2 : 1;
      if (side == 1 && of[words[i]].tag == Pos::kDet) ++i;
      // In "bone and muscle tissue", the partner of "bone" may be neither.
      const WordId next = side == 0 ? use[1][0] : words[i + 1];
      if (tag_ == Pos::kNoun && of[next].tag == tag_) continue;
      if (of[words[i]].tag == tag_ && of[words[i]].is_word && words[i] != word)
        count(kPartnerOffset, words[i]);
    }
  }
  float total = 1;
  for (Feature& feature : features_) {
    const float seen = std::log1p(std::exchange(counts_[place_of(feature)], 0));
    feature.weight = seen * of[feature.word].weight_in_lists;
    total += seen;
  }
  if (of[word].is_word)
    features_.push_back({kPartnerOffset, word, kWeightOfItself * std::sqrt(total)});
  return finish();
}

std::span<const ContextVectors::Feature> ContextVectors::finish() {
  float squares = 0;
  for (const Feature& feature : features_) squares += feature.weight * feature.weight;
  const float factor = squares > 0 ? 1 / std::sqrt(squares) : 0;
  for (Feature& feature : features_) feature.weight *= factor;
  return features_;
}

OwnCounts::OwnCounts(const ContextTraits& traits, std::span<const Surroundings> uses, double share)
    : traits_(traits), uses_(static_cast<double>(uses.size())), share_(share) {
  for (const Surroundings& use : uses) {
    for (const int side : {0, 1}) {
      Side& counts = sides_[side];
      ++counts.nearest[use[side][0]];
      if (counts.pairs[pair_of_nearest(use[side])]++ == 0) ++counts.beyond[use[side][0]];
    }
  }
}

double OwnCounts::probability(const Surroundings& slot, bool is_own) const {
  constexpr double kDiscount = 0.8;
  const auto seen = [&](const auto& counts, auto key) {
    const auto found = counts.find(key);
    return found == counts.end() ? 0 : found->second - (is_own ? 1 : 0);
  };
  // p(word | what was seen `total` times, with so many `kinds` of word) / p(word)
  const auto lift = [&](WordId word, double count, double total, double kinds) {
    if (total <= 0) return 1.0;
    return (std::max(0.0, count - kDiscount) / traits_.of[word].share +
            kDiscount * std::min(kinds, total)) /
           total;
  };
  double odds = share_;
  for (const int side : {0, 1}) {
    const Side& counts = sides_[side];
    const WordId nearest = slot[side][0];
    const double times = seen(counts.nearest, nearest);
    odds *=
        lift(nearest, times, uses_ - (is_own ? 1 : 0), static_cast<double>(counts.nearest.size()));
    // The second word counts half, since much of it follows from the first.
    if (times > 0 && is_filler(nearest)) {
      odds *= std::sqrt(lift(slot[side][1], seen(counts.pairs, pair_of_nearest(slot[side])), times,
                             counts.beyond.at(nearest)));
    }
  }
  return odds / (1 + odds);
}

}  // namespace pds
