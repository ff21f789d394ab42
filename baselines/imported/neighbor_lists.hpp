#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "base/runtime.hpp"
#include "baselines/ppmi/sparse_rows.hpp"

namespace pds {

/// The contents of a file of neighbour lists.
struct NeighborLists {
  /// Every word of the file, in order of appearance; "word/POS" where there is a column `pos`.
  std::vector<std::string> keys;
  /// For each key, its neighbours' keys and scores. Without scores, rank r scores -r.
  std::vector<std::vector<SparseEntry>> neighbors;
};

/// Reads the tab-separated layout that docs/experiments.md describes.
NeighborLists read_neighbor_lists(const std::filesystem::path& path, const Runtime& runtime);

}  // namespace pds
