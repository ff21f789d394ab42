#include "lm/ngram/suffixes.hpp"

#include <array>

#include "base/parallel.hpp"

namespace pds {
namespace {

/// Seeks each suffix among the children of the parent's suffix, many side by side, so that their
/// waits overlap.
class SuffixSearches {
 public:
  SuffixSearches(std::span<const TrieLevel, 3> levels, std::span<const NodeId> parent_suffixes,
                 std::span<std::uint32_t> ranks, std::span<NodeId> suffixes)
      : middles_(levels[0]),
        parents_(levels[1]),
        level_(levels[2]),
        parent_suffixes_(parent_suffixes),
        ranks_(ranks),
        suffixes_(suffixes) {}

  void find_for_children(NodeRange parents) {
    constexpr NodeId kAhead = 24;
    for (NodeId parent = parents.begin; parent < parents.end; ++parent) {
      if (parents.end - parent > kAhead) {
        middles_.prefetch_record(parent_suffixes_[parent + kAhead]);
        middles_.prefetch_record_end(parent_suffixes_[parent + kAhead]);
      }
      const NodeRange nodes = parents_.children(parent);
      if (nodes.empty()) continue;
      const NodeRange siblings = middles_.children(parent_suffixes_[parent]);
      for (NodeId node = nodes.begin; node < nodes.end; ++node) {
        const WordId word = level_.word(node);
        const std::uint32_t count = TrieLevel::candidates(siblings, word).size();
        // The suffix is always there, so the last candidate need not be read.
        keep_unless_done({node, word, siblings.begin, siblings.begin, count}, running_);
        while (running_ == searches_.size()) step_all();
      }
    }
    while (running_ > 0) step_all();
  }

 private:
  struct Search {
    NodeId node;
    WordId word;
    NodeId first_sibling;
    NodeId suffix;
    std::uint32_t count;
  };

  /// Writes the answer so far and the search too, which saves a branch that is hard to predict.
  [[gnu::always_inline]] void keep_unless_done(const Search& search, std::size_t& kept) {
    if (!ranks_.empty()) ranks_[search.node] = search.suffix - search.first_sibling;
    if (!suffixes_.empty()) suffixes_[search.node] = search.suffix;
    parents_.prefetch_word(search.count > 1 ? search.suffix + search.count / 2 : 0);
    searches_[kept] = search;
    kept += search.count > 1 ? 1 : 0;
  }

  void step_all() {
    std::size_t kept = 0;
    for (Search search : std::span(searches_).first(running_)) {
      const std::uint32_t half = search.count / 2;
      search.suffix +=
          half & -static_cast<NodeId>(parents_.word(search.suffix + half) <= search.word);
      search.count -= half;
      keep_unless_done(search, kept);
    }
    running_ = kept;
  }

  // Copies, which the stores cannot alias.
  TrieLevel middles_, parents_, level_;
  std::span<const NodeId> parent_suffixes_;
  std::span<std::uint32_t> ranks_;
  std::span<NodeId> suffixes_;
  std::array<Search, 128> searches_;
  std::size_t running_ = 0;
};

}  // namespace

void find_suffixes(std::span<const TrieLevel, 3> levels, std::span<const NodeId> parent_suffixes,
                   std::span<std::uint32_t> ranks, std::span<NodeId> suffixes, int threads,
                   Progress& progress) {
  constexpr std::size_t kParentsInTask = std::size_t{1} << 16;
  parallel_blocks(levels[1].size(), kParentsInTask, threads,
                  [&](std::size_t begin, std::size_t end, int) {
                    SuffixSearches(levels, parent_suffixes, ranks, suffixes)
                        .find_for_children({static_cast<NodeId>(begin), static_cast<NodeId>(end)});
                    progress.advance(0);
                  });
}

}  // namespace pds
