#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "thesaurus/thesaurus.hpp"

// gensim's most_similar, for a thesaurus. Where gensim averages words' vectors, this averages their
// scores, which for vectors of one length gives the same order.
namespace pds::python {

using Ranking = std::vector<std::pair<std::string, double>>;
/// A word, or a list of words and of pairs of a word and its weight.
using Words = std::variant<std::string,
                           std::vector<std::variant<std::string, std::pair<std::string, double>>>>;

class WordSum {
 public:
  /// The words are read in the likeliest part of speech that all of them have.
  WordSum(const Thesaurus& thesaurus, const std::optional<Words>& positive,
          const std::optional<Words>& negative, std::string_view pos, int threads);

  /// The best of the positive words' stored neighbours, without the words themselves.
  Ranking nearest(std::size_t top) const;
  /// For each of Thesaurus::words; minus infinity for another part of speech.
  std::vector<double> all_scores() const { return scores_of(thesaurus_.words()); }

 private:
  std::vector<double> scores_of(const std::vector<Word>& words) const;

  const Thesaurus& thesaurus_;
  int threads_;
  std::vector<std::pair<Word, double>> terms_;
};

}  // namespace pds::python
