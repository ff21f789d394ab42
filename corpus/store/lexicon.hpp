#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/store/container.hpp"
#include "corpus/vocabulary.hpp"

namespace pds {

/// A written form with its lemma, its tag and the space before it. The commonest come first, after
/// the three symbols, which have the ids that they have as words.
using TokenId = std::uint32_t;
/// A lemma with its tag. Those of the corpus's vocabulary keep their ids there, and the rare ones
/// follow. So a LemmaId past the vocabulary is not the id of a thesaurus's term.
using LemmaId = std::uint32_t;
/// A string of the lexicon, by its place in the order of their bytes.
using TextId = std::uint32_t;

/// Every distinct token of a corpus, however rare. Cheap to copy, and safe to share between
/// threads.
class Lexicon {
 public:
  struct Token {
    LemmaId lemma;
    std::uint32_t count;
    TextId form;    ///< "Acquired"
    TextId folded;  ///< "acquired"
    /// What the token adds to its sentence is `gap` and then `shown`. That is the form, except for
    /// a word that was broken at a line end, and for the second word of such as German "zum".
    TextId gap;
    TextId shown;
  };
  struct Lemma {
    TextId text;
    std::uint32_t count;
    WordId word;  ///< In the vocabulary: itself, or its class of rare words.
    Pos pos;
    std::uint8_t unused[3] = {};
  };

  Lexicon() = default;
  /// `texts` are distinct and sorted.
  Lexicon(std::span<const std::string_view> texts, std::vector<Token> tokens,
          std::vector<Lemma> lemmas);

  std::span<const Token> tokens() const { return tokens_; }
  std::span<const Lemma> lemmas() const { return lemmas_; }
  std::size_t texts() const { return text_starts_.size() - 1; }
  std::string_view text(TextId id) const {
    return {text_bytes_.data() + text_starts_[id], text_starts_[id + 1] - text_starts_[id]};
  }

  std::string_view form(TokenId token) const { return text(tokens_[token].form); }
  const Lemma& lemma_of(TokenId token) const { return lemmas_[tokens_[token].lemma]; }
  /// "acquire", of "acquire/VERB".
  std::string_view lemma_text(LemmaId lemma) const { return text(lemmas_[lemma].text); }

  /// The first text that is not before `text`, or `texts()`.
  TextId lower_bound(std::string_view text) const;
  std::optional<TextId> find_text(std::string_view text) const;

  /// As the sections "lexicon.*".
  void write(ContainerWriter& writer) const;
  static Lexicon read(const Container& file);

 private:
  std::span<const char> text_bytes_;
  std::span<const std::uint32_t> text_starts_;
  std::span<const Token> tokens_;
  std::span<const Lemma> lemmas_;
  std::shared_ptr<const void> owner_;
};

}  // namespace pds
