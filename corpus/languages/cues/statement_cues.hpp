#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "corpus/languages/cues.hpp"

namespace pds {

/// What a frame says of the noun phrases X and Y on its two sides.
enum class Says : std::uint8_t {
  kAlias,       ///< "X, also called Y"
  kGloss,       ///< "X, or Y,", which may also be a choice.
  kAside,       ///< "X (Y)", which may be anything.
  kMeaning,     ///< "X is defined as a Y that ..."
  kIs,          ///< "X is a Y that ..."
  kApposition,  ///< "X, a Y that ..."
  kIsNamed,     ///< "An X that ... is called Y"
  kNamed,       ///< "an X called Y"
  kExample,     ///< "Xs such as Y"
  kAmong,       ///< "X and other Ys"
};

/// `words` are written forms in lower case, with "|" between choices and "?" after what may be
/// missing: "X , which? is|are? also called Y". A final "$" is a mark that ends a clause.
struct Frame {
  Says says;
  std::string_view words;
};

/// How a language states what its words mean. The words are lemmas.
struct StatementCues {
  /// Of those that start at one place, the first that fits counts.
  std::vector<Frame> frames;
  CueWords kinds;                  ///< "a type of Y" is a Y.
  CueWords vague;                  ///< Nouns that name no kind of thing: "result".
  CueWords judging;                ///< Adjectives of a remark, which is no definition: "important".
  CueWords relatives;              ///< Forms that open a relative clause.
  CueWords anaphors;               ///< Forms that point to an earlier sentence.
  bool adjectives_follow = false;  ///< Their nouns.
};

/// A language that is not built in has only brackets. `code` may have a region.
const StatementCues& statement_cues(std::string_view code);

}  // namespace pds
