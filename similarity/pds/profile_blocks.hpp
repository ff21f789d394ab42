#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "similarity/similarity.hpp"

// The profiles of a target set are computed and kept a block at a time. No profile depends on the
// others of its block, so the cuts change no score.
namespace pds {

struct ProfileBlock {
  std::size_t first;
  std::size_t count;
  /// Which process computes it, if several do.
  int share = 0;
};

/// Even blocks for one process, whose limit is `memory`, or 0 for none.
std::vector<ProfileBlock> blocks_for_memory(std::size_t targets, std::uint64_t memory);

/// Blocks that give each share about as many `contexts`, of which there is a count for each target.
/// They depend on nothing else, so that processes with different limits agree on them.
std::vector<ProfileBlock> blocks_for_shares(std::span<const std::uint64_t> contexts, int shares);

/// No block of these targets is larger.
std::uint64_t largest_block_bytes(std::span<const TargetSet> targets);

}  // namespace pds
