#include <fmt/core.h>

#include <algorithm>

#include "experiments/report/sections.hpp"
#include "experiments/report/wording.hpp"

namespace pds::report {
namespace {

const Contest* find_contest(std::span<const Contest> contests, const MeasureId& id) {
  const auto found =
      std::ranges::find(contests, id, [](const Contest& contest) { return contest.measure.id; });
  return found == contests.end() ? nullptr : &*found;
}

Column headline_column(const MeasureInfo& measure) {
  const MeasureId& id = measure.id;
  if (measure.kind != MeasureKind::kPrecision) return {id.task, "Spearman"};
  return {task_word(id.task), fmt::format("{}s, {}", capitalized(pos_word(id.pos)), id.metric)};
}

/// Those with a score, from the highest down.
std::vector<const Entrant*> by_score(const Contest& contest) {
  std::vector<const Entrant*> ranked;
  for (const Entrant& entrant : contest.entrants) {
    if (entrant.value) ranked.push_back(&entrant);
  }
  std::ranges::stable_sort(ranked, std::greater(), &Entrant::value);
  return ranked;
}

/// Who leads, and how the reference stands to the best of the others.
std::string finding(const Contest& contest, const std::vector<const Entrant*>& ranked) {
  const Entrant* reference = &contest.entrants[contest.reference];
  const Entrant* rival = ranked[ranked[0] == reference ? 1 : 0];
  std::string text = fmt::format("On {}, {} scores highest, with {}.", measure_label(ranked[0]->id),
                                 ranked[0]->trial->method, score_text(ranked[0]->value));
  if (!rival->difference) return text;
  const Entrant* other = ranked[0] == reference ? rival : reference;
  if (other->value == ranked[0]->value) {
    return fmt::format("{} So does {}.", text, other->trial->method);
  }
  return fmt::format("{} Its lead over {} ({}) is {}significant, at {}.", text,
                     other->trial->method, score_text(other->value),
                     rival->significant() ? "" : "not ", p_text(rival->corrected_p));
}

Figure ranking_figure(const Contest& contest, const std::vector<const Entrant*>& ranked) {
  std::vector<Estimate> estimates;
  for (const Entrant* entrant : ranked) {
    estimates.push_back({entrant->trial->label(), *entrant->value, entrant->interval,
                         entrant == &contest.entrants[contest.reference]});
  }
  return {"ranking",
          "Scores with their 95% bootstrap intervals. The tests are paired, so two methods can "
          "differ significantly though their intervals overlap.",
          {interval_chart(capitalized(measure_label(contest.measure.id)), estimates)}};
}

Table headline_table(const Study& study, std::span<const Contest> contests) {
  std::string caption = fmt::format(
      "Each method at its best window, chosen by {}. Bold: the highest score. ▲ ▼: above or below "
      "{} at p < 0.05, Holm-corrected within the column.",
      measure_label(study.criterion()), study.reference().best().label());
  if (std::ranges::any_of(study.methods(),
                          [](const Method& method) { return method.best().cells.size() > 1; })) {
    caption += " ±: the standard deviation over seeds.";
  }
  Table table = method_table("summary", caption);
  const std::vector<MeasureInfo> headline = study.headline_measures();
  for (const MeasureInfo& measure : headline) table.columns.push_back(headline_column(measure));
  add_method_rows(table, study, [&](const Trial& trial, std::vector<Entry>& entries) {
    for (const MeasureInfo& measure : headline) {
      const Contest* contest = find_contest(contests, measure.id);
      entries.push_back(judged_entry(contest == nullptr ? nullptr : contest->find(trial)));
    }
  });
  return table;
}

Table every_window_table(const Study& study) {
  Table table = method_table("windows", "Each method at every window.");
  table.fold = "The same scores at every window";
  const std::vector<MeasureInfo> headline = study.headline_measures();
  for (const MeasureInfo& measure : headline) table.columns.push_back(headline_column(measure));
  for (const Method& method : study.methods()) {
    if (!method.has_curve) continue;
    for (const Trial& trial : method.trials) {
      Row row = start_row(trial);
      row.starts_group = &trial == method.trials.data() && !table.rows.empty();
      for (const auto& measure : headline)
        row.entries.push_back(score_entry(trial.runs(measure.id)));
      table.rows.push_back(std::move(row));
    }
  }
  return table;
}

}  // namespace

Section summary_section(const Study& study, std::span<const Contest> contests) {
  Section section{"Summary"};
  if (study.headline_measures().empty()) return section;
  const Contest* main = find_contest(contests, study.criterion());
  const auto ranked = main == nullptr ? std::vector<const Entrant*>() : by_score(*main);
  if (ranked.size() > 1) {
    section.blocks.emplace_back(Paragraph{finding(*main, ranked), Paragraph::Kind::kLead});
  }
  section.blocks.emplace_back(headline_table(study, contests));
  if (!wordnet_parts(study).empty()) {
    section.blocks.emplace_back(Paragraph{
        "P@n is the share of a word's n nearest words that WordNet relates to it, averaged over a "
        "sample of words. Synonyms share a synset with the word; neighbours also include its "
        "direct "
        "hypernyms, direct hyponyms and co-hyponyms. W-k is a context window of k words on each "
        "side. As in the paper, best windows are chosen on the same sample, which slightly favours "
        "methods that were run at several."});
  }
  if (ranked.size() > 1) section.blocks.emplace_back(ranking_figure(*main, ranked));
  if (Table table = every_window_table(study); !table.rows.empty()) {
    section.blocks.emplace_back(std::move(table));
  }
  return section;
}

}  // namespace pds::report
