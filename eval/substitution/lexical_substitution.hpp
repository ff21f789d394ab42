#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "corpus/pos.hpp"

// SemEval-2007 task 10 (McCarthy and Navigli) as candidate ranking, scored as by Melamud, Levy and
// Dagan (2015).
namespace pds {

struct WordInContext {
  /// The sentence's words as the data gives them: split, but neither tagged nor lemmatised.
  std::vector<std::string> tokens;
  /// Which of `tokens` is to be replaced.
  std::size_t index = 0;
  std::string lemma;
  Pos pos = Pos::kNone;
};

struct SubstitutionInstance {
  /// "bright.a 5"
  std::string id;
  WordInContext word;
  /// The one-word substitutes of all instances of this lemma.pos, in lower case, sorted.
  std::vector<std::string> candidates;
  /// How many annotators gave each candidate here. At least one is above 0.
  std::vector<int> votes;
};

struct SubstitutionFiles {
  /// Lines of lemma.pos, number, token index and sentence, separated by tabs.
  std::filesystem::path sentences;
  /// Lines such as "bright.a 5 :: intelligent 3;most able 1;".
  std::filesystem::path gold;
  /// More gold files to pool candidates from. Published figures pool the trial and test sets.
  std::vector<std::filesystem::path> pool;
  /// Of all the files. The published test set is not valid UTF-8.
  std::string encoding = "ISO-8859-1";
  /// Whether `gold` also has other sets' instances, as that of CoInCo does.
  bool shared_gold = false;
};

struct SubstitutionSet {
  std::vector<SubstitutionInstance> instances;
  /// Sentences left out because they have no gold substitute of one word (without space or hyphen).
  std::size_t left_out = 0;
};

SubstitutionSet read_substitution_set(const SubstitutionFiles& files);

/// Generalised average precision (Kishida 2005) of candidates with these votes, ranked by these
/// scores. Those without a score come last; ties keep their order.
double generalized_average_precision(std::span<const int> votes,
                                     std::span<const std::optional<double>> scores);

}  // namespace pds
