#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>

#include "base/io/sheet.hpp"

namespace pds {

/// Two lemmas, since a search engine knows no parts of speech. Neither their order nor their
/// hyphens tell two pairs apart: another build may spell a term the other way.
struct LemmaPair {
  LemmaPair(std::string_view a, std::string_view b);
  bool operator<(const LemmaPair& other) const { return keys < other.keys; }

  /// In the order of their bytes.
  std::string first;
  std::string second;
  std::pair<std::string, std::string> keys;
};

/// Whether each marked pair was accepted.
using Decisions = std::map<LemmaPair, bool>;

/// Whether the row's column "decision" accepts it; none if that is empty. Errors name the `file`.
std::optional<bool> decision_in(const Sheet& sheet, const Record& row,
                                const std::filesystem::path& file);
/// From a sheet with the columns "decision", "word" and "synonym". No file gives no decisions.
Decisions read_review(const std::filesystem::path& file);
/// From a JSON array of such as ["buy", "purchase", true]. No text gives no decisions.
Decisions parse_decisions(const std::string& json);

}  // namespace pds
