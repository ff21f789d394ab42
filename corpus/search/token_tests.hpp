#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "base/runtime.hpp"
#include "corpus/store/id_set.hpp"
#include "corpus/store/stored_corpus.hpp"

namespace pds {

/// Which of a corpus's distinct tokens pass a test. A pattern's conditions are thus decided once
/// for each of those, and not at each place in the text.
class TokenTests {
 public:
  enum class Attribute : std::uint8_t { kWord, kLemma, kPos };

  /// Both must outlive this.
  TokenTests(const StoredCorpus& corpus, const Runtime& runtime)
      : corpus_(corpus), lexicon_(corpus.tokens().lexicon()), runtime_(runtime) {}

  const Lexicon& lexicon() const { return lexicon_; }
  const Preprocessor& preprocessor() const { return corpus_.preprocessor(); }

  /// Those that pass `test(const Lexicon::Token&)`.
  template <class Test>
  IdSet where(const Test& test) const {
    const std::span<const Lexicon::Token> tokens = lexicon_.tokens();
    return IdSet::of(tokens.size(), 0, tokens.size(), runtime_.threads,
                     [&](std::size_t id, int /*worker*/) { return test(tokens[id]); });
  }
  IdSet tagged(Pos pos) const;
  /// A word as people type it: in any inflection and letter case, and under any tag.
  IdSet any_form_of(std::string_view word) const;
  /// The written forms, in any letter case, that fit a word with "*" for any characters.
  IdSet fitting(std::string_view wildcard) const;
  /// Those whose whole attribute matches a regular expression. A wrong one is a UsageError.
  IdSet matching(Attribute attribute, std::string_view expression, bool ignores_case) const;

 private:
  IdSet texts_matching(std::string_view expression, bool ignores_case) const;
  IdSet of_lemmas(const IdSet& lemmas) const;
  template <class Test>
  IdSet lemmas_where(const Test& test) const;
  IdSet lemmas_of_word(std::string_view word) const;

  const StoredCorpus& corpus_;
  const Lexicon& lexicon_;
  const Runtime& runtime_;
};

}  // namespace pds
