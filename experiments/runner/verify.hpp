#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "base/runtime.hpp"

namespace pds {

struct Verdict {
  std::filesystem::path file;
  /// "corpus", "language model"; empty if that cannot be told.
  std::string kind;
  /// Empty for a sound file.
  std::string problem;
};

/// Checks every checksum of a stored file, or of each in a folder: a thesaurus, the cache, or the
/// results of a run, whose cells are read instead.
std::vector<Verdict> verify_stored(const std::filesystem::path& path, const Runtime& runtime);

}  // namespace pds
