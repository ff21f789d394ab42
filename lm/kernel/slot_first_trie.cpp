#include "lm/kernel/slot_first_trie.hpp"

#include <numeric>

#include "base/budget.hpp"
#include "lm/ngram/plain_level.hpp"

namespace pds {
namespace {

/// The n-grams below one bigram lie together in every level, and keep their order. So a level is
/// made by moving a run of nodes for each bigram.
class TrieTurner {
 public:
  TrieTurner(const LanguageModel& model, const SlotIndex& index, const Runtime& runtime)
      : model_(model),
        index_(index),
        runtime_(runtime),
        words_(model.level(1).size()),
        progress_(runtime, "sorting the model for its slots", model.order()) {
    const std::size_t bigrams = model.level(2).size();
    run_starts_.resize(bigrams + 1);
    std::iota(run_starts_.begin(), run_starts_.end(), 0);
    run_places_.assign(bigrams, kNoNode);
  }

  std::vector<TrieLevel> turn() {
    std::vector<TrieLevel> levels;
    for (int length = 1; length <= model_.order(); ++length) {
      if (length > 2) follow_runs(model_.level(length - 1));
      levels.push_back(pack_level(length == 1 ? second_words() : turned_level(length),
                                  runtime_.threads, progress_));
      progress_.advance();
    }
    return levels;
  }

 private:
  PlainLevel second_words() const {
    PlainLevel level{BigVector<WordId>(words_), BigVector<float>(words_, 0),
                     BigVector<float>(words_, 0)};
    std::iota(level.words.begin(), level.words.end(), 0);
    for (WordId word = 0; word < words_; ++word)
      level.child_counts.push_back(index_.extensions(2, word).size());
    return level;
  }

  void follow_runs(const TrieLevel& parents) {
    for (NodeId& start : run_starts_) start = parents.first_child(start);
  }

  /// Sets `run_places_`, and returns where the runs of each second word start, then their end.
  std::vector<NodeId> place_runs() {
    std::vector<NodeId> starts = {0};
    for (WordId word = 0; word < words_; ++word) {
      NodeId place = starts.back();
      for (const SlotIndex::Extension& bigram : index_.extensions(2, word)) {
        run_places_[bigram.node] = place;
        place += run_starts_[bigram.node + 1] - run_starts_[bigram.node];
      }
      starts.push_back(place);
      progress_.advance(0);
    }
    return starts;
  }

  /// Reads the model's level in order, once for each range of second words that fits in memory.
  PlainLevel turned_level(int length) {
    constexpr std::uint64_t kPlainNodeBytes = 16;
    const std::vector<NodeId> starts = place_runs();
    const std::size_t size = starts.back();
    const std::size_t parents = length < model_.order() ? size : 0;
    PlainLevel plain{BigVector<WordId>(size), BigVector<float>(size), BigVector<float>(parents),
                     BigVector<std::uint32_t>(parents)};
    const std::uint64_t most = spare_memory() / 2 / kPlainNodeBytes;
    for (WordId begin = 0, end = 0; begin < words_; begin = end) {
      while (++end < words_ && starts[end + 1] - starts[begin] <= most) {
      }
      move_runs(length, {starts[begin], starts[end]}, plain);
    }
    return plain;
  }

  /// Those whose place is in `wanted`.
  void move_runs(int length, NodeRange wanted, PlainLevel& plain) {
    const TrieLevel& level = model_.level(length);
    const auto log10_rho = index_.log10_rho(length);
    for (WordId filler = 0; filler < words_; ++filler) {
      const NodeRange bigrams = model_.level(1).children(filler);
      for (NodeId bigram = bigrams.begin; bigram < bigrams.end; ++bigram) {
        NodeId place = run_places_[bigram];
        if (place < wanted.begin || place >= wanted.end) continue;
        for (NodeId node = run_starts_[bigram]; node < run_starts_[bigram + 1]; ++node, ++place) {
          plain.words[place] = length == 2 ? filler : level.word(node);
          plain.log10_probabilities[place] = log10_rho[node];
          if (plain.child_counts.empty()) continue;
          plain.log10_backoffs[place] = level.log10_backoff(node);
          plain.child_counts[place] = level.children(node).size();
        }
      }
    }
  }

  const LanguageModel& model_;
  const SlotIndex& index_;
  const Runtime& runtime_;
  WordId words_;
  Progress progress_;
  /// By bigram, in the present level: where its run starts in the model, and in the new trie.
  BigVector<NodeId> run_starts_;
  BigVector<NodeId> run_places_;
};

}  // namespace

std::vector<TrieLevel> slot_first_trie(const LanguageModel& model, const SlotIndex& index,
                                       const Runtime& runtime) {
  return TrieTurner(model, index, runtime).turn();
}

}  // namespace pds
