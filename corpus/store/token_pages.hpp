#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "base/runtime.hpp"
#include "base/store/container.hpp"
#include "corpus/corpus.hpp"
#include "corpus/store/id_set.hpp"
#include "corpus/store/lexicon.hpp"

namespace pds {

/// A corpus's tokens in a form that is read without being loaded: in pages that are each checked
/// when they are first used, with an index of sentences and of lemmas. Cheap to copy.
///
/// A token has a code of 16 bits. That is its id or, for the few in a hundred that are rarer, its
/// place in the page's list of such ids. The index of a lemma lists the pages that have it, and a
/// search then scans those. That takes a fifth of the room of a list of positions, since a page
/// holds its common words many times.
class TokenPages {
 public:
  static constexpr Position kPageTokens = 2048;
  /// The ids below this are their own codes.
  static constexpr TokenId kCommonTokens = (1 << 16) - kPageTokens;

  TokenPages() = default;
  TokenPages(Lexicon lexicon, std::span<const TokenId> tokens, const Runtime& runtime);
  /// Of a corpus that keeps no text, whose words are written as their lemmas.
  TokenPages(const Corpus& corpus, const Runtime& runtime);
  /// Maps the sections "lexicon.*", "tokens.*" and "occurrences.*".
  explicit TokenPages(const Container& file);
  void write(ContainerWriter& writer) const;

  const Lexicon& lexicon() const { return lexicon_; }
  std::uint64_t size() const { return codes_.size(); }
  std::size_t pages() const { return (size() + kPageTokens - 1) / kPageTokens; }
  /// Every word is below this.
  std::uint64_t words() const { return words_; }

  TokenId token(Position at) const {
    if (at >= size() || !checked_[at / kPageTokens]) check_page(at / kPageTokens, at);
    return decode(at);
  }
  /// The word of the vocabulary at a position.
  WordId operator[](Position at) const { return lexicon_.lemma_of(token(at)).word; }
  /// The tokens of the positions [begin, end).
  void read(Position begin, Position end, TokenId* tokens) const;
  /// All the words.
  BigVector<WordId> unpack(const Runtime& runtime) const;

  /// The number of the sentence that a position is in, from 0.
  std::uint64_t sentence_of(Position at) const;
  /// Where the sentence with this number starts; `size()` past the last.
  Position start_of_sentence(std::uint64_t number) const { return seek_sentence(number, 0, 0); }
  /// The same, given the number and the start of another. It is quick if that is a little earlier.
  Position seek_sentence(std::uint64_t number, std::uint64_t known, Position known_start) const;

  /// The pages that may hold one of the tokens.
  IdSet pages_with(const IdSet& tokens) const;
  /// Finds the places of a set of tokens. For any number of threads.
  class Finder {
   public:
    /// Both must outlive this.
    Finder(const TokenPages& pages, const IdSet& tokens);
    /// Appends those among the positions [begin, end), which lie in one page.
    void find(Position begin, Position end, std::vector<Position>& found) const;

   private:
    const TokenPages& pages_;
    const IdSet& tokens_;
    std::vector<std::uint8_t> is_wanted_;  ///< By code; 0 for those of rare tokens.
    std::vector<std::uint16_t> wanted_codes_;
  };
  /// Calls `visit` with each position of any of the words, in rising order, while it returns true.
  /// If `may_hold` is given, a page is passed over unless it is true of the page's sentences.
  void find(
      std::span<const WordId> wanted, const std::function<bool(Position)>& visit,
      const std::function<bool(std::uint64_t first, std::uint64_t last)>& may_hold = {}) const;

 private:
  TokenId decode(Position at) const {
    const TokenId code = codes_[at];
    return code < kCommonTokens ? code
                                : rare_[rare_starts_[at / kPageTokens] + code - kCommonTokens];
  }
  std::span<const std::uint16_t> codes_of(std::size_t page) const;
  std::span<const TokenId> rare_of(std::size_t page) const;
  std::uint32_t checksum_of(std::size_t page) const;
  void check_page(std::size_t page, Position wanted) const;
  void require(bool intact) const;
  void set_up();

  Lexicon lexicon_;
  std::span<const std::uint16_t> codes_;
  std::span<const TokenId> rare_;
  std::span<const std::uint32_t> rare_starts_;  ///< By page, and then the end.
  std::span<const std::uint32_t> page_checksums_;
  std::span<const std::uint32_t> sentences_before_;  ///< By page.
  /// For each lemma, the steps from one of its pages to the next, seven bits a byte.
  std::span<const char> lists_;
  std::span<const std::uint64_t> list_starts_;
  std::span<const std::uint32_t> list_checksums_;
  std::uint64_t words_ = 0;
  std::shared_ptr<std::atomic<bool>[]> checked_;
  std::shared_ptr<const void> built_;
  std::optional<Container> file_;
};

}  // namespace pds
