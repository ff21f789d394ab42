#include <fmt/format.h>

#include <algorithm>

#include "report/sections.hpp"
#include "report/wording.hpp"

namespace pds::report {
namespace {

const Comparison* find_comparison(std::span<const Comparison> comparisons, const MeasureId& id) {
  const auto found = std::ranges::find(
      comparisons, id, [](const Comparison& comparison) { return comparison.measure.id; });
  return found == comparisons.end() ? nullptr : &*found;
}

Column headline_column(const Study& study, const MeasureInfo& measure) {
  const MeasureId& id = measure.id;
  Column column{id.task, measure.kind == MeasureKind::kCorrelation ? "Spearman" : id.metric};
  if (measure.kind == MeasureKind::kPrecision)
    column = {task_word(id.task), fmt::format("{}s, {}", capitalized(pos_word(id.pos)), id.metric)};
  column.label += fmt::format(" (n = {})", items_text(study, id));
  return column;
}

/// Those with a score, the best first.
std::vector<const SystemScore*> by_score(const Comparison& comparison) {
  std::vector<const SystemScore*> ranked;
  for (const SystemScore& score : comparison.scores) {
    if (score.value) ranked.push_back(&score);
  }
  std::ranges::stable_sort(ranked, std::greater(),
                           [](const SystemScore* score) { return merit(score->runs()); });
  return ranked;
}

/// Who leads, and how the reference stands to the best of the others.
std::string finding(const Comparison& comparison, const std::vector<const SystemScore*>& ranked) {
  const SystemScore* reference = &comparison.scores[comparison.reference];
  const SystemScore* best_other = ranked[ranked[0] == reference ? 1 : 0];
  std::string text = fmt::format(
      "On {}, {} scores {}, with {}.", measure_label(ranked[0]->id), ranked[0]->config->method,
      ranked[0]->runs()[0]->lower_is_better ? "lowest" : "highest", score_text(ranked[0]->value));
  if (!best_other->difference) return text;
  const SystemScore* other = ranked[0] == reference ? best_other : reference;
  if (other->value == ranked[0]->value) {
    return fmt::format("{} So does {}.", text, other->config->method);
  }
  return fmt::format("{} Its lead over {} ({}) is {}significant, at {}.", text,
                     other->config->method, score_text(other->value),
                     best_other->significant() ? "" : "not ", p_text(best_other->corrected_p));
}

Figure ranking_figure(const Comparison& comparison, const std::vector<const SystemScore*>& ranked) {
  std::vector<Estimate> estimates;
  for (const SystemScore* score : ranked) {
    estimates.push_back({score->config->label(), *score->value, score->interval,
                         score == &comparison.scores[comparison.reference]});
  }
  return {
      "ranking",
      "Scores with their 95% bootstrap intervals. The tests are paired, so two methods can "
      "differ significantly though their intervals overlap.",
      {interval_chart(fmt::format("{} (n = {})", capitalized(measure_label(comparison.measure.id)),
                                  grouped(ranked[0]->runs()[0]->size())),
                      estimates)}};
}

Table headline_table(const Study& study, std::span<const Comparison> comparisons) {
  std::string caption = fmt::format(
      "Each method at its best window, chosen by {}. Bold: the best score. ▲ ▼: above or below "
      "{} at p < 0.05, Holm-corrected within the column.",
      measure_label(study.criterion()), study.reference().best().label());
  if (std::ranges::any_of(study.methods(),
                          [](const Method& method) { return method.best().cells.size() > 1; })) {
    caption += " ±: the standard deviation over seeds.";
  }
  Table table = method_table("summary", caption);
  const std::vector<MeasureInfo> headline = study.headline_measures();
  for (const MeasureInfo& measure : headline)
    table.columns.push_back(headline_column(study, measure));
  add_method_rows(table, study, [&](const Configuration& config, std::vector<Entry>& entries) {
    for (const MeasureInfo& measure : headline) {
      const Comparison* comparison = find_comparison(comparisons, measure.id);
      entries.push_back(judged_entry(comparison == nullptr ? nullptr : comparison->find(config)));
    }
  });
  return table;
}

Table every_window_table(const Study& study) {
  Table table = method_table("windows", "Each method at every window.");
  table.fold = "The same scores at every window";
  const std::vector<MeasureInfo> headline = study.headline_measures();
  for (const MeasureInfo& measure : headline)
    table.columns.push_back(headline_column(study, measure));
  for (const Method& method : study.methods()) {
    if (!method.has_curve) continue;
    for (const Configuration& config : method.configs) {
      Row row = start_row(config);
      row.starts_group = &config == method.configs.data() && !table.rows.empty();
      for (const auto& measure : headline)
        row.entries.push_back(score_entry(config.runs(measure.id)));
      table.rows.push_back(std::move(row));
    }
  }
  return table;
}

}  // namespace

Section summary_section(const Study& study, std::span<const Comparison> comparisons) {
  Section section{"Summary"};
  if (study.headline_measures().empty()) return section;
  const Comparison* main = find_comparison(comparisons, study.criterion());
  const auto ranked = main == nullptr ? std::vector<const SystemScore*>() : by_score(*main);
  auto rivals = ranked;
  std::erase_if(rivals, [&](const SystemScore* score) {
    return score->config->saw_other_text() != study.reference().best().saw_other_text();
  });
  if (rivals.size() > 1) {
    section.blocks.emplace_back(Paragraph{finding(*main, rivals), Paragraph::Kind::kLead});
  }
  section.blocks.emplace_back(headline_table(study, comparisons));
  if (!wordnet_parts(study).empty()) {
    section.blocks.emplace_back(Paragraph{
        "P@n is the share of a word's n nearest words that WordNet relates to it, averaged over a "
        "sample of words. Synonyms share a synset with the word; neighbours also include its "
        "direct hypernyms, direct hyponyms and co-hyponyms. W-k is a context window of k words on "
        "each "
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
