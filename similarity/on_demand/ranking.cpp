#include "similarity/on_demand/ranking.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <set>
#include <utility>

#include "base/parallel.hpp"
#include "lm/kernel/dense_ops.hpp"
#include "similarity/dense/highest.hpp"
#include "similarity/pds/profile.hpp"
#include "similarity/steps/support.hpp"

namespace pds {
namespace {

// The weights were fitted to WordNet on SemCor's text and on open-100m together, and suit both.
constexpr double kGroupTemperature = 6;
constexpr float kWeightOfFit = 0.27F;
constexpr float kWeightOfIfv = 4;
constexpr float kWeightOfTopic = 10;
constexpr float kWeightOfCoordination = 1.7F;
constexpr float kWeightOfSpelling = 3;
constexpr float kWeightOfShared = 1.5F;

constexpr std::size_t kSlotsOfGroup = 500;
constexpr std::size_t kProfileWords = 20;

/// The slots of the occurrences, ready for the model.
std::vector<Slot> slots_to_fill(const SlotModel& model, const JoinedCorpus& text,
                                std::span<const Span> spans, WordId word, const Runtime& runtime) {
  std::vector<Slot> slots;
  slots.reserve(spans.size());
  for (const Span span : spans) slots.emplace_back(text.slot_around(span, word)).position.reset();
  model.read_ahead(slots, runtime);
  return slots;
}

/// As SlotModel::log10_weights_of. Threads share out many words, and else the slots.
std::vector<double> weights_in_parallel(const SlotModel& model, std::span<const Slot> slots,
                                        std::span<const WordId> words, const Runtime& runtime) {
  constexpr std::size_t kWordsOfThread = 1024;
  if (words.size() <= kWordsOfThread) return model.log10_weights_of(slots, words, runtime);
  std::vector<double> rows(slots.size() * words.size());
  parallel_blocks(
      words.size(), kWordsOfThread, runtime.threads, [&](std::size_t begin, std::size_t end, int) {
        const std::size_t width = end - begin;
        const auto some = model.log10_weights_of(slots, words.subspan(begin, width), {});
        for (std::size_t i = 0; i < slots.size(); ++i)
          std::copy_n(&some[i * width], width, &rows[i * words.size() + begin]);
      });
  return rows;
}

/// Of a word in a list of neighbours. The first `kProfileWords` make a vector of length 1.
float weight_in_profile(std::size_t place) {
  constexpr float kLength = 0.592F;
  return 1 / (kLength * (static_cast<float>(place) + 3));
}

}  // namespace

GroupRanking::GroupRanking(RankingSources sources, const GroupToRank& group,
                           std::span<const WordId> suggested)
    : sources_(std::move(sources)),
      group_(group),
      uses_(surroundings_of(sources_.text.plain().tokens(), group.sample)),
      slots_(slots_to_fill(sources_.model, sources_.text,
                           evenly_spread(group.sample, kSlotsOfGroup), group.word,
                           sources_.runtime)) {
  rank(shortlist(suggested));
}

Kinship GroupRanking::kinship(WordId word) const {
  return word == group_.word ? Kinship::kItself
                             : group_.spelling.kinship(sources_.vocabulary.lemma(word));
}

// Equation 4 needs p(a|b), which a slot model that lacks a cannot give. By Bayes' rule it is
// p(b|a) p(a) / p(b), so sim(a, b) is p(b|a) over the root of p(b), times a constant.
std::vector<float> GroupRanking::fits(std::span<const Slot> slots, std::span<const WordId> words,
                                      std::vector<double>& normalizers) const {
  std::vector<double> rows = weights_in_parallel(sources_.model, slots, words, sources_.runtime);
  const auto count = static_cast<double>(words.size());
  const bool is_normalized_here = normalizers.empty();
  Profile profile(words.size());
  for (std::size_t i = 0; i < slots.size(); ++i) {
    const auto row = std::span(rows).subspan(i * words.size(), words.size());
    for (double& weight : row) weight /= kGroupTemperature;
    const double log10_sum = normalize_log10(row);
    // The words over which it is normalised have a mean of 1.
    if (is_normalized_here) normalizers.push_back(log10_sum - std::log10(count));
    const double factor =
        std::isfinite(normalizers[i]) ? std::pow(10.0, log10_sum - normalizers[i]) : 0;
    for (double& probability : row) probability *= factor;
    profile.add(row);
  }
  // An unsmoothed model gives most words no probability at all.
  constexpr double kLeastFit = 1e-3;
  std::vector<float> found(words.size());
  for (std::size_t b = 0; b < words.size(); ++b) {
    const auto fit = static_cast<float>(kGroupTemperature * std::log(profile[b] + kLeastFit));
    found[b] = kWeightOfFit * (fit - sources_.traits.of[words[b]].log_share / 2);
  }
  return found;
}

// All the candidates are tried in a few slots. The best of them, and the neighbours of the very
// best, go on.
std::vector<WordId> GroupRanking::shortlist(std::span<const WordId> suggested) const {
  constexpr std::size_t kFirstTrials = 800'000;
  constexpr std::size_t kBestFitting = 120;
  constexpr std::size_t kLeaders = 10;
  constexpr std::size_t kNeighborsOfLeader = 10;
  constexpr std::size_t kFewestUsesOfCandidate = 3;

  const std::span<const WordId> all = sources_.candidates.words();
  if (all.empty()) return {};
  const std::size_t tried = std::clamp<std::size_t>(kFirstTrials / all.size(), 32, 128);
  std::vector<double> normalizers;
  std::vector<float> scores = fits(evenly_spread<Slot>(slots_, tried), all, normalizers);
  const std::vector<float> spelt = sources_.candidates.spelling_cosines(group_.spelling.usual());
  for (std::size_t b = 0; b < all.size(); ++b) scores[b] += kWeightOfSpelling * spelt[b];

  std::vector<WordId> listed;
  std::set<WordId> seen;
  const auto offer = [&](WordId word) {
    if (seen.insert(word).second && kinship(word) != Kinship::kItself &&
        sources_.occurrences(word, kFewestUsesOfCandidate).size() == kFewestUsesOfCandidate)
      listed.push_back(word);
  };
  for (const std::size_t place : places_of_highest(scores)) {
    if (listed.size() == kBestFitting) break;
    offer(all[place]);
  }
  for (std::size_t leader = 0; leader < std::min(kLeaders, listed.size()); ++leader) {
    const std::vector<WordId> near = sources_.nearest(listed[leader]);
    for (std::size_t i = 0; i < std::min(kNeighborsOfLeader, near.size()); ++i) offer(near[i]);
  }
  for (const WordId word : suggested) offer(word);
  return listed;
}

void GroupRanking::rank(std::span<const WordId> words) {
  // As in a build, a word inside the group's phrase must be among the very nearest by its contexts.
  // The slot model has seen it in the group's own slots, so the counts must say so too.
  constexpr std::size_t kNearestForPartOfGroup = 10;
  if (words.empty()) return;
  const std::vector<float> fit = fits(slots_, words, normalizers_);
  std::vector<GroupOpinions> found(words.size());
  std::vector<float> counted(words.size());
  std::vector<std::optional<ContextVectors>> of_worker(sources_.runtime.threads);
  parallel_for(words.size(), sources_.runtime.threads, [&](std::size_t b, int worker) {
    auto& vectors = of_worker[worker];
    if (!vectors) vectors.emplace(sources_.traits, group_.tag, group_.word, uses_);
    const auto uses = surroundings_of(sources_.text.plain().tokens(),
                                      sources_.occurrences(words[b], kUsesOfCandidate));
    const ContextCosines cosines = vectors->cosines(words[b], uses);
    found[b] = opinions(fit[b], cosines, sources_.vocabulary.lemma(words[b]));
    counted[b] = kWeightOfIfv * cosines.ifv + kWeightOfTopic * cosines.topic;
  });

  std::vector<float> scores(words.size());
  std::ranges::transform(found, scores.begin(), &GroupOpinions::sum);
  std::vector<std::size_t> kept = places_of_highest(scores);
  const std::vector<std::size_t> by_fit = places_of_highest(fit, kNearestForPartOfGroup);
  const std::vector<std::size_t> by_counts = places_of_highest(counted, kNearestForPartOfGroup);
  std::erase_if(kept, [&](std::size_t b) {
    return kinship(words[b]) == Kinship::kPart &&
           (std::ranges::count(by_fit, b) == 0 || std::ranges::count(by_counts, b) == 0);
  });
  for (const std::size_t b : std::span(kept).first(std::min(kProfileWords, kept.size())))
    profile_.push_back(words[b]);
  for (const std::size_t b : kept)
    nearest_.push_back({words[b], scores[b] + shared_opinion(sources_.nearest(words[b]))});
  std::ranges::stable_sort(nearest_, std::greater(), &RankedWord::score);
}

GroupOpinions GroupRanking::opinions(float fit, ContextCosines cosines,
                                     std::string_view lemma) const {
  return {
      {fit, kWeightOfIfv * cosines.ifv, kWeightOfTopic * cosines.topic,
       kWeightOfCoordination * cosines.coordination,
       kWeightOfSpelling * sources_.candidates.spelling_cosine(group_.spelling.usual(), lemma)}};
}

float GroupRanking::shared_opinion(std::vector<WordId> nearest_of_other) const {
  std::erase(nearest_of_other, group_.word);
  float cosine = 0;
  for (std::size_t i = 0; i < std::min(kProfileWords, nearest_of_other.size()); ++i) {
    const std::size_t place = std::ranges::find(profile_, nearest_of_other[i]) - profile_.begin();
    if (place < profile_.size()) cosine += weight_in_profile(i) * weight_in_profile(place);
  }
  return kWeightOfShared * cosine;
}

GroupOpinions GroupRanking::opinions(WordId word) const {
  std::vector<double> normalizers = normalizers_;
  const auto uses =
      surroundings_of(sources_.text.plain().tokens(), sources_.occurrences(word, kUsesOfCandidate));
  ContextVectors vectors(sources_.traits, group_.tag, group_.word, uses_);
  GroupOpinions found = opinions(fits(slots_, {&word, 1}, normalizers)[0],
                                 vectors.cosines(word, uses), sources_.vocabulary.lemma(word));
  found.values.back() = shared_opinion(sources_.nearest(word));
  return found;
}

GroupOpinions GroupRanking::opinions(const GroupRanking& other) const {
  constexpr std::size_t kStandIns = 5;
  std::vector<WordId> stand_ins = other.profile_;
  std::erase_if(stand_ins, [&](WordId word) { return kinship(word) == Kinship::kItself; });
  stand_ins.resize(std::min(kStandIns, stand_ins.size()));
  float fit = 0;
  if (std::vector<double> normalizers = normalizers_; !stand_ins.empty()) {
    for (const float one : fits(slots_, stand_ins, normalizers))
      fit += one / static_cast<float>(stand_ins.size());
  }
  ContextVectors vectors(sources_.traits, group_.tag, group_.word, uses_);
  GroupOpinions found =
      opinions(fit, vectors.cosines(other.group_.word, other.uses_), other.group_.spelling.usual());
  found.values.back() = shared_opinion(other.profile_);
  return found;
}

std::vector<int> GroupRanking::supports(std::span<const WordId> words) const {
  if (words.empty()) return {};
  std::vector<Slot> distinct;
  std::set<std::uint64_t> seen;
  for (const Slot& slot : slots_) {
    if (seen.insert(context_identity(slot.sentence, slot.begin)).second) distinct.push_back(slot);
  }
  const std::vector<Slot> slots = evenly_spread<Slot>(distinct, Support::kMostContexts);
  return SupportingSlots(sources_.model, sources_.vocabulary, slots, sources_.candidates.words())
      .count(words);
}

std::size_t best_fitting(const SlotModel& model, const JoinedCorpus& text,
                         std::span<const Span> sample, std::span<const std::vector<WordId>> fillers,
                         std::span<const double> priors) {
  constexpr std::size_t kSlotsForTag = 64;
  const std::vector<Slot> slots =
      slots_to_fill(model, text, evenly_spread(sample, kSlotsForTag), kUnknownWord, {});
  std::vector<WordId> all;
  for (const std::vector<WordId>& list : fillers) all.insert(all.end(), list.begin(), list.end());
  std::vector<double> rows = model.log10_weights_of(slots, all, {});
  for (std::size_t i = 0; i < slots.size(); ++i)
    normalize_log10(std::span(rows).subspan(i * all.size(), all.size()));
  Profile profile(all.size());
  profile.add(rows);
  std::vector<double> masses(fillers.size());
  for (std::size_t list = 0, b = 0; list < fillers.size(); ++list) {
    for (const std::size_t end = b + fillers[list].size(); b < end; ++b)
      masses[list] += priors[list] * profile[b];
  }
  return places_of_highest(masses, 1).front();
}

}  // namespace pds
