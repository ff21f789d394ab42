#pragma once

#include <cstdint>
#include <string_view>

#include "corpus/pos.hpp"

namespace pds {

/// How WordNet opposes two lemmas, in the senses where it does so most.
enum class Antonymy : std::uint8_t {
  kNone,
  /// One or both belong to a synset just below an antonym, or to an adjective's satellite.
  kIndirect,
  /// Their synsets are antonyms.
  kDirect,
};

/// Nouns also count in their senses as verbs, as "rise" and "drop" do. Words that are on one side
/// of an opposition more directly than they are on both are not opposed.
Antonymy antonymy_of(std::string_view a, std::string_view b, Pos pos);

}  // namespace pds
