#include "similarity/pds/profile_blocks.hpp"

#include <algorithm>
#include <numeric>

namespace pds {
namespace {

/// A model is faster on many contexts at once.
constexpr std::uint64_t kProfileBlockBytes = 512 << 20;

}  // namespace

std::vector<ProfileBlock> blocks_for_memory(std::size_t targets, std::uint64_t memory) {
  const std::uint64_t bytes =
      memory == 0 ? kProfileBlockBytes : std::min(kProfileBlockBytes, memory / 4);
  const std::size_t count = targets * targets * sizeof(float) / (bytes + 1) + 1;
  const std::size_t rows = (targets + count - 1) / count;
  std::vector<ProfileBlock> blocks;
  for (std::size_t first = 0; first < targets; first += rows)
    blocks.push_back({first, std::min(rows, targets - first)});
  return blocks;
}

std::vector<ProfileBlock> blocks_for_shares(std::span<const std::uint64_t> contexts, int shares) {
  // With the 1, no target lies at the very end, which would be a share too many.
  const std::uint64_t total = std::accumulate(contexts.begin(), contexts.end(), std::uint64_t{1});
  const std::uint64_t row_bytes = contexts.size() * sizeof(float);
  std::vector<ProfileBlock> blocks;
  std::uint64_t before = 0;
  for (std::size_t target = 0; target < contexts.size(); before += contexts[target++]) {
    const auto share = static_cast<int>(before * shares / total);
    if (blocks.empty() || blocks.back().share != share ||
        (blocks.back().count + 1) * row_bytes > kProfileBlockBytes) {
      blocks.push_back({target, 0, share});
    }
    ++blocks.back().count;
  }
  return blocks;
}

std::uint64_t largest_block_bytes(std::span<const TargetSet> targets) {
  std::uint64_t most = 0;
  for (const TargetSet& set : targets) most = std::max<std::uint64_t>(most, set.size());
  return std::min(kProfileBlockBytes, most * most * sizeof(float));
}

}  // namespace pds
