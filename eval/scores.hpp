#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "eval/pairs/pair_ranks.hpp"
#include "eval/statistics.hpp"
#include "eval/wordnet/precision.hpp"

// What the tasks find for one method, as a cell stores it.
namespace pds {

/// As results.tsv spells it: VERB, neighbors, P@5.
struct MeasureId {
  std::string pos;
  std::string task;
  std::string metric;
  bool operator==(const MeasureId&) const = default;
};

/// The section of the report that shows a measure.
enum class MeasureKind { kPlain, kPrecision, kCorrelation, kSubstitution };

/// One score of one cell, with the items that it is made of: the mean of `values`, or, if there are
/// none, Spearman's correlation of `gold` and `ranks`.
struct Measure {
  MeasureId id;
  /// Identifies the items. Only measures that share it can be paired.
  std::uint64_t items = 0;
  /// A finite value for each item.
  std::vector<double> values;
  Ranks gold;
  Ranks ranks;
  /// Of a figure that is no mean, such as an area under a curve: the number of items behind it.
  /// `values` then holds the figure alone, and it gets no interval and no test.
  std::size_t count = 0;
  bool lower_is_better = false;
  MeasureKind kind = MeasureKind::kPlain;

  bool is_correlation() const { return values.empty(); }
  /// None for a correlation that is undefined.
  std::optional<double> value() const;
  /// How many items count.
  std::size_t size() const;
  bool operator==(const Measure&) const = default;
};

struct WordResult {
  std::string word;
  std::uint64_t frequency = 0;
  /// Of its nearest neighbours, best first; empty if the method does not know the word.
  std::vector<Relation> ranked;
  bool operator==(const WordResult&) const = default;
};

struct ExampleWord {
  std::string word;
  std::vector<JudgedNeighbor> neighbors;
  bool operator==(const ExampleWord&) const = default;
};

/// The WordNet evaluation of one part of speech.
struct WordNetResult {
  std::string pos;
  /// "test" or "dev".
  std::string split = "test";
  /// The number of words that each sampled word was ranked against, itself included.
  std::uint64_t targets = 0;
  /// The n of each P@n.
  std::vector<int> at;
  std::vector<WordResult> words;
  std::vector<ExampleWord> examples;
  bool operator==(const WordNetResult&) const = default;
};

/// One word-pair evaluation of one part of speech. Ranks stand for the scores, so that results
/// can be published without the pairs.
struct PairsResult {
  std::string task;
  int top = kDefaultTop;
  PairRanks ranks;
  bool operator==(const PairsResult&) const = default;
};

/// The ranker that orders substitutes as `pds substitute` does.
inline constexpr std::string_view kInContextRanker = "in-context";

/// One ranker's result in one lexical substitution evaluation.
struct SubstitutionResult {
  std::string task;
  /// Which of the method's ways to rank: "in-context".
  std::string ranker;
  /// Identifies the instances and their candidates. Only results that share it can be paired.
  std::uint64_t instances = 0;
  /// Sentences without a gold substitute of one word.
  std::uint64_t left_out = 0;
  /// Of each instance, in the order of the file, to four decimals.
  std::vector<double> gaps;
  bool operator==(const SubstitutionResult&) const = default;
};

struct SkippedEvaluation {
  std::string task;
  /// What is missing, and how to get it.
  std::string remedy;
  bool operator==(const SkippedEvaluation&) const = default;
};

struct Scores {
  // These three keep more than their measures, for sections of their own in the report.
  std::vector<WordNetResult> wordnet;
  std::vector<PairsResult> pairs;
  std::vector<SubstitutionResult> substitution;
  std::vector<SkippedEvaluation> not_run;
  /// Of every other task. They are stored, tested and reported as they are.
  std::vector<Measure> measures;
  bool operator==(const Scores&) const = default;
};

/// All of `scores` in one shape, whatever the task.
std::vector<Measure> measures_of(const Scores& scores);

/// The same measure from each seed of one method and window; all share their `items`.
using Runs = std::vector<const Measure*>;

/// The mean over the seeds, if it is defined for all.
std::optional<double> mean_value(const Runs& runs);
/// `mean_value`, negated where lower is better.
std::optional<double> merit(const Runs& runs);
/// The standard deviation over the seeds.
std::optional<double> spread(const Runs& runs);
/// The bootstrap interval of `mean_value`, from resampling the items.
std::optional<Interval> interval(const Runs& runs);
/// `runs` less `other`: a paired t-test for means, a bootstrap test for correlations. None if they
/// are not of the same items.
std::optional<Difference> difference(const Runs& runs, const Runs& other);

}  // namespace pds
