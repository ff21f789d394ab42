#include "similarity/relations/pair_features.hpp"

#include <cmath>

#include "base/parallel.hpp"

namespace pds {
namespace {

constexpr std::size_t kRivals = 5;
constexpr std::size_t kCloseNeighbors = 10;

std::vector<ScoredPair> with_listed(std::vector<ScoredPair> pairs, const NeighborLists& lists) {
  for (TargetIndex a = 0; a < lists.size(); ++a) {
    for (const Neighbor& b : lists[a]) pairs.push_back({a, b.target, b.score});
  }
  return pairs;
}

float log_of_count(float count) {
  return count == 0 ? 0 : std::log(1 + count);
}

float nearness(std::size_t rank) {
  return 4 / (4 + static_cast<float>(rank));
}

}  // namespace

PairFeatures::PairFeatures(const Corpus& corpus, const TargetSet& targets,
                           const NeighborLists& lists, std::vector<ScoredPair> more,
                           const SlotModel* pretrained, const Runtime& runtime)
    : language_(corpus.language()),
      targets_(targets),
      lists_(lists),
      pretrained_(language_.contrasts().prompts.empty() ? nullptr : pretrained),
      log_tokens_(std::log(static_cast<float>(corpus.word_count()))),
      index_(targets.size(), with_listed(std::move(more), lists)),
      uses_(count_uses(corpus, targets, index_, runtime)),
      ranks_(index_.pairs().size(), {kUnlisted, kUnlisted}) {
  if (pretrained_ != nullptr)
    answers_ = ask_prompts(*pretrained_, corpus, targets, index_, runtime);
  for (const WordId word : targets.words)
    words_.push_back({WordShape(corpus.vocabulary(), word, language_),
                      std::log(static_cast<float>(corpus.vocabulary().count(word)))});
  parallel_for(targets.size(), runtime.threads, [&](std::size_t word, int) { study_word(word); });
}

float PairFeatures::contrast(std::uint32_t pair) const {
  const auto& uses = uses_.of_pairs[pair];
  const auto& [a, b, score] = index_.pairs()[pair];
  const auto count =
      static_cast<float>(4 * (uses[kFramed] + uses[kSetAgainst]) + 2 * uses[kAlternatives] +
                         uses[kSlashed] + uses[kParallel] + uses[kConjoined] / 2.0);
  return std::sqrt(count) + (shape(a).opposes(shape(b)) ? 4.0F : 0.0F);
}

void PairFeatures::study_word(TargetIndex word) {
  OfWord& own = words_[word];
  for (std::size_t use = 0; use < kWordUses; ++use)
    own.use_rates[use] = std::log((static_cast<float>(uses_.of_words[word][use]) + 0.5F) /
                                  (std::exp(own.log_count) + 50));
  const auto list = std::span(lists_[word]).first(std::min(kListLength, lists_[word].size()));
  if (list.empty()) return;
  own.best = list[0].score;
  const auto size = static_cast<float>(list.size());
  for (const Neighbor& neighbor : list) own.mean += neighbor.score / size;
  float variance = 0.01F;
  for (std::size_t rank = 0; rank < list.size(); ++rank) {
    const auto [other, score, support] = list[rank];
    variance += (score - own.mean) * (score - own.mean) / size;
    const std::uint32_t pair = *index_.find(word, other);
    ranks_[pair][word < other ? 0 : 1] = rank;
    if (const float weight = contrast(pair); weight > 0)
      own.rivals.push_back({other, weight * weight * std::exp(-words_[other].log_count / 2)});
  }
  own.deviation = std::sqrt(variance);
  std::ranges::stable_sort(own.rivals, std::greater(), &Neighbor::score);
  own.rivals.resize(std::min(kRivals, own.rivals.size()));
  float total = 0.3F;
  for (const Neighbor& rival : own.rivals) total += rival.score;
  for (Neighbor& rival : own.rivals) rival.score /= total;
}

PairFeatures::Rank PairFeatures::rank_of(TargetIndex word, TargetIndex in_list_of) const {
  const auto pair = index_.find(in_list_of, word);
  return pair ? ranks_[*pair][in_list_of < word ? 0 : 1] : kUnlisted;
}

std::array<float, 13> PairFeatures::view_from(TargetIndex a, TargetIndex b,
                                              std::uint32_t pair) const {
  const OfWord& own = words_[a];
  const float score = index_.pairs()[pair].score;
  const Rank rank = ranks_[pair][a < b ? 0 : 1];
  // A word that is nearer to a's rivals than a is itself lies on their side.
  float as_rival = 0;
  float with_rivals = 0;
  float against_rivals = 0;
  for (const auto [rival, weight, unused] : own.rivals) {
    if (rival == b) {
      as_rival = weight;
      continue;
    }
    with_rivals += weight * (nearness(rank_of(b, rival)) - nearness(rank_of(a, rival)));
    const auto theirs = std::ranges::find(words_[b].rivals, rival, &Neighbor::target);
    if (theirs != words_[b].rivals.end()) against_rivals += std::sqrt(weight * theirs->score);
  }
  float shared = 0;
  for (const Neighbor& close :
       std::span(lists_[a]).first(std::min(kCloseNeighbors, lists_[a].size()))) {
    shared += static_cast<float>(std::count_if(
        lists_[b].begin(),
        lists_[b].begin() + std::min<std::ptrdiff_t>(2 * kCloseNeighbors, std::ssize(lists_[b])),
        [&](const Neighbor& theirs) { return theirs.target == close.target; }));
  }
  const bool is_counted = rank != kUnlisted && lists_[a][rank].support != kUncounted;
  return {std::log(1 + static_cast<float>(rank)),
          std::max(score - own.best, -10.0F),
          std::max((score - own.mean) / own.deviation, -5.0F),
          is_counted ? std::sqrt(static_cast<float>(lists_[a][rank].support)) : 0,
          shared,
          own.log_count,
          as_rival,
          with_rivals,
          against_rivals,
          own.rivals.empty() ? 0 : own.rivals[0].score,
          own.use_rates[kAmongAlternatives],
          own.use_rates[kAfterNegation],
          own.use_rates[kAfterDegree]};
}

void PairFeatures::describe_uses(std::uint32_t pair, std::vector<float>& features) const {
  const auto& uses = uses_.of_pairs[pair];
  const auto& [a, b, score] = index_.pairs()[pair];
  const auto together = static_cast<float>(uses[kNear] + uses[kFar]);
  for (std::size_t use = 0; use < kNear; ++use) {
    const auto count = static_cast<float>(uses[use]);
    features.insert(features.end(), {log_of_count(count), std::sqrt(count / (together + 2))});
  }
  const float by_chance = std::exp(words_[a].log_count + words_[b].log_count - log_tokens_);
  for (const auto& [use, places] : {std::pair(kNear, 8.0F), std::pair(kFar, 20.0F)}) {
    const auto count = static_cast<float>(uses[use]);
    features.insert(features.end(),
                    {log_of_count(count), std::log((count + 0.5F) / (places * by_chance + 0.5F))});
  }
}

void PairFeatures::describe(std::uint32_t pair, std::vector<float>& features) const {
  const auto& [a, b, score] = index_.pairs()[pair];
  const auto add_both = [&](float one, float other) {
    features.insert(features.end(), {std::min(one, other), std::max(one, other)});
  };
  // Beyond the sizes that the network was fitted to, a corpus counts as the nearest of them.
  features.assign({std::clamp(log_tokens_, 13.5F, 18.6F)});
  describe_uses(pair, features);
  const auto from_a = view_from(a, b, pair);
  const auto from_b = view_from(b, a, pair);
  for (std::size_t i = 0; i < from_a.size(); ++i) add_both(from_a[i], from_b[i]);
  const WordShape& one = shape(a);
  const WordShape& other = shape(b);
  const auto same_start = std::ranges::mismatch(one.key, other.key).in1 - one.key.begin();
  const auto same_end =
      std::mismatch(one.key.rbegin(), one.key.rend(), other.key.rbegin(), other.key.rend()).first -
      one.key.rbegin();
  for (const bool fact :
       {targets_.pos == Pos::kAdj, targets_.pos == Pos::kVerb, targets_.pos == Pos::kAdv,
        one.opposes(other), one.is_negative != other.is_negative,
        one.is_negative && other.is_negative, one.is_variant_of(other),
        one.is_phrase || other.is_phrase, one.shares_word_with(other), same_start >= 4,
        same_end >= 4}) {
    features.push_back(fact ? 1 : 0);
  }
  if (pretrained_ == nullptr) return;
  features.push_back(1);
  // So that 0 is an answer that tells nothing.
  const auto centred = [](float log_share) { return std::max(log_share, -15.0F) + 6; };
  for (const auto& [of_b, of_a] : answers_[pair]) add_both(centred(of_a), centred(of_b));
  add_both(pretrained_->cuts(targets_.words[a]) ? 1 : 0,
           pretrained_->cuts(targets_.words[b]) ? 1 : 0);
}

}  // namespace pds
