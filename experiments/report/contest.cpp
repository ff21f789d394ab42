#include "experiments/report/contest.hpp"

#include <algorithm>

namespace pds::report {
namespace {

bool same_contest(const MeasureInfo& a, const MeasureInfo& b) {
  const bool rankers = a.kind == MeasureKind::kSubstitution && b.kind == a.kind;
  return rankers ? a.id.task == b.id.task : a.id == b.id;
}

void test_against_reference(Contest& contest) {
  const Entrant& reference = contest.entrants[contest.reference];
  std::vector<double> p_values;
  for (Entrant& entrant : contest.entrants) {
    if (&entrant == &reference) continue;
    entrant.difference =
        difference(entrant.trial->runs(entrant.id), reference.trial->runs(reference.id));
    if (entrant.difference) p_values.push_back(entrant.difference->p);
  }
  const std::vector<double> corrected = holm_adjusted(p_values);
  auto next = corrected.begin();
  for (Entrant& entrant : contest.entrants) {
    if (entrant.difference) entrant.corrected_p = *next++;
  }
}

Contest hold_contest(const Study& study, const MeasureInfo& measure) {
  Contest contest{measure};
  std::optional<double> highest;
  for (const Method& method : study.methods()) {
    const std::size_t first = contest.entrants.size();
    for (const MeasureInfo& candidate : study.measures()) {
      const Runs runs = method.best().runs(candidate.id);
      if (runs.empty() || !same_contest(candidate, measure)) continue;
      contest.entrants.push_back({&method.best(), candidate.id, mean_value(runs), interval(runs)});
      highest = std::max(highest, contest.entrants.back().value);
      const std::size_t place = contest.entrants.size() - 1;
      if (&method == &study.reference() &&
          (place == first || candidate.id.metric.ends_with(kInContextRanker))) {
        contest.reference = place;
      }
    }
  }
  for (Entrant& entrant : contest.entrants) entrant.leads = highest && entrant.value == highest;
  if (!contest.entrants.empty()) test_against_reference(contest);
  return contest;
}

}  // namespace

const Entrant* Contest::find(const Trial& trial) const {
  const auto found = std::ranges::find(entrants, &trial, &Entrant::trial);
  return found == entrants.end() ? nullptr : &*found;
}

std::vector<Contest> hold_contests(const Study& study) {
  std::vector<Contest> contests;
  for (const MeasureInfo& measure : study.measures()) {
    const auto has_it = [&](const Contest& held) { return same_contest(held.measure, measure); };
    if (std::ranges::any_of(contests, has_it)) continue;
    Contest contest = hold_contest(study, measure);
    if (!contest.entrants.empty()) contests.push_back(std::move(contest));
  }
  return contests;
}

}  // namespace pds::report
