// Every walk stops at a word that it does not know to pass, and so at the ends of the sentence.

#include "corpus/counting/relations.hpp"

#include <fmt/ranges.h>

#include "base/error.hpp"

namespace pds {
namespace {

constexpr auto kPlainRelations = static_cast<std::size_t>(WordRelation::kFirstLinked);
constexpr std::array<std::string_view, kPlainRelations> kRelationNames = {
    "modifier",          "modifies",   "verb before", "verb after",
    "noun before",       "noun after", "and/or",      "preposition before",
    "preposition after", "before",     "after",       "near"};

WordRelation linked_by(std::uint8_t preposition, bool is_after) {
  return static_cast<WordRelation>(kPlainRelations + 2 * std::size_t{preposition} +
                                   (is_after ? 1 : 0));
}

}  // namespace

std::string name_of_relation(const WordTable& table, WordRelation relation) {
  const auto number = static_cast<std::size_t>(relation);
  if (number < kPlainRelations) return std::string(kRelationNames[number]);
  const std::size_t link = number - kPlainRelations;
  const std::string_view preposition = table.text(table.prepositions()[link / 2]);
  return link % 2 == 0 ? fmt::format("X {} _", preposition) : fmt::format("_ {} X", preposition);
}

WordRelation relation_named(const WordTable& table, std::string_view name) {
  for (std::size_t number = 0; number < kPlainRelations + 2 * table.prepositions().size();
       ++number) {
    const auto relation = static_cast<WordRelation>(number);
    if (name_of_relation(table, relation) == name) return relation;
  }
  throw UsageError(
      "unknown relation '{}'; choose from '{}', or write '_ of X' or 'X of _' with a preposition "
      "of "
      "the text",
      name, fmt::join(kRelationNames, "', '"));
}

template <Role... kRoles>
Position RelationFinder::pass(Position at, Side side) const {
  constexpr unsigned kPassed = ((1U << static_cast<unsigned>(kRoles)) | ...);
  for (int step = 0; step < kReach && (kPassed >> static_cast<unsigned>(role(at)) & 1) != 0; ++step)
    at += side;
  return at;
}

/// The main noun of the phrase that starts here, or else the word that stands in its place.
Position RelationFinder::head_from(Position at) const {
  at = pass<Role::kDeterminer, Role::kAdjective>(at, kRight);
  if (role(at) != Role::kNoun || table_.modifiers_follow()) return at;
  return pass<Role::kNoun>(at, kRight) - 1;
}

/// A phrase is a noun if its head is one, and else a verb if it starts with one, as "give up" does.
Role RelationFinder::own_role() const {
  const Role last = role(beside(kRight) - 1);
  if (occurrence_.length == 1) return last;
  const Role first = role(occurrence_.start);
  if ((table_.modifiers_follow() ? first : last) == Role::kNoun) return Role::kNoun;
  return first == Role::kVerb ? first : last;
}

void RelationFinder::add(WordRelation relation, Position at) {
  const WordTable::Token& token = table_.at(at);
  for (std::size_t i = 0; i < size_; ++i) {
    if (found_[i].relation == relation && found_[i].word == token.word) return;
  }
  found_[size_] = {relation, token.word, token.reading};
  size_ += token.role > Role::kComma ? 1 : 0;
}

bool RelationFinder::add_if(Role wanted, WordRelation relation, Position at) {
  if (role(at) != wanted) return false;
  add(relation, at);
  return true;
}

/// What a preposition or a conjunction at `link` joins to the occurrence.
void RelationFinder::add_link(Role own, Position link, Side side) {
  const auto head_beyond = [&](Position at) {
    if (side == kRight) return head_from(at);
    // Of "la sécurité sociale", the noun counts.
    const Position noun = table_.modifiers_follow() ? pass<Role::kAdjective>(at, kLeft) : at;
    return role(noun) == Role::kNoun ? noun : at;
  };
  if (add_if(Role::kPreposition,
             side == kLeft ? WordRelation::kPrepositionBefore : WordRelation::kPrepositionAfter,
             link)) {
    const std::uint8_t preposition = table_.at(link).preposition;
    const Position at = head_beyond(link + side);
    if (preposition != WordTable::kNoPreposition &&
        (role(at) == Role::kNoun || role(at) == Role::kVerb || role(at) == Role::kAdjective))
      add(linked_by(preposition, side == kRight), at);
    return;
  }
  link = pass<Role::kComma>(link, side);
  if (role(link) != Role::kConjunction) return;
  const Position at = pass<Role::kComma>(link + side, side);
  add_if(own, WordRelation::kAndOr, own == Role::kNoun ? head_beyond(at) : at);
}

void RelationFinder::find_for_noun() {
  const Side usual = modifier_side();
  Position outer = beside(usual);
  if (add_if(Role::kNoun, WordRelation::kModifier, outer)) outer = pass<Role::kNoun>(outer, usual);
  for (int step = 0; step < kReach && add_if(Role::kAdjective, WordRelation::kModifier, outer);
       ++step)
    outer += usual;

  // What stands around "security council" belongs to the council.
  Position inner = beside(-usual);
  if (add_if(Role::kNoun, WordRelation::kModifies, inner)) return;
  if (role(inner) == Role::kAdjective &&
      role(pass<Role::kAdjective>(inner, -usual)) != Role::kNoun) {
    add(WordRelation::kModifier, inner);
    inner -= usual;
  }

  const Position left =
      pass<Role::kDeterminer, Role::kAdverb>(usual == kLeft ? outer : inner, kLeft);
  const Position right = usual == kLeft ? inner : outer;
  add_if(Role::kVerb, WordRelation::kVerbBefore, left);
  add_if(Role::kVerb, WordRelation::kVerbAfter,
         pass<Role::kAuxiliary, Role::kAdverb>(right, kRight));
  add_link(Role::kNoun, left, kLeft);
  add_link(Role::kNoun, right, kRight);
}

void RelationFinder::find_for_verb() {
  add_if(Role::kAdverb, WordRelation::kModifier, beside(kLeft));
  add_if(Role::kAdverb, WordRelation::kModifier, beside(kRight));
  add_if(Role::kNoun, WordRelation::kNounBefore,
         pass<Role::kAuxiliary, Role::kAdverb>(beside(kLeft), kLeft));
  const Position right = pass<Role::kAdverb>(beside(kRight), kRight);
  add_if(Role::kNoun, WordRelation::kNounAfter, head_from(right));
  add_link(Role::kVerb, beside(kLeft), kLeft);
  add_link(Role::kVerb, right, kRight);
}

void RelationFinder::find_for_adjective() {
  const Side usual = modifier_side();
  add_if(Role::kAdverb, WordRelation::kModifier, beside(kLeft));
  const bool has_noun = add_if(Role::kNoun, WordRelation::kModifies,
                               pass<Role::kAdjective>(beside(-usual), -usual)) ||
                        add_if(Role::kNoun, WordRelation::kModifies, beside(usual));
  if (!has_noun)
    add_if(Role::kVerb, WordRelation::kVerbBefore, pass<Role::kAdverb>(beside(kLeft), kLeft));
  for (const Side side : {kLeft, kRight}) {
    // A preposition next to an adjective that has a noun belongs to the noun.
    if (!has_noun || role(beside(side)) != Role::kPreposition)
      add_link(Role::kAdjective, beside(side), side);
  }
}

void RelationFinder::find_near() {
  for (const Side side : {kLeft, kRight}) {
    Position at = beside(side);
    for (int step = 1; step < kReach && role(at) != Role::kBoundary; ++step)
      add(WordRelation::kNear, at += side);
  }
}

std::span<const RelationFinder::Related> RelationFinder::find(Span occurrence) {
  occurrence_ = occurrence;
  size_ = 0;
  const Role own = own_role();
  if (own == Role::kNoun) {
    find_for_noun();
  } else if (own == Role::kVerb) {
    find_for_verb();
  } else if (own == Role::kAdjective) {
    find_for_adjective();
  } else {
    add(WordRelation::kBefore, beside(kLeft));
    add(WordRelation::kAfter, beside(kRight));
    if (own == Role::kUntagged) find_near();
  }
  return std::span(found_).first(size_);
}

}  // namespace pds
