#include "report/comparison.hpp"

#include <algorithm>
#include <map>

namespace pds::report {
namespace {

bool same_comparison(const MeasureInfo& a, const MeasureInfo& b) {
  const bool rankers = a.kind == MeasureKind::kSubstitution && b.kind == a.kind;
  return rankers ? a.id.task == b.id.task : a.id == b.id;
}

void test_against_reference(Comparison& comparison) {
  const SystemScore& reference = comparison.scores[comparison.reference];
  std::vector<double> p_values;
  for (SystemScore& score : comparison.scores) {
    if (&score == &reference) continue;
    score.difference = difference(score.runs(), reference.runs());
    if (score.difference) p_values.push_back(score.difference->p);
  }
  const std::vector<double> corrected = holm_adjusted(p_values);
  auto next = corrected.begin();
  for (SystemScore& score : comparison.scores) {
    if (score.difference) score.corrected_p = *next++;
  }
}

Comparison compare_on(const Study& study, const MeasureInfo& measure) {
  Comparison comparison{measure};
  // Of the methods that had only the corpus, and of the others.
  std::map<bool, std::optional<double>> highest;
  for (const Method& method : study.methods()) {
    const std::size_t first = comparison.scores.size();
    for (const MeasureInfo& candidate : study.measures()) {
      const Runs runs = method.best().runs(candidate.id);
      if (runs.empty() || !same_comparison(candidate, measure)) continue;
      comparison.scores.push_back({&method.best(), candidate.id, mean_value(runs), interval(runs)});
      auto& of_group = highest[method.best().saw_other_text()];
      of_group = std::max(of_group, merit(runs));
      const std::size_t place = comparison.scores.size() - 1;
      if (&method == &study.reference() &&
          (place == first || candidate.id.metric.ends_with(kInContextRanker))) {
        comparison.reference = place;
      }
    }
  }
  for (SystemScore& score : comparison.scores) {
    const auto of_group = highest[score.config->saw_other_text()];
    score.leads = of_group && merit(score.runs()) == of_group;
  }
  if (!comparison.scores.empty()) test_against_reference(comparison);
  return comparison;
}

}  // namespace

const SystemScore* Comparison::find(const Configuration& config) const {
  const auto found = std::ranges::find(scores, &config, &SystemScore::config);
  return found == scores.end() ? nullptr : &*found;
}

std::vector<Comparison> compare_methods(const Study& study) {
  std::vector<Comparison> comparisons;
  for (const MeasureInfo& measure : study.measures()) {
    const auto has_it = [&](const Comparison& made) {
      return same_comparison(made.measure, measure);
    };
    if (std::ranges::any_of(comparisons, has_it)) continue;
    Comparison comparison = compare_on(study, measure);
    if (!comparison.scores.empty()) comparisons.push_back(std::move(comparison));
  }
  return comparisons;
}

}  // namespace pds::report
