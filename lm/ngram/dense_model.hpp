#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <utility>

#include "lm/ngram/dense_level.hpp"
#include "lm/ngram/language_model.hpp"

namespace pds {

/// A LanguageModel in the dense layout, which `pds lm` stores. It has the same nodes, and scores
/// text (lm/ngram/dense_scoring.hpp), but cannot tell a node's last word. For that it is unpacked
/// (lm/ngram/dense_conversion.hpp).
class DenseModel : public Trie<DenseLevel> {
 public:
  DenseModel(Trie trie, std::optional<int> bits) : Trie(std::move(trie)), bits_(bits) {}
  /// Maps a stored model, after checking every checksum.
  DenseModel(const Container& container, int threads);

  /// What the values above level 1 were rounded to; nothing if they are exact.
  std::optional<int> bits() const { return bits_; }

  /// As LanguageModel::log10_probability.
  double log10_probability(std::span<const WordId> history, WordId word) const {
    return score(history, word).log10_probability;
  }
  WordScore score(std::span<const WordId> history, WordId word) const;

  void save(const std::filesystem::path& path) const;
  /// Whether a language model's file has this layout.
  static bool is_in(const Container& container);

 private:
  std::optional<int> bits_;
};

}  // namespace pds
