#pragma once

#include <cstdint>
#include <numeric>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "corpus/pos.hpp"

namespace pds {

class Container;
class ContainerWriter;

using WordId = std::uint32_t;

inline constexpr WordId kUnknownWord = 0;    ///< <unk>
inline constexpr WordId kSentenceStart = 1;  ///< <s>
inline constexpr WordId kSentenceEnd = 2;    ///< </s>
inline constexpr WordId kFirstWord = 3;

/// The lemma of the classes that stand for words under `min_count`: "<rare>/NOUN".
inline constexpr std::string_view kRareLemma = "<rare>";
/// "<rare>/NOUN", or "<rare>" for words without a tag.
std::string rare_class(Pos pos);

/// Tokens ("acquire/VERB") and their corpus counts, by id. The three symbols always come first.
/// A corpus numbers its words by falling count, which the fast paths profit from but do not need.
class Vocabulary {
 public:
  Vocabulary();

  /// Adds `count` to the token, which gets the next id if it is new.
  WordId add(std::string_view token, std::uint64_t count = 0);

  std::size_t size() const { return tokens_.size(); }
  std::optional<WordId> find(std::string_view token) const;
  const std::string& token(WordId id) const { return tokens_[id]; }
  std::string_view lemma(WordId id) const { return split_token(tokens_[id]).lemma; }
  Pos pos(WordId id) const { return split_token(tokens_[id]).pos; }
  std::uint64_t count(WordId id) const { return counts_[id]; }
  /// Of all counts.
  std::uint64_t total() const { return std::reduce(counts_.begin(), counts_.end()); }
  /// False for the symbols and the rare-word classes.
  bool is_word(WordId id) const { return id >= kFirstWord && lemma(id) != kRareLemma; }

  /// The same tokens by falling count, then by spelling. `new_ids` gets the new id of each old one.
  Vocabulary sorted(std::vector<WordId>& new_ids) const;

  /// As the sections "`name`.*".
  void write(ContainerWriter& writer, const std::string& name = "vocabulary") const;
  static Vocabulary read(const Container& container, const std::string& name = "vocabulary");

 private:
  /// Where the token is in `slots_`, or the free place where it would go.
  std::size_t slot_of(std::string_view token) const;
  /// Makes `slots_` anew, with room for so many tokens.
  void rehash(std::size_t tokens);

  std::vector<std::string> tokens_;
  std::vector<std::uint64_t> counts_;
  std::vector<WordId> slots_;  ///< An open-addressing table of ids, at most half full.
};

}  // namespace pds
