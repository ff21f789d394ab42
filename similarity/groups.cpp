#include "similarity/groups.hpp"

#include <algorithm>

#include "base/fingerprint.hpp"
#include "base/parallel.hpp"
#include "base/random.hpp"
#include "lm/kernel/window_model.hpp"

namespace pds {

// Selection sampling (Knuth's algorithm S): an occurrence is taken with the probability
// (still wanted) / (still to come).
ContextSample sample_contexts(const Corpus& corpus, std::span<const WordId> words,
                              std::uint32_t most, std::uint64_t seed, int threads) {
  struct Draw {
    Random random{0};
    std::uint64_t next_place = 0;
    std::uint32_t wanted = 0;
    std::uint32_t to_come = 0;
  };
  std::vector<Draw> draws(corpus.vocabulary().size());
  ContextSample sample{{0}, {}};
  for (const WordId word : words) {
    const auto count = static_cast<std::uint32_t>(corpus.vocabulary().count(word));
    draws[word] = {Random(seed, word), sample.starts.back(), std::min(count, most), count};
    sample.starts.push_back(sample.starts.back() + draws[word].wanted);
  }
  sample.positions.resize(sample.starts.back());

  // Each thread reads the whole text for a run of the words. It first picks out their places
  // without a branch, which would often be guessed wrong.
  constexpr std::size_t kStretch = 2048;
  constexpr int kMostShares = 8;
  const std::uint64_t shares = std::clamp(threads, 1, kMostShares);
  std::uint64_t all = 1;
  for (const WordId word : words) all += draws[word].to_come;
  std::vector<std::uint8_t> share_of(draws.size(), kMostShares);
  for (std::uint64_t word = 0, before = 0; word < draws.size(); before += draws[word++].to_come) {
    if (draws[word].wanted > 0) share_of[word] = before * shares / all;
  }
  parallel_for(shares, threads, [&, tokens = corpus.tokens()](std::size_t share, int) {
    std::vector<Position> picked(kStretch);
    for (std::size_t begin = 0; begin < tokens.size(); begin += kStretch) {
      std::size_t count = 0;
      for (std::size_t at = begin; at < std::min(begin + kStretch, tokens.size()); ++at) {
        picked[count] = at;
        count += share_of[tokens[at]] == share ? 1 : 0;
      }
      for (const Position position : std::span(picked).first(count)) {
        Draw& draw = draws[tokens[position]];
        if (draw.random.below(draw.to_come--) >= draw.wanted) continue;
        sample.positions[draw.next_place++] = position;
        --draw.wanted;
      }
    }
  });
  return sample;
}

std::vector<Position> shuffled(std::span<const Position> positions, std::uint64_t seed) {
  std::vector<Position> order(positions.begin(), positions.end());
  std::ranges::sort(order, {}, [&](Position at) { return mix_bits(mix_bits(seed) + at); });
  return order;
}

std::uint64_t context_identity(std::span<const WordId> tokens, Position at) {
  return context_at(tokens, at, 3).identity();
}

}  // namespace pds
