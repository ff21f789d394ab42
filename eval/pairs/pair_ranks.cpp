#include "eval/pairs/pair_ranks.hpp"

#include <algorithm>
#include <limits>
#include <unordered_map>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "similarity/neighbors.hpp"

namespace pds {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr std::size_t kPairsAtOnce = 32;

struct PairScore {
  std::optional<double> score;
  /// One word is among the other's nearest.
  bool near = false;
};

/// The pairs that a similarity covers: their places in the file, and their words.
struct CoveredPairs {
  std::vector<std::size_t> places;
  std::vector<TargetIndex> first;
  std::vector<TargetIndex> second;
};

/// Without a similarity, every target counts as covered.
CoveredPairs find_covered(std::span<const WordPair> pairs, const Vocabulary& vocabulary,
                          const TargetSet& targets, const Similarity* similarity) {
  std::unordered_map<std::string, TargetIndex> by_lemma;
  for (TargetIndex target = 0; target < targets.size(); ++target) {
    if (similarity != nullptr && !similarity->covers(target)) continue;
    by_lemma.try_emplace(to_lower(vocabulary.lemma(targets.words[target])), target);
  }
  CoveredPairs covered;
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    const auto first = by_lemma.find(pairs[i].first);
    const auto second = by_lemma.find(pairs[i].second);
    if (pairs[i].pos != targets.pos || first == by_lemma.end() || second == by_lemma.end())
      continue;
    covered.places.push_back(i);
    covered.first.push_back(first->second);
    covered.second.push_back(second->second);
  }
  return covered;
}

/// Raises each pair's score to that of its second word in the row of its first.
void fill_scores(const CoveredPairs& pairs, const Similarity& similarity, const Runtime& runtime,
                 std::span<PairScore> scores) {
  const std::size_t size = similarity.size();
  Progress progress(runtime, "scoring word pairs", pairs.places.size());
  parallel_blocks(pairs.places.size(), kPairsAtOnce, runtime.threads,
                  [&](std::size_t begin, std::size_t end, int /*worker*/) {
                    std::vector<float> rows((end - begin) * size);
                    similarity.score_rows(std::span(pairs.first).subspan(begin, end - begin), rows);
                    for (std::size_t i = begin; i < end; ++i) {
                      const bool same = pairs.first[i] == pairs.second[i];
                      std::optional<double>& score = scores[pairs.places[i]].score;
                      score = std::max<double>(
                          score.value_or(-kInfinity),
                          same ? kInfinity : rows[(i - begin) * size + pairs.second[i]]);
                    }
                    progress.advance(end - begin);
                  });
}

void mark_near(const CoveredPairs& pairs, const Similarity& similarity, std::size_t top,
               const Runtime& runtime, std::span<PairScore> scores) {
  std::vector<TargetIndex> words = pairs.first;
  words.insert(words.end(), pairs.second.begin(), pairs.second.end());
  std::sort(words.begin(), words.end());
  words.erase(std::unique(words.begin(), words.end()), words.end());
  const auto lists = nearest_neighbors(similarity, words, top, runtime);
  const auto lists_other = [&](TargetIndex word, TargetIndex other) {
    const auto& list = lists[std::lower_bound(words.begin(), words.end(), word) - words.begin()];
    return std::any_of(list.begin(), list.end(),
                       [&](const Neighbor& neighbor) { return neighbor.target == other; });
  };
  for (std::size_t i = 0; i < pairs.places.size(); ++i) {
    const TargetIndex a = pairs.first[i];
    const TargetIndex b = pairs.second[i];
    scores[pairs.places[i]].near = a == b || lists_other(a, b) || lists_other(b, a);
  }
}

/// Of the pairs with this part of speech, or of all.
PairRanks ranks_of(std::span<const WordPair> pairs, std::span<const PairScore> scores,
                   std::optional<Pos> pos) {
  // The paper's 0 means "lowest", which it is not for a method whose scores are logarithms.
  const bool negative = std::any_of(scores.begin(), scores.end(), [](const PairScore& pair) {
    return pair.near && *pair.score < 0;
  });
  const double lowest = negative ? -kInfinity : 0.0;

  std::vector<std::optional<double>> gold;
  std::vector<std::optional<double>> all;
  std::vector<std::optional<double>> top;
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    if (pos && pairs[i].pos != *pos) continue;
    gold.emplace_back(pairs[i].gold);
    all.push_back(scores[i].score);
    top.push_back(scores[i].score);
    if (scores[i].score && !scores[i].near) top.back() = lowest;
  }
  const std::string_view name = !pos ? "ALL" : *pos == Pos::kNone ? "ANY" : pos_name(*pos);
  return {std::string(name), rank_values(gold), rank_values(all), rank_values(top)};
}

}  // namespace

std::vector<Pos> parts_of_speech(std::span<const WordPair> pairs) {
  std::vector<Pos> found;
  for (const WordPair& pair : pairs) {
    if (std::find(found.begin(), found.end(), pair.pos) == found.end()) found.push_back(pair.pos);
  }
  return found;
}

std::size_t count_target_pairs(std::span<const WordPair> pairs, const Vocabulary& vocabulary,
                               std::span<const TargetSet> targets) {
  std::size_t count = 0;
  for (const TargetSet& set : targets)
    count += find_covered(pairs, vocabulary, set, nullptr).places.size();
  return count;
}

void choose_tags(std::span<WordPair> pairs, std::span<const Pos> tags, const Vocabulary& vocabulary,
                 std::span<const TargetSet> targets) {
  const std::vector<WordPair> given(pairs.begin(), pairs.end());
  std::vector<std::uint64_t> support(pairs.size());
  for (const Pos tag : tags) {
    // As a set without a tag, it is matched with the pairs that have none.
    const TargetSet set{Pos::kNone, std::ranges::find(targets, tag, &TargetSet::pos)->words};
    const CoveredPairs covered = find_covered(given, vocabulary, set, nullptr);
    for (std::size_t i = 0; i < covered.places.size(); ++i) {
      const std::uint64_t rarer = std::min(vocabulary.count(set.words[covered.first[i]]),
                                           vocabulary.count(set.words[covered.second[i]]));
      if (rarer <= support[covered.places[i]]) continue;
      support[covered.places[i]] = rarer;
      pairs[covered.places[i]].pos = tag;
    }
  }
}

std::vector<PairRanks> rank_pairs(std::span<const WordPair> pairs, const Vocabulary& vocabulary,
                                  std::span<const TargetSet> targets,
                                  const Similarities& similarities, std::size_t top,
                                  const Runtime& runtime) {
  std::vector<PairScore> scores(pairs.size());
  for (std::size_t set = 0; set < targets.size(); ++set) {
    const CoveredPairs covered =
        find_covered(pairs, vocabulary, targets[set], similarities[set].get());
    if (covered.places.empty()) continue;
    // Imported lists may hold a pair under only one of its words.
    fill_scores(covered, *similarities[set], runtime, scores);
    fill_scores({covered.places, covered.second, covered.first}, *similarities[set], runtime,
                scores);
    mark_near(covered, *similarities[set], top, runtime, scores);
  }
  const std::vector<Pos> parts = parts_of_speech(pairs);
  std::vector<PairRanks> ranks;
  if (parts.size() > 1) ranks.push_back(ranks_of(pairs, scores, std::nullopt));
  for (const Pos pos : parts) ranks.push_back(ranks_of(pairs, scores, pos));
  return ranks;
}

}  // namespace pds
