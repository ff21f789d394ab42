#include "lm/estimation/context_part.hpp"

#include <algorithm>
#include <mutex>
#include <numeric>

namespace pds {
namespace {

/// Turns the counter's n-grams of one length into TalliedNgrams.
class LevelTally {
 public:
  /// `extensions` are the adjusted counts; they are empty on the top order, which uses raw ones.
  LevelTally(NgramCounter& counter, std::span<const std::uint32_t> extensions,
             const KneserNeySettings& settings)
      : counter_(counter),
        ngrams_(counter.ngrams()),
        extensions_(extensions),
        pruned_up_to_(settings.prune.threshold(counter.length(), settings.order)),
        contexts_pruned_up_to_(settings.prune.threshold(counter.length() - 1, settings.order)),
        starts_(counter.task_count() + 1) {}

  /// Adds to `tallies`, the pruned n-grams' counts too, and returns how many there are to write.
  std::size_t measure(Tallies& tallies) {
    std::mutex mutex;
    counter_.for_each_task([&](std::size_t task, NodeRange nodes) {
      CountsOfCounts counts{};
      NodeId kept = 0;
      for (NodeId node = nodes.begin; node < nodes.end; ++node) {
        ++counts[std::min(adjusted_count(node), 5U)];
        kept += stays(node) ? 1 : 0;
      }
      NodeId partly_pruned = 0;
      if (pruned_up_to_ > 0) {
        for_each_context(
            nodes, [&](NodeRange, std::uint32_t pruned) { partly_pruned += pruned > 0 ? 1 : 0; });
      }
      starts_[task + 1] = kept + partly_pruned;
      const std::scoped_lock lock(mutex);
      CountsOfCounts& all = tallies.counts_of_counts[counter_.length()];
      std::ranges::transform(all, counts, all.begin(), std::plus());
      tallies.kept[counter_.length()] += kept;
    });
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    return starts_.back();
  }

  /// Each n-gram's place in `tallied` becomes its `link`, which its extensions inherit.
  void write(std::span<TalliedNgram> tallied) {
    counter_.for_each_task([&](std::size_t task, NodeRange nodes) {
      NodeId place = starts_[task];
      const auto keep = [&](NodeId node, bool starts_context) {
        CountedNgram& ngram = ngrams_[node];
        tallied[place] = {ngram.last_word, starts_context, adjusted_count(node), ngram.link};
        ngram.link = place++;
      };
      if (pruned_up_to_ == 0) {
        for (NodeId node = nodes.begin; node < nodes.end; ++node)
          keep(node, ngrams_[node].starts_context);
        return;
      }
      for_each_context(nodes, [&](NodeRange context, std::uint32_t pruned) {
        const NodeId first = place;
        if (pruned > 0) tallied[place++] = {TalliedNgram::kPruned, 1, pruned, 0};
        for (NodeId node = context.begin; node < context.end; ++node) {
          if (stays(node)) keep(node, place == first);
        }
      });
    });
  }

 private:
  std::uint32_t adjusted_count(NodeId node) const {
    return extensions_.empty() ? ngrams_[node].count : extensions_[node];
  }
  bool stays(NodeId node) const { return ngrams_[node].count > pruned_up_to_; }

  /// Gives `visit` the n-grams of each context that stays, and the adjusted counts of the pruned
  /// ones together. As thresholds never fall, no n-gram of a pruned context stays.
  template <class Visit>
  void for_each_context(NodeRange nodes, Visit visit) const {
    for (NodeId begin = nodes.begin, end = begin; begin < nodes.end; begin = end) {
      std::uint32_t count = 0;
      std::uint32_t pruned = 0;
      do {
        count += ngrams_[end].count;
        pruned += stays(end) ? 0 : adjusted_count(end);
      } while (++end < nodes.end && !ngrams_[end].starts_context);
      if (count > contexts_pruned_up_to_) visit(NodeRange{begin, end}, pruned);
    }
  }

  NgramCounter& counter_;
  std::span<CountedNgram> ngrams_;
  std::span<const std::uint32_t> extensions_;
  std::uint32_t pruned_up_to_;
  std::uint32_t contexts_pruned_up_to_;
  std::vector<NodeId> starts_;  ///< By task.
};

}  // namespace

CountedParts::CountedParts(int order, std::size_t words)
    : tallies{std::vector<CountsOfCounts>(order + 1), std::vector<std::uint64_t>(order + 1),
              std::vector<std::uint32_t>(words)} {}

void CountedParts::append(CountedParts later) {
  const auto add = [](auto& sums, const auto& more) {
    std::ranges::transform(sums, more, sums.begin(), std::plus());
  };
  for (std::size_t length = 0; length < tallies.counts_of_counts.size(); ++length)
    add(tallies.counts_of_counts[length], later.tallies.counts_of_counts[length]);
  add(tallies.kept, later.tallies.kept);
  add(tallies.left_words, later.tallies.left_words);
  for (ContextPart& part : later.parts) parts.push_back(std::move(part));
}

ContextPart count_part(const Corpus& corpus, WordRange words, const KneserNeySettings& settings,
                       Tallies& tallies, const Runtime& runtime, Progress& progress) {
  ContextPart part{words, std::vector<BigVector<TalliedNgram>>(settings.order + 1)};
  NgramCounter counter(corpus, words, settings.order, runtime.threads, progress);
  std::ranges::transform(tallies.left_words, counter.count_left_extensions(),
                         tallies.left_words.begin(), std::plus());
  while (counter.length() < settings.order) {
    counter.lengthen();
    WorkVector<std::uint32_t> extensions;
    if (counter.length() < settings.order) extensions = counter.count_left_extensions();
    LevelTally tally(counter, extensions, settings);
    BigVector<TalliedNgram>& tallied = part.ngrams[counter.length()];
    tallied.resize(tally.measure(tallies));
    tally.write(tallied);
    progress.advance(counter.part_size());
  }
  return part;
}

}  // namespace pds
