#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "corpus/vocabulary.hpp"

namespace pds {

/// The words of one tag among which a group's neighbours are sought, with an index of their
/// spellings. Two spellings are compared as by the method `spelling`.
class Candidates {
 public:
  /// `words` come commonest first.
  Candidates(const Vocabulary& vocabulary, std::vector<WordId> words);

  std::span<const WordId> words() const { return words_; }
  float spelling_cosine(std::string_view a, std::string_view b) const;
  /// The same with each of the words.
  std::vector<float> spelling_cosines(std::string_view lemma) const;

 private:
  /// A run of 3 to 5 bytes, as a number.
  using Run = std::uint64_t;

  /// By rising run, and of length 1.
  std::vector<std::pair<Run, float>> vector_of(std::string_view lemma) const;
  float rarity(std::size_t holders) const;

  std::vector<WordId> words_;
  /// The places in `words_` of those that have a run.
  std::unordered_map<Run, std::vector<std::uint32_t>> holders_;
  std::vector<float> squared_lengths_;
};

}  // namespace pds
