#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "base/packed_bits.hpp"
#include "base/runtime.hpp"
#include "base/store/container.hpp"
#include "corpus/corpus.hpp"

namespace pds {

/// A corpus's tokens in a form that is read without being loaded: bit-packed, in pages that are
/// each checked when they are first used, with an index of sentences and of words.
///
/// The index of a word lists the pages that have it, and a search then scans those. That takes a
/// fifth of the room of a list of positions, since a page holds its common words many times.
class TokenPages {
 public:
  static constexpr Position kPageTokens = 2048;

  TokenPages(const Corpus& corpus, const Runtime& runtime);
  /// Maps the sections "tokens.*" and "occurrences.*".
  explicit TokenPages(const Container& file);
  void write(ContainerWriter& writer) const;

  std::uint64_t size() const { return shape_.tokens; }
  /// The size of the vocabulary. Every token is below it.
  std::uint64_t words() const { return shape_.words; }
  WordId operator[](Position at) const {
    if (at >= size() || !checked_[at / kPageTokens]) check_page(at / kPageTokens, at);
    const WordId word = tokens_[at];
    if (word >= words()) require(false);
    return word;
  }
  /// The number of the sentence that a position is in, from 0.
  std::uint64_t sentence_of(Position at) const;
  /// Where the sentence with this number starts; `size()` past the last.
  Position start_of_sentence(std::uint64_t number) const;
  /// Calls `visit` with each position of any of `wanted`, in rising order, while it returns true.
  /// If `may_hold` is given, a page is passed over unless it is true of the page's sentences.
  void find(
      std::span<const WordId> wanted, const std::function<bool(Position)>& visit,
      const std::function<bool(std::uint64_t first, std::uint64_t last)>& may_hold = {}) const;
  /// All the tokens. Their ids are not checked.
  BigVector<WordId> unpack(const Runtime& runtime) const;

 private:
  struct Shape {
    std::uint64_t tokens;
    std::uint64_t words;
  };

  std::size_t pages() const { return (size() + kPageTokens - 1) / kPageTokens; }
  std::uint32_t bits() const { return std::bit_width(words() - 1); }
  /// Of `packed_`, in each page.
  std::size_t page_length() const { return kPageTokens / 64 * bits(); }
  std::span<const std::byte> page_bytes(std::size_t page) const;
  std::span<const std::byte> list_bytes(WordId word) const;
  void check_page(std::size_t page, Position wanted) const;
  void require(bool intact) const;

  Shape shape_;
  std::span<const std::uint64_t> packed_;
  std::span<const std::uint32_t> page_checksums_;
  std::span<const std::uint32_t> sentences_before_;  ///< By page.
  /// For each word, the steps from one of its pages to the next, seven bits a byte.
  std::span<const char> lists_;
  std::span<const std::uint64_t> list_starts_;
  std::span<const std::uint32_t> list_checksums_;
  PackedField tokens_;
  std::shared_ptr<std::atomic<bool>[]> checked_;
  std::shared_ptr<const void> built_;
  std::optional<Container> file_;
};

}  // namespace pds
