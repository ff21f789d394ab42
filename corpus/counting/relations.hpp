#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "corpus/counting/word_table.hpp"

// How the words around an occurrence stand to it, by their tags alone. docs/counting.md has the
// rules. Apart from "modifier" and "modifies" the names tell only where a word stands, which is
// true in any order of words.
namespace pds {

/// From kFirstLinked on there are two for each preposition: "X of _", and "_ of X".
enum class WordRelation : std::uint16_t {
  kModifier,
  kModifies,
  kVerbBefore,
  kVerbAfter,
  kNounBefore,
  kNounAfter,
  kAndOr,
  kPrepositionBefore,
  kPrepositionAfter,
  kBefore,
  kAfter,
  kNear,
  kFirstLinked,
};

std::string name_of_relation(const WordTable& table, WordRelation relation);
/// Throws a UsageError that lists the names.
WordRelation relation_named(const WordTable& table, std::string_view name);

/// Finds the words that are related to one occurrence after another. For one thread.
class RelationFinder {
 public:
  struct Related {
    WordRelation relation;
    std::uint32_t word;
    std::uint32_t reading;
  };

  explicit RelationFinder(const WordTable& table) : table_(table) {}

  /// No word is in one relation twice. They last until the next call.
  std::span<const Related> find(Span occurrence);

 private:
  /// Of any run of words that is passed over or taken.
  static constexpr int kReach = 4;
  /// A step to the left or to the right.
  using Side = int;
  static constexpr Side kLeft = -1;
  static constexpr Side kRight = 1;

  Role role(Position at) const { return table_.at(at).role; }
  /// Where the modifiers of a noun mostly stand.
  Side modifier_side() const { return table_.modifiers_follow() ? kRight : kLeft; }
  /// The position next to the occurrence.
  Position beside(Side side) const {
    return side == kLeft ? occurrence_.start - 1 : occurrence_.start + occurrence_.length;
  }
  template <Role... kRoles>
  Position pass(Position at, Side side) const;
  Position head_from(Position at) const;
  Role own_role() const;

  void add(WordRelation relation, Position at);
  bool add_if(Role wanted, WordRelation relation, Position at);
  void add_link(Role own, Position link, Side side);
  void find_for_noun();
  void find_for_verb();
  void find_for_adjective();
  void find_near();

  const WordTable& table_;
  Span occurrence_{};
  /// A noun has the most: its modifiers, and up to two words for each side.
  std::array<Related, 4 * kReach> found_{};
  std::size_t size_ = 0;
};

}  // namespace pds
