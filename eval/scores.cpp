#include "eval/scores.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/fingerprint.hpp"
#include "eval/correlation.hpp"

namespace pds {
namespace {

void add_precision(const WordNetResult& result, std::vector<Measure>& measures) {
  std::uint64_t items = 0;
  for (const WordResult& word : result.words) items = fingerprint(word.word, items);
  for (const Relation least : {Relation::kSynonym, Relation::kNeighbor}) {
    const std::string task = least == Relation::kSynonym ? "synonyms" : "neighbors";
    for (const int n : result.at) {
      Measure measure{.id = {result.pos, task, fmt::format("P@{}", n)},
                      .items = items,
                      .kind = MeasureKind::kPrecision};
      for (const WordResult& word : result.words) {
        measure.values.push_back(precision_at(word.ranked, least, n));
      }
      measures.push_back(std::move(measure));
    }
  }
}

void add_correlations(const PairsResult& result, std::vector<Measure>& measures) {
  Measure measure{.id = {result.ranks.pos, result.task, "spearman"},
                  .items = fingerprint(std::as_bytes(std::span(result.ranks.gold))),
                  .gold = result.ranks.gold,
                  .ranks = result.ranks.all,
                  .kind = MeasureKind::kCorrelation};
  measures.push_back(measure);
  measure.id.metric = fmt::format("spearman@{}", result.top);
  measure.ranks = result.ranks.top;
  measures.push_back(std::move(measure));
}

/// Empty if one is undefined.
std::vector<double> seed_values(const Runs& runs) {
  std::vector<double> values;
  for (const Measure* run : runs) {
    const auto value = run->value();
    if (!value) return {};
    values.push_back(*value);
  }
  return values;
}

/// Each item's mean over the seeds.
std::vector<double> item_means(const Runs& runs) {
  std::vector<double> means(runs.front()->values.size());
  for (std::size_t item = 0; item < means.size(); ++item) {
    for (const Measure* run : runs) means[item] += run->values[item];
    means[item] /= static_cast<double>(runs.size());
  }
  return means;
}

std::vector<Ranks> seed_ranks(const Runs& runs) {
  std::vector<Ranks> ranks;
  for (const Measure* run : runs) ranks.push_back(run->ranks);
  return ranks;
}

}  // namespace

std::optional<double> Measure::value() const {
  return is_correlation() ? spearman(gold, ranks) : mean(values);
}

std::size_t Measure::size() const {
  return is_correlation() ? count_ranked(ranks) : std::max(count, values.size());
}

std::vector<Measure> measures_of(const Scores& scores) {
  std::vector<Measure> measures;
  for (const WordNetResult& result : scores.wordnet) add_precision(result, measures);
  for (const PairsResult& result : scores.pairs) add_correlations(result, measures);
  for (const SubstitutionResult& result : scores.substitution) {
    measures.push_back({.id = {"ALL", result.task, "GAP:" + result.ranker},
                        .items = fingerprint(std::to_string(result.gaps.size()), result.instances),
                        .values = result.gaps,
                        .kind = MeasureKind::kSubstitution});
  }
  for (Measure measure : scores.measures) {
    // Lists of different lengths are never paired, whatever a cell says of its items.
    measure.items = fingerprint(fmt::format("{} {}", measure.values.size(), measure.gold.size()),
                                measure.items);
    measures.push_back(std::move(measure));
  }
  return measures;
}

std::optional<double> mean_value(const Runs& runs) {
  const std::vector<double> values = seed_values(runs);
  return values.empty() ? std::nullopt : std::optional(mean(values));
}

std::optional<double> merit(const Runs& runs) {
  const auto value = mean_value(runs);
  return value && runs.front()->lower_is_better ? -*value : value;
}

std::optional<double> spread(const Runs& runs) {
  return standard_deviation(seed_values(runs));
}

std::optional<Interval> interval(const Runs& runs) {
  if (!mean_value(runs)) return std::nullopt;
  if (!runs.front()->is_correlation()) return mean_interval(item_means(runs));
  return spearman_interval(runs.front()->gold, seed_ranks(runs));
}

std::optional<Difference> difference(const Runs& runs, const Runs& other) {
  if (runs.empty() || other.empty() || runs.front()->items != other.front()->items) {
    return std::nullopt;
  }
  if (!runs.front()->is_correlation()) {
    return paired_t_test(item_means(runs), item_means(other));
  }
  return spearman_difference(runs.front()->gold, seed_ranks(runs), seed_ranks(other));
}

}  // namespace pds
