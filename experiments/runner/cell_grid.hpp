#pragma once

#include <cstdint>
#include <vector>

#include "experiments/runner/experiment.hpp"
#include "experiments/runner/yaml_tree.hpp"

namespace pds {

/// What the top of an experiment file gives every method that does not say otherwise.
struct GridDefaults {
  /// Empty leaves each method its default window.
  std::vector<int> windows;
  std::vector<std::uint64_t> seeds;
  /// Labels the cells of a method that has no use for a seed.
  std::uint64_t seed = 1;
};

/// Adds a cell for each combination of swept values, window and seed of an entry of `methods`.
void add_cells(const YamlNode& entry, const GridDefaults& defaults,
               std::vector<PlannedCell>& cells);

}  // namespace pds
