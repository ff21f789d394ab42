#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "corpus/terms/terms.hpp"

// Which words and phrases are a corpus's own terminology.
namespace pds {

/// How often lemmas occur in some text, whatever their tags.
class LemmaCounts {
 public:
  /// Of its words before `end`.
  LemmaCounts(const Vocabulary& vocabulary, WordId end);
  /// Of general English; see scripts/count-words.
  static const LemmaCounts& english();
  /// Of no text, so that all words are equally rare.
  LemmaCounts() = default;

  /// The share of all tokens, with `unseen` more occurrences of this lemma.
  double share(std::string_view lemma, double unseen = 0) const;
  double tokens() const { return tokens_; }

 private:
  std::unordered_map<std::string, double> counts_;
  double tokens_ = 0;
};

struct RankedTerm {
  WordId id;
  double score;
};

/// The words and phrases that count as terms, best first:
///
///     score = log(occurrences) + mean over its words of log(share here / share in `general`) +
///     shape
///
/// An occurrence inside a longer noun phrase counts for little. `shape` favours short noun phrases.
/// If `general` is of no text, frequency and shape alone decide.
std::vector<RankedTerm> rank_terms(const Vocabulary& vocabulary, const TermTable& table,
                                   const LemmaCounts& general);

}  // namespace pds
