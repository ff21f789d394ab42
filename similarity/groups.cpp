#include "similarity/groups.hpp"

#include <algorithm>

#include "base/fingerprint.hpp"
#include "base/random.hpp"
#include "lm/kernel/window_model.hpp"

namespace pds {

// Selection sampling (Knuth's algorithm S): an occurrence is taken with the probability
// (still wanted) / (still to come).
ContextSample sample_contexts(const Corpus& corpus, std::span<const WordId> words,
                              std::uint32_t most, std::uint64_t seed) {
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

  const auto tokens = corpus.tokens();
  for (Position position = 0; position < tokens.size(); ++position) {
    Draw& draw = draws[tokens[position]];
    if (draw.wanted == 0 || draw.random.below(draw.to_come--) >= draw.wanted) continue;
    sample.positions[draw.next_place++] = position;
    --draw.wanted;
  }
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
