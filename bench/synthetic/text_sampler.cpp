#include "bench/synthetic/text_sampler.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/error.hpp"
#include "base/parallel.hpp"
#include "lm/ngram/suffixes.hpp"

namespace pds {
namespace {

std::uint32_t in_units(double probability) {
  return static_cast<std::uint32_t>(std::min(probability * 0x1p32, 0x1p32 - 1));
}

}  // namespace

/// One sentence on its way.
struct TextSampler::Draw {
  enum class Stage { kBackingOff, kChoosing, kLengthening };

  Stage stage = Stage::kBackingOff;
  /// The history in hand; once the word is chosen, the longest n-gram known to end in it.
  NodeId node = 1 + kSentenceStart;
  /// The histories that were backed off from, the longest first.
  std::array<NodeId, kMaxOrder + 1> longer{};
  std::size_t longer_count = 0;
  /// A binary search, for a probability or for a word.
  NodeRange range;
  std::uint32_t sought = 0;
  std::vector<WordId> words;
};

TextSampler::TextSampler(const LanguageModel& model, const Runtime& runtime) {
  if (model.ngram_count() + 2 >= kNoNode) throw Error("the model is too large to sample from");
  nodes_.resize(model.ngram_count() + 2);
  const auto end = static_cast<NodeId>(nodes_.size() - 1);
  nodes_.front() = {0, 0, UINT32_MAX, 1, 0};
  nodes_.back() = {0, 0, 0, end, 0};
  Progress progress(runtime, "Preparing to sample", model.ngram_count());
  BigVector<NodeId> suffixes;
  for (NodeId length = 1, first = 1, first_below = 0; std::cmp_less_equal(length, model.order());
       ++length) {
    const auto level_at = [&](NodeId less) { return model.level(static_cast<int>(length - less)); };
    const TrieLevel level = level_at(0);
    const BigVector<NodeId> parent_suffixes = std::exchange(suffixes, {});
    suffixes.assign(level.size(), 0);
    if (length == 2) level.decode_words({0, level.size()}, suffixes.data());
    if (length > 2) {
      find_suffixes(std::array{level_at(2), level_at(1), level}, parent_suffixes, {}, suffixes,
                    runtime.threads, progress);
    }
    const TrieLevel below = level_at(length > 1 ? 1 : 0);
    const auto add_children = [&](NodeId parent) {
      const NodeRange nodes = length == 1 ? NodeRange{0, level.size()} : below.children(parent);
      double own = 0;
      for (NodeId node = nodes.begin; node < nodes.end; ++node) {
        const double backed_off =
            length == 1 ? 0
                        : std::pow(10.0, below.log10_backoff(parent) +
                                             double{below.log10_probability(suffixes[node])});
        if (level.word(node) != kSentenceStart)
          own += std::max(0.0, std::pow(10.0, level.log10_probability(node)) - backed_off);
        nodes_[first + node] = {level.word(node), in_units(own), 0,
                                first + level.size() + level.first_child(node),
                                first_below + suffixes[node]};
      }
      nodes_[first_below + parent].own_of_children = in_units(own);
    };
    parallel_blocks(length == 1 ? 1 : below.size(), 1 << 12, runtime.threads,
                    [&](NodeId begin, NodeId stop, int) {
                      for (NodeId parent = begin; parent < stop; ++parent) add_children(parent);
                    });
    first_below = std::exchange(first, first + level.size());
  }
}

// Reads one node and asks memory for the next. False at the end of the sentence.
bool TextSampler::step(Draw& draw, Random& random) const {
  NodeRange& range = draw.range;
  if (draw.stage == Draw::Stage::kBackingOff) {
    const Node& history = nodes_[draw.node];
    draw.sought = random.next() >> 32;
    if (draw.sought >= history.own_of_children) {
      if (draw.node != 0) draw.longer[draw.longer_count++] = draw.node;
      draw.node = history.suffix;
      __builtin_prefetch(&nodes_[draw.node].first_child);
      return true;
    }
    range = children(draw.node);
    ++draw.sought;
    draw.stage = Draw::Stage::kChoosing;
  } else if (range.size() > 1) {
    const NodeId middle = range.begin + (range.size() - 1) / 2;
    const Node& node = nodes_[middle];
    const bool is_after =
        (draw.stage == Draw::Stage::kChoosing ? node.own_so_far : node.word) < draw.sought;
    range = {is_after ? middle + 1 : range.begin, is_after ? range.end : middle + 1};
  } else {
    if (draw.stage == Draw::Stage::kChoosing) {
      draw.sought = draw.words.emplace_back(nodes_[range.begin].word);
      if (draw.sought == kSentenceEnd) return false;
    }
    const bool is_found = !range.empty() && nodes_[range.begin].word == draw.sought;
    if (is_found) draw.node = range.begin;
    if (!is_found || draw.longer_count == 0) {
      draw.longer_count = 0;
      draw.stage = Draw::Stage::kBackingOff;
      return true;
    }
    range = TrieLevel::candidates(children(draw.longer[--draw.longer_count]), draw.sought);
    draw.stage = Draw::Stage::kLengthening;
  }
  __builtin_prefetch(&nodes_[range.begin + (std::max(range.size(), 1U) - 1) / 2]);
  return true;
}

std::vector<WordId> TextSampler::sentences(std::size_t count, Random random) const {
  constexpr std::size_t kSideBySide = 32;
  std::vector<Draw> draws(std::min(count, kSideBySide));
  count -= draws.size();
  std::vector<WordId> text;
  while (!draws.empty()) {
    for (std::size_t i = draws.size(); i-- > 0;) {
      if (step(draws[i], random)) continue;
      text.insert(text.end(), draws[i].words.begin(), draws[i].words.end());
      draws[i] = {};
      if (count == 0) {
        draws.erase(draws.begin() + static_cast<std::ptrdiff_t>(i));
      } else {
        --count;
      }
    }
  }
  return text;
}

}  // namespace pds
