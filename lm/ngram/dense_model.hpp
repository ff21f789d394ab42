#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <vector>

#include "lm/ngram/dense_level.hpp"
#include "lm/ngram/language_model.hpp"

namespace pds {

/// A LanguageModel in the dense layout, which `pds lm` stores. It has the same nodes, and scores
/// text (lm/ngram/dense_scoring.hpp), but cannot tell a node's last word. For that it is unpacked
/// (lm/ngram/dense_conversion.hpp).
class DenseModel {
 public:
  DenseModel(Vocabulary vocabulary, std::vector<DenseLevel> levels, std::optional<int> bits,
             Provenance provenance);

  int order() const { return static_cast<int>(levels_.size()); }
  const Vocabulary& vocabulary() const { return vocabulary_; }
  const Provenance& provenance() const { return provenance_; }
  /// What the values above level 1 were rounded to; nothing if they are exact.
  std::optional<int> bits() const { return bits_; }
  /// The n-grams of `length` words, from 1 to `order()`.
  const DenseLevel& level(int length) const { return levels_[length - 1]; }
  std::uint64_t ngram_count() const;
  /// The size of the trie, in memory and on disk.
  std::uint64_t bytes() const;

  /// As LanguageModel::log10_probability.
  double log10_probability(std::span<const WordId> history, WordId word) const;

  void save(const std::filesystem::path& path) const;
  /// Whether a language model's file has this layout.
  static bool is_in(const Container& container);
  /// Maps a stored model, after checking every checksum.
  static DenseModel read(const Container& container, int threads = 1);
  /// As LanguageModel::copy_to_huge_pages.
  void copy_to_huge_pages();

 private:
  Vocabulary vocabulary_;
  std::vector<DenseLevel> levels_;
  std::optional<int> bits_;
  Provenance provenance_;
};

}  // namespace pds
