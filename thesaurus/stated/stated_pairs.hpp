#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "thesaurus/stated/entries.hpp"

// The synonyms that a text states. docs/synonyms.md has the rules.
namespace pds {

struct StatedName {
  /// In the statement.
  Span span;
  /// kUnknownWord if the vocabulary lacks it, or has mostly another word under its spelling.
  WordId entry = kUnknownWord;
  std::uint32_t frequency = 0;
  /// Its dictionary form, in StatedPairs::texts.
  std::uint32_t text_start = 0;
  std::uint32_t text_size = 0;
};

enum class StatedKind : std::uint32_t {
  kSynonym,
  /// The second name abbreviates the first.
  kAbbreviation,
  /// The same, but its letters mostly mean something else: "PH" in a text about pH.
  kRareAbbreviation,
};

struct StatedPair {
  StatedName first;
  StatedName second;
  StatedKind kind = StatedKind::kSynonym;
};

struct StatedPairs {
  /// Each once. Those that are stated most often come first.
  std::vector<StatedPair> pairs;
  std::string texts;

  std::string_view text(const StatedName& name) const {
    return std::string_view(texts).substr(name.text_start, name.text_size);
  }
  /// As the sections "stated" and "stated.texts".
  void write(ContainerWriter& writer) const;
  static bool is_in(const Container& index) { return index.has("stated"); }
  static StatedPairs read(const Container& index, std::size_t words);
};

/// Reads the statements of the corpus, and checks them against the lists.
StatedPairs find_stated_pairs(const NounEntries& entries);

}  // namespace pds
