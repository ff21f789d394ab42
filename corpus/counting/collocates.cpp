#include "corpus/counting/collocates.hpp"

#include <algorithm>

#include "base/parallel.hpp"

namespace pds {
namespace {

struct PairCount {
  /// The relation, and below it the reading.
  std::uint64_t key;
  std::uint32_t count;

  bool operator<(const PairCount& other) const { return key < other.key; }
};

/// One worker's counts. Common readings in the plain relations have a table, which stays in the
/// cache; the other pairs are listed, and sorted at the end.
class alignas(64) PairTally {
 public:
  void add(const WordTable& table, std::span<const Span> run) {
    common_.resize(kRelations * kCommon);
    occurrences_ += run.size();
    RelationFinder finder(table);
    for (const Span occurrence : run) {
      for (const RelationFinder::Related& related : finder.find(occurrence)) {
        const auto relation = static_cast<std::uint64_t>(related.relation);
        if (relation < kRelations && related.reading < kCommon) {
          ++common_[relation * kCommon + related.reading];
        } else {
          others_.push_back(relation << 32 | related.reading);
        }
      }
    }
  }

  std::uint64_t occurrences() const { return occurrences_; }

  std::vector<PairCount> sorted() {
    std::vector<PairCount> pairs;
    std::ranges::sort(others_);
    for (const std::uint64_t key : others_) {
      if (pairs.empty() || pairs.back().key != key) pairs.push_back({key, 0});
      ++pairs.back().count;
    }
    const auto listed = std::ssize(pairs);
    for (std::uint64_t cell = 0; cell < common_.size(); ++cell) {
      if (common_[cell] > 0)
        pairs.push_back({cell / kCommon << 32 | cell % kCommon, common_[cell]});
    }
    std::inplace_merge(pairs.begin(), pairs.begin() + listed, pairs.end());
    return pairs;
  }

 private:
  static constexpr std::uint64_t kCommon = 1 << 16;
  static constexpr auto kRelations = static_cast<std::uint64_t>(WordRelation::kFirstLinked);

  std::vector<std::uint32_t> common_;
  BigVector<std::uint64_t> others_;
  std::uint64_t occurrences_ = 0;
};

/// Adds up the counts of each word's readings.
std::vector<Collocate> join_readings(const WordTable& table, std::span<const PairCount> pairs) {
  std::vector<Collocate> collocates;
  std::uint32_t most = 0;
  for (auto pair = pairs.begin(); pair != pairs.end();) {
    const std::uint64_t key = pair->key;
    std::uint32_t count = 0;
    for (; pair != pairs.end() && pair->key == key; ++pair) count += pair->count;
    const auto relation = static_cast<WordRelation>(key >> 32);
    const auto [lemma, word] = table.readings()[key & UINT32_MAX];
    if (collocates.empty() || collocates.back().word != word ||
        collocates.back().relation != relation) {
      collocates.push_back({relation, word, lemma, 0});
      most = 0;
    }
    collocates.back().frequency += count;
    if (count > most) collocates.back().lemma = lemma;
    most = std::max(most, count);
  }
  return collocates;
}

}  // namespace

Collocates count_collocates(const WordTable& table, const Matches& matches) {
  const int threads = std::max(1, matches.runtime().threads);
  std::vector<PairTally> tallies(threads);
  matches.visit([&](std::span<const Span> run, int worker) { tallies[worker].add(table, run); });
  std::vector<std::vector<PairCount>> lists(threads);
  parallel_for(lists.size(), threads, [&](std::size_t i, int) { lists[i] = tallies[i].sorted(); });

  Collocates found;
  std::vector<PairCount> pairs;
  for (std::size_t i = 0; i < lists.size(); ++i) {
    const auto added = pairs.insert(pairs.end(), lists[i].begin(), lists[i].end());
    std::inplace_merge(pairs.begin(), added, pairs.end());
    found.occurrences += tallies[i].occurrences();
  }
  found.all = join_readings(table, pairs);
  return found;
}

}  // namespace pds
