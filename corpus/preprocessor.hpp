#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "corpus/settings.hpp"
#include "corpus/vocabulary.hpp"

namespace pds {

class Language;
class SpellingTable;
class Tagger;
struct BrokenWord;

/// What a corpus was made of.
struct PassageKinds {
  bool raw = false;
  bool tokens = false;
  bool annotated = false;

  void operator|=(const PassageKinds& other) {
    *this = {raw || other.raw, tokens || other.tokens, annotated || other.annotated};
  }
};

/// A word of a query, at the bytes [begin, end) of it.
struct QueryToken {
  std::size_t begin;
  std::size_t end;
  std::string token;  ///< "acquire/VERB"; `split_token` gives the lemma and the tag.
};

/// Treats a query as the text of a corpus was treated. Cheap to copy, and safe to share between
/// threads. The tagger is loaded only by `analyze`.
class Preprocessor {
 public:
  /// With default settings: English raw text and the built-in tagger.
  explicit Preprocessor(const CorpusSettings& settings = {});

  /// Views of `text`, split as the corpus was; at spaces, if that came split.
  std::vector<std::string_view> words(std::string_view text) const;
  /// Whether the corpus has it as one token, and not as three.
  bool keeps_whole(const BrokenWord& word) const;
  /// The tokens of one sentence.
  std::vector<QueryToken> analyze(std::string_view sentence) const;
  /// Every token that a word typed on its own ("Acquired", "acquire", "acquired/verb") may stand
  /// for, each once, the word's own spelling first. Most are in no vocabulary: look each up.
  std::vector<std::string> readings(std::string_view word) const;

  /// The user's, which `words`, `analyze` and `readings` apply.
  const SpellingTable& spellings() const;
  /// The word as that table has it read.
  std::string respell(std::string_view word) const;

  /// Once the corpus is read. `forms` counts pairs "form\ttoken": those seen in input that was
  /// split already, and the choices that were made for raw text.
  void learn(const PassageKinds& kinds, const Vocabulary& forms);
  const Language& language() const;
  /// False without tagging, and for a language that we have no tagger for.
  bool tags_raw_text() const;
  /// The tagger of raw text.
  const Tagger& tagger() const;
  /// The language whose lemmas fit that tagger. Not `language()` for a tagger that came without
  /// one.
  const Language& lemma_rules() const;

  /// As the sections "preprocessor.*", a user's own tagger included.
  void write(ContainerWriter& writer) const;
  static Preprocessor read(const Container& container);

 private:
  struct State;
  std::shared_ptr<State> state_;
};

/// The form under which a corpus records that it gave this spelling with this tag another token.
/// The tag sets it apart from words' forms, which are in lower case.
std::string retagging_key(std::string_view spelling, Pos tagged);

/// The token's id, else that of its tag's rare-word class, else kUnknownWord.
WordId encode_token(const Vocabulary& vocabulary, std::string_view token);

}  // namespace pds
