#include "similarity/relations/pair_features.hpp"

#include <cmath>
#include <numeric>
#include <tuple>

#include "base/parallel.hpp"

namespace pds {
namespace {

constexpr std::size_t kRivals = 5;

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

/// Every feature has a name, which ties it to its weights in the network.
class PairFeatures::FeatureList {
 public:
  /// Replaces `values`. The names are spelt out only if `names` is not null.
  FeatureList(std::vector<float>& values, std::vector<std::string>* names)
      : values_(values), names_(names) {
    values_.clear();
  }

  void add(std::string_view name, float value, std::string_view suffix = "") {
    values_.push_back(value);
    if (names_ != nullptr) names_->push_back(std::string(name).append(suffix));
  }
  void add_fact(std::string_view name, bool fact) { add(name, fact ? 1 : 0); }
  /// What each of the two words has, in an order that is not theirs.
  void add_both(std::string_view name, float one, float other) {
    add(name, std::min(one, other), ".min");
    add(name, std::max(one, other), ".max");
  }

 private:
  std::vector<float>& values_;
  std::vector<std::string>* names_;
};

PairFeatures::PairFeatures(const Corpus& corpus, const TargetSet& targets,
                           const NeighborLists& lists, std::vector<ScoredPair> more,
                           const OtherText& other_text, const Runtime& runtime)
    : language_(corpus.language()),
      targets_(targets),
      lists_(lists),
      prompted_(other_text.view != nullptr && other_text.model != nullptr &&
                        other_text.model->defaults().answers_prompts &&
                        !language_.contrasts().prompts.empty()
                    ? other_text.model
                    : nullptr),
      log_tokens_(std::log(static_cast<float>(corpus.word_count()))),
      index_(targets.size(), with_listed(std::move(more), lists)),
      uses_(count_uses(corpus, targets, index_, runtime)),
      ranks_(index_.pairs().size(), {kUnlisted, kUnlisted}) {
  if (prompted_ != nullptr) answers_ = ask_prompts(*prompted_, corpus, targets, index_, runtime);
  for (const WordId word : targets.words)
    words_.push_back({WordShape(corpus.vocabulary(), word, language_),
                      std::log(static_cast<float>(corpus.vocabulary().count(word)))});
  for (TargetIndex target = 0; target < targets.size(); ++target)
    by_key_.emplace(shape(target).key, target);
  if (other_text.view != nullptr) outside_.resize(index_.pairs().size());
  parallel_for(targets.size(), runtime.threads, [&](std::size_t word, int) {
    study_word(word);
    if (other_text.view != nullptr) ask_outside(*other_text.view, word);
  });
  with_rivals_.resize(index_.pairs().size());
  parallel_blocks(targets.size(), 64, runtime.threads,
                  [&](std::size_t begin, std::size_t end, int) {
                    std::vector<Rank> ranks(targets.size(), kUnlisted);
                    for (TargetIndex word = begin; word < end; ++word) weigh_rivals(word, ranks);
                  });
}

void PairFeatures::ask_outside(const OutsideView& view, TargetIndex word) {
  words_[word].outside = view.word(word);
  const auto partners = index_.partners(word);
  const std::span later(std::ranges::upper_bound(partners, word, {}, &PairIndex::Partner::target),
                        partners.end());
  if (later.empty()) return;
  std::vector<TargetIndex> others;
  for (const auto& partner : later) others.push_back(partner.target);
  const std::vector<OutsidePair> answers = view.pairs(word, others);
  for (std::size_t i = 0; i < later.size(); ++i) outside_[later[i].pair] = answers[i];
}

bool PairFeatures::is_opposed_outside(std::uint32_t pair) const {
  return !outside_.empty() && outside_[pair].relation.opposite && outside_[pair].trust > 0;
}

std::optional<std::uint32_t> PairFeatures::differing_pair(std::uint32_t pair) const {
  const WordShape& a = shape(index_.pairs()[pair].a);
  const WordShape& b = shape(index_.pairs()[pair].b);
  if (!a.shares_word_with(b)) return std::nullopt;
  const auto [only_a, only_b] = a.words_apart_from(b);
  const auto one = by_key_.find(only_a);
  const auto other = by_key_.find(only_b);
  if (one == by_key_.end() || other == by_key_.end()) return std::nullopt;
  return index_.find(one->second, other->second);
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
  for (std::size_t rank = 0; rank < own.closest.size(); ++rank)
    own.closest[rank] = rank < list.size() ? list[rank].target : UINT32_MAX;
  if (list.empty()) return;
  own.best = list[0].score;
  const auto size = static_cast<float>(list.size());
  for (const Neighbor& neighbor : list) own.mean += neighbor.score / size;
  // A short list tells little of the spread, so it starts with some neighbours of the usual one.
  constexpr float kUsualNeighbors = 5;
  float squares = kUsualNeighbors;
  for (std::size_t rank = 0; rank < list.size(); ++rank) {
    const auto [other, score, support] = list[rank];
    squares += (score - own.mean) * (score - own.mean);
    const std::uint32_t pair = *index_.find(word, other);
    ranks_[pair][word < other ? 0 : 1] = rank;
    if (const float weight = contrast(pair); weight > 0)
      own.rivals.push_back({other, weight * weight * std::exp(-words_[other].log_count / 2)});
  }
  own.deviation = std::sqrt(squares / (size + kUsualNeighbors));
  std::ranges::stable_sort(own.rivals, std::greater(), &Neighbor::score);
  own.rivals.resize(std::min(kRivals, own.rivals.size()));
  float total = 0.3F;
  for (const Neighbor& rival : own.rivals) total += rival.score;
  for (Neighbor& rival : own.rivals) rival.score /= total;
}

// A word that is nearer to a's rivals than a is itself lies on their side.
void PairFeatures::weigh_rivals(TargetIndex a, std::span<Rank> ranks) {
  const auto partners = index_.partners(a);
  std::vector<float> sums(partners.size());
  for (const auto [rival, weight, unused] : words_[a].rivals) {
    const auto list = std::span(lists_[rival]).first(std::min(kListLength, lists_[rival].size()));
    for (std::size_t rank = 0; rank < list.size(); ++rank) ranks[list[rank].target] = rank;
    for (std::size_t i = 0; i < partners.size(); ++i) {
      if (const TargetIndex b = partners[i].target; b != rival)
        sums[i] += weight * (nearness(ranks[b]) - nearness(ranks[a]));
    }
    for (const Neighbor& neighbor : list) ranks[neighbor.target] = kUnlisted;
  }
  for (std::size_t i = 0; i < partners.size(); ++i)
    with_rivals_[partners[i].pair][a < partners[i].target ? 0 : 1] = sums[i];
}

PairFeatures::View PairFeatures::view_from(TargetIndex a, TargetIndex b, std::uint32_t pair) const {
  const OfWord& own = words_[a];
  const float score = index_.pairs()[pair].score;
  const Rank rank = ranks_[pair][a < b ? 0 : 1];
  float as_rival = 0;
  float against_rivals = 0;
  for (const auto [rival, weight, unused] : own.rivals) {
    if (rival == b) {
      as_rival = weight;
      continue;
    }
    const auto theirs = std::ranges::find(words_[b].rivals, rival, &Neighbor::target);
    if (theirs != words_[b].rivals.end()) against_rivals += std::sqrt(weight * theirs->score);
  }
  std::array<int, 2 * kCloseNeighbors> is_shared{};
  for (const TargetIndex close :
       std::span(own.closest).first(std::min(kCloseNeighbors, lists_[a].size()))) {
    for (std::size_t i = 0; i < is_shared.size(); ++i)
      is_shared[i] += words_[b].closest[i] == close ? 1 : 0;
  }
  const int shared = std::accumulate(is_shared.begin(), is_shared.end(), 0);
  // A pair that is only in b's list may score above all of a's, which then has too little support.
  const float reached = std::min(score, own.best);
  const float second = lists_[a].size() > 1 ? lists_[a][1].score : reached;
  const bool is_counted = rank != kUnlisted && lists_[a][rank].support != kUncounted;
  return {{{"rank", std::log(1 + static_cast<float>(rank))},
           {"below_best", lists_[a].empty() ? -10.0F : std::max(reached - own.best, -10.0F)},
           {"above_second", std::log1p(std::max(reached - second, 0.0F))},
           {"standard_score",
            lists_[a].empty() ? -5.0F : std::max((reached - own.mean) / own.deviation, -5.0F)},
           {"list_length", std::log1p(static_cast<float>(std::min(kListLength, lists_[a].size())))},
           {"spread", std::log(own.deviation)},
           {"support", is_counted ? std::sqrt(static_cast<float>(lists_[a][rank].support)) : 0},
           {"shared_neighbors", static_cast<float>(shared)},
           {"frequency", own.log_count},
           {"passages", log_of_count(static_cast<float>(uses_.of_words[a][kAnew]))},
           {"as_rival", as_rival},
           {"with_rivals", with_rivals_[pair][a < b ? 0 : 1]},
           {"against_rivals", against_rivals},
           {"first_rival", own.rivals.empty() ? 0 : own.rivals[0].score},
           {"among_alternatives", own.use_rates[kAmongAlternatives]},
           {"after_negation", own.use_rates[kAfterNegation]},
           {"after_degree", own.use_rates[kAfterDegree]}}};
}

void PairFeatures::list_uses(std::uint32_t pair, FeatureList& features) const {
  constexpr std::pair<std::string_view, PairUse> kFrames[] = {
      {"framed", kFramed},      {"set_against", kSetAgainst},     {"alternatives", kAlternatives},
      {"slashed", kSlashed},    {"parallel", kParallel},          {"conjoined", kConjoined},
      {"in_series", kInSeries}, {"adjacent", kAdjacent},          {"intensified", kIntensified},
      {"glossed", kGlossed},    {"half_parallel", kHalfParallel}, {"across_but", kAcrossBut},
      {"negated", kNegated}};
  const auto& uses = uses_.of_pairs[pair];
  const auto& [a, b, score] = index_.pairs()[pair];
  const auto together = static_cast<float>(uses[kNear] + uses[kFar]);
  for (const auto& [name, use] : kFrames) {
    const auto count = static_cast<float>(uses[use]);
    features.add(name, log_of_count(count), ".count");
    features.add(name, std::sqrt(count / (together + 2)), ".share");
  }
  const float by_chance = std::exp(words_[a].log_count + words_[b].log_count - log_tokens_);
  for (const auto& [name, use, places] :
       {std::tuple("near", kNear, 8.0F), std::tuple("far", kFar, 20.0F)}) {
    const auto count = static_cast<float>(uses[use]);
    features.add(name, log_of_count(count), ".count");
    features.add(name, std::log((count + 0.5F) / (places * by_chance + 0.5F)), ".lift");
  }
}

void PairFeatures::list_spellings(TargetIndex a, TargetIndex b, FeatureList& features) const {
  const WordShape& one = shape(a);
  const WordShape& other = shape(b);
  const auto same_start = std::ranges::mismatch(one.key, other.key).in1 - one.key.begin();
  const auto same_end =
      std::mismatch(one.key.rbegin(), one.key.rend(), other.key.rbegin(), other.key.rend()).first -
      one.key.rbegin();
  features.add_fact("opposed_affixes", one.opposes(other));
  features.add_fact("one_negative", one.is_negative != other.is_negative);
  features.add_fact("both_negative", one.is_negative && other.is_negative);
  features.add_fact("variants", one.is_variant_of(other));
  features.add_fact("same_start", same_start >= 4);
  features.add_fact("same_end", same_end >= 4);
}

void PairFeatures::list_terms(std::uint32_t pair, FeatureList& features) const {
  const WordShape& one = shape(index_.pairs()[pair].a);
  const WordShape& other = shape(index_.pairs()[pair].b);
  features.add_both("phrase", one.is_phrase ? 1 : 0, other.is_phrase ? 1 : 0);
  features.add_fact("nested", one.contains(other) || other.contains(one));
  features.add_fact("common_word", one.shares_word_with(other));
  const auto [only_one, only_other] = one.shares_word_with(other)
                                          ? one.words_apart_from(other)
                                          : std::pair<std::string_view, std::string_view>();
  const std::size_t shorter = std::min(only_one.size(), only_other.size());
  // "average cost", "average total cost"; "vitamin d", "vitamin e"
  features.add_fact("differing.inserted", only_one.empty() != only_other.empty());
  features.add_fact("differing.label", shorter == 1 || shorter == 2);
  const auto inner = differing_pair(pair);
  features.add("differing.nearness", inner ? nearness(std::ranges::min(ranks_[*inner])) : 0);
  features.add("differing.contrast", inner ? std::log1p(contrast(*inner)) : 0);
}

// All of it passes the gate, so a word that the corpus uses in its own way has none of it.
void PairFeatures::list_outside(std::uint32_t pair, FeatureList& features) const {
  const auto& [a, b, score] = index_.pairs()[pair];
  const auto& [own, added, trust, closeness, relation] = outside_[pair];
  const OutsideWord& of_a = words_[a].outside;
  const OutsideWord& of_b = words_[b].outside;
  features.add_fact("outside", true);
  features.add("trust", trust);
  features.add("added", std::asinh(added));
  features.add("closeness", trust * closeness);
  features.add("confidence_outside", trust * std::sqrt(relation.confidence));
  features.add_both("known", of_a.is_known() ? 1 : 0, of_b.is_known() ? 1 : 0);
  features.add_both("agreement", of_a.is_known() ? of_a.agreement : 0,
                    of_b.is_known() ? of_b.agreement : 0);
  // A step may have ruled the pair out, with a score of minus infinity.
  const auto above = [by_corpus = own](float floor) {
    return std::max(std::asinh(by_corpus - floor), -5.0F);
  };
  features.add_both("own", above(of_a.floor), above(of_b.floor));
  if (prompted_ == nullptr) return;
  features.add_fact("pretrained", true);
  // So that 0 is an answer that tells nothing.
  const auto gated = [gate = trust](float log_share) {
    return gate * (std::max(log_share, -15.0F) + 6);
  };
  const auto& [as_opposite, as_meaning] = answers_[pair];
  features.add_both("asked_opposite", gated(as_opposite[0]), gated(as_opposite[1]));
  features.add_both("asked_meaning", gated(as_meaning[0]), gated(as_meaning[1]));
  features.add_both("cut", prompted_->cuts(targets_.words[a]) ? 1 : 0,
                    prompted_->cuts(targets_.words[b]) ? 1 : 0);
}

void PairFeatures::list_all(std::uint32_t pair, FeatureList& features) const {
  const auto& [a, b, score] = index_.pairs()[pair];
  features.add("tokens", log_tokens_);
  list_uses(pair, features);
  const View from_a = view_from(a, b, pair);
  const View from_b = view_from(b, a, pair);
  for (std::size_t i = 0; i < from_a.size(); ++i)
    features.add_both(from_a[i].first, from_a[i].second, from_b[i].second);
  features.add_fact("adjective", targets_.pos == Pos::kAdj);
  features.add_fact("verb", targets_.pos == Pos::kVerb);
  features.add_fact("adverb", targets_.pos == Pos::kAdv);
  features.add_fact("name", targets_.pos == Pos::kPropn);
  list_spellings(a, b, features);
  list_terms(pair, features);
  if (!outside_.empty()) list_outside(pair, features);
}

void PairFeatures::describe(std::uint32_t pair, std::vector<float>& features) const {
  FeatureList list(features, nullptr);
  list_all(pair, list);
}

std::vector<std::string> PairFeatures::names() const {
  std::vector<float> values;
  std::vector<std::string> names;
  FeatureList list(values, &names);
  list_all(0, list);
  return names;
}

}  // namespace pds
