#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "corpus/languages/cues/statement_cues.hpp"
#include "corpus/store/stored_corpus.hpp"

namespace pds {

inline Position end_of(Span span) {
  return span.start + span.length;
}
inline Span span_between(Position begin, Position end) {
  return {begin, end - begin};
}

/// The words and noun phrases of a stored corpus, by their positions. No phrase crosses the
/// boundary of a sentence. The corpus must outlive this.
class PhraseReader {
 public:
  explicit PhraseReader(const StoredCorpus& corpus, int threads = 1);

  /// Whether this text can link two words.
  static bool is_hyphen(std::string_view text);

  const StoredCorpus& corpus() const { return corpus_; }
  const FunctionWords& function_words() const { return words_; }
  const StatementCues& cues() const { return cues_; }

  const Lexicon::Token& token(Position at) const { return lexicon_.tokens()[text_.token(at)]; }
  std::string_view form(Position at) const { return lexicon_.text(token(at).form); }
  std::string_view folded(Position at) const { return lexicon_.text(token(at).folded); }
  std::string_view lemma(Position at) const { return lexicon_.lemma_text(token(at).lemma); }
  Pos pos(Position at) const { return lexicon_.lemmas()[token(at).lemma].pos; }
  bool is_boundary(Position at) const;
  /// Whether a space stands before it.
  bool is_spaced(Position at) const;
  /// Whether it is a hyphen inside a word.
  bool is_link(Position at) const;
  /// A mark that ends a clause, or the end of the sentence.
  bool is_stop(Position at) const;
  bool is_quote(Position at) const;
  bool is_participle(Position at) const;
  /// Whether it can stand inside a noun phrase.
  bool is_inner(Position at) const;
  /// Without its two boundaries.
  Span sentence(Position at) const;

  /// The noun phrase that starts at `at`, past articles and quotes, or that ends before `end`, past
  /// quotes and an aside in brackets. It has no determiner. A language whose adjectives follow
  /// their nouns builds its terms with genitives, and those belong to it.
  std::optional<Span> after(Position at) const;
  std::optional<Span> before(Position end) const;
  /// The phrase with the genitive that follows it, or as it is.
  Span with_genitive(Span phrase) const;
  /// Where the phrase starts with its article or quote.
  Position opening(Span phrase) const;
  /// Where it ends with its quote and its aside in brackets.
  Position closing(Span phrase) const;
  /// Whether it is a whole noun phrase, as "gene" is not in "gene targeting".
  bool is_whole(Span phrase) const;
  /// Whether it is one word that general language has often, and so in many senses.
  bool is_everyday(Span phrase) const;
  Position head(Span phrase) const;
  /// The phrase, and then each shorter one with the same head.
  std::vector<Span> cores(Span phrase) const;

  /// The same for all inflections, with or without hyphens, in any letter case.
  std::string key(Span phrase) const;
  std::string written(Span phrase) const;
  /// Gives each occurrence of each phrase, in any such form, in the order of the corpus.
  void find(std::span<const Span> phrases,
            const std::function<void(std::size_t phrase, Span found)>& visit) const;

  /// Calls `read` in parallel with stretches of whole sentences and their first position, and what
  /// it returns in the order of the corpus.
  void scan(
      const std::function<std::function<void()>(std::span<const TokenId>, Position)>& read) const;

 private:
  bool is_article(Position at) const;
  bool may_end(Position at) const;
  std::optional<Span> simple_after(Position at) const;
  std::optional<Span> simple_before(Position end) const;

  const StoredCorpus& corpus_;
  const TokenPages& text_;
  const Lexicon& lexicon_;
  const FunctionWords& words_;
  const StatementCues& cues_;
  int threads_;
};

}  // namespace pds
