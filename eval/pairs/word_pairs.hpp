#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "base/runtime.hpp"
#include "corpus/pos.hpp"

namespace pds {

/// Two words in lower case, and how alike people find them.
struct WordPair {
  std::string first;
  std::string second;
  double gold;
  /// kNone unless the file or the caller says.
  Pos pos = Pos::kNone;
  bool operator==(const WordPair&) const = default;
};

/// Reads a word-pair file in any of the forms of docs/evaluation.md. Where the file gives parts
/// of speech, `pos` selects the pairs that have it; where not, all pairs get it. `observer`
/// hears of lines that were taken for a title or a header on their place alone, and of pairs
/// that are left out because their words have different tags.
std::vector<WordPair> read_word_pairs(const std::filesystem::path& path,
                                      std::optional<Pos> pos = std::nullopt,
                                      Observer& observer = silent_observer());

}  // namespace pds
