#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string_view>
#include <utility>
#include <vector>

#include "base/error.hpp"
#include "corpus/search/token_tests.hpp"

namespace pds {

inline constexpr std::size_t kMostPatternBytes = 1000;
/// Of a pattern once each repetition is written out.
inline constexpr std::size_t kMostPatternTokens = 64;

/// A regular expression over the tokens of one corpus.
struct Pattern {
  enum Kind : std::uint8_t { kToken, kSequence, kChoice };
  static constexpr std::size_t kAnyNumber = SIZE_MAX;

  /// One token of a set.
  static Pattern of(IdSet tokens) {
    return {.tokens = std::make_shared<const IdSet>(std::move(tokens))};
  }

  Kind kind = kToken;
  std::shared_ptr<const IdSet> tokens;
  std::vector<Pattern> parts;
  /// How often it comes in a row.
  std::size_t least = 1;
  std::size_t most = 1;
};

/// Whether the text is in CQL and not plain.
bool is_cql(std::string_view text);
/// `[lemma="secur.*" & pos!="VERB"] []{0,2} [word="council"%c]`
Pattern parse_cql(std::string_view text, const TokenTests& tests);
/// `human security`, `terror*`, `freedom|liberty`, `COVID-19`, `increase/VERB`
Pattern parse_plain_pattern(std::string_view text, const TokenTests& tests);

/// Three lines: the problem, the pattern, and a mark under the byte `at`.
UsageError pattern_error(std::string_view text, std::size_t at, std::string_view problem);

}  // namespace pds
