#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace pds {

/// The Universal POS tags, then kNone for a token that has none. The values are stored in files.
enum class Pos : std::uint8_t {
  kAdj,
  kAdp,
  kAdv,
  kAux,
  kCconj,
  kDet,
  kIntj,
  kNoun,
  kNum,
  kPart,
  kPron,
  kPropn,
  kPunct,
  kSconj,
  kSym,
  kVerb,
  kX,
  kNone
};

inline constexpr int kUniversalTags = static_cast<int>(Pos::kNone);

constexpr bool is_nominal(Pos pos) {
  return pos == Pos::kNoun || pos == Pos::kPropn;
}

/// "VERB" and so on; empty for kNone.
std::string_view pos_name(Pos pos);
/// The tag of exactly this name.
std::optional<Pos> parse_pos(std::string_view name);
/// The same in any letter case, as a user types it. Throws a UsageError with the nearest tag.
Pos parse_typed_pos(std::string_view name);

/// A token's two parts. What follows its last '/' is its tag if that is a Universal POS tag.
struct TaggedLemma {
  std::string_view lemma;
  Pos pos;
};
TaggedLemma split_token(std::string_view token);

}  // namespace pds
