#pragma once

#include <cstdint>
#include <span>

#include "corpus/languages/tagger/treebank.hpp"
#include "corpus/preprocessor.hpp"

namespace pds {

/// Agreement with a treebank. For a plain accuracy `proposed` equals `expected`.
struct Agreement {
  std::uint64_t right = 0;
  std::uint64_t proposed = 0;
  std::uint64_t expected = 0;

  void count(bool is_right) {
    right += is_right ? 1 : 0;
    ++proposed;
    ++expected;
  }
  /// The harmonic mean of precision and recall. `expected` must not be 0.
  double f1() const {
    return 2.0 * static_cast<double>(right) / static_cast<double>(proposed + expected);
  }
};

/// Lemmas are compared in lower case. That of a verb is right with or without its particle.
struct TreebankScores {
  // On the treebank's own words.
  Agreement tags;
  Agreement lemmas;  ///< Of its nouns and verbs, from the tagger's tags.
  // On its text, a paragraph at a time, as in the CoNLL 2018 shared task (Zeman et al. 2018).
  Agreement written_tokens;  ///< The task's "Tokens": both ends are right.
  Agreement tokens;          ///< Its "Words": those of a contraction are matched by their forms.
  Agreement sentences;
  Agreement tagged_tokens;
  Agreement lemmatized_tokens;
  Agreement particles;  ///< Each with its verb. Only for a language that joins them.
};

/// The treebank's text is the corpus whose forms choose among lemmas.
TreebankScores score_on_treebank(const Preprocessor& preprocessor,
                                 std::span<const TreebankSentence> sentences);
/// The scores on the text, of what another program made of it.
TreebankScores score_answers(std::span<const TreebankSentence> answers,
                             std::span<const TreebankSentence> sentences, const Language& language);

}  // namespace pds
