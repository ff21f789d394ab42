#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "corpus/pos.hpp"

namespace pds {

/// A word of another language, in a synset of WordNet 3.0.
struct WordNetRow {
  /// Its offset in Princeton's data file.
  std::uint32_t synset;
  /// Spelt as in a token.
  std::string lemma;
  std::uint64_t line;
};

/// Reads a file of the Open Multilingual Wordnet (Bond and Foster 2013), whose rows are such as
/// "00001740-n", "fra:lemma", "entité". Rows of definitions and examples hold no word.
std::map<Pos, std::vector<WordNetRow>> read_multilingual_wordnet(const std::filesystem::path& file);

}  // namespace pds
