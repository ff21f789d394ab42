#include "corpus/pos.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "base/settings/setting.hpp"
#include "base/text.hpp"

namespace pds {
namespace {

constexpr std::array<std::string_view, kUniversalTags + 1> kNames = {
    "ADJ",  "ADP",  "ADV",   "AUX",   "CCONJ", "DET", "INTJ", "NOUN", "NUM",
    "PART", "PRON", "PROPN", "PUNCT", "SCONJ", "SYM", "VERB", "X",    ""};

}  // namespace

std::string_view pos_name(Pos pos) {
  return kNames[static_cast<std::size_t>(pos)];
}

std::optional<Pos> parse_pos(std::string_view name) {
  for (int tag = 0; tag < kUniversalTags; ++tag) {
    if (kNames[tag] == name) return static_cast<Pos>(tag);
  }
  return std::nullopt;
}

Pos parse_typed_pos(std::string_view name) {
  const std::vector<std::string> names(kNames.begin(), kNames.begin() + kUniversalTags);
  const auto found = std::ranges::find(names, to_lower(name), to_lower);
  if (found == names.end()) throw UsageError("{}", unknown_name("part of speech", name, names));
  return static_cast<Pos>(found - names.begin());
}

TaggedLemma split_token(std::string_view token) {
  const std::size_t slash = token.rfind('/');
  if (slash != std::string_view::npos && slash > 0) {
    if (const auto pos = parse_pos(token.substr(slash + 1))) return {token.substr(0, slash), *pos};
  }
  return {token, Pos::kNone};
}

}  // namespace pds
