// The sections on word pairs, on lexical substitution, and on every other task.

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "report/sections.hpp"
#include "report/wording.hpp"

namespace pds::report {
namespace {

struct Published {
  std::string_view method;
  int window;
  double all;
  double top;
};

/// Table 1 of Melamud et al. (2014).
constexpr std::array<Published, 5> kTable1 = {{{"pds", 4, 0.616, 0.625},
                                               {"cfv", 2, 0.477, 0.497},
                                               {"ifv", 2, 0.467, 0.546},
                                               {"skip", 4, 0.469, 0.512},
                                               {"cbow", 5, 0.528, 0.469}}};

Table paper_table(const Study& study) {
  const MeasureId all{"VERB", "verbsim", "spearman"};
  const MeasureId top{"VERB", "verbsim", "spearman@100"};
  Table table{"paper",
              "Spearman correlation on VerbSim beside Table 1 of Melamud et al. (2014), who "
              "trained on 100 million words of RCV1.",
              {{"Method", "", Column::Kind::kName}}};
  for (const char* group : {"This experiment", "The paper"}) {
    for (const char* label : {"window", "pairs", "all scores", "top-100"}) {
      table.columns.push_back({label, group});
    }
  }
  for (const Published& paper : kTable1) {
    const auto method = std::ranges::find(study.methods(), paper.method, &Method::name);
    if (method == study.methods().end() || method->best().runs(all).empty()) continue;
    const Configuration& config = method->best();
    table.rows.push_back({.entries = {{method->name},
                                      {window_label(config.window)},
                                      {grouped(config.runs(all)[0]->size())},
                                      score_entry(config.runs(all)),
                                      score_entry(config.runs(top)),
                                      {window_label(paper.window)},
                                      {"107"},
                                      {score_text(paper.all)},
                                      {score_text(paper.top)}},
                          .is_reference = &*method == &study.reference()});
  }
  return table;
}

std::string set_name(const MeasureId& id) {
  if (id.pos == "ALL" || id.pos == "ANY") return id.task;
  return fmt::format("{} ({}s)", id.task, pos_word(id.pos));
}

std::string scores_name(const MeasureId& id) {
  const std::size_t at = id.metric.find('@');
  return at == std::string::npos ? "All scores" : "Top-" + id.metric.substr(at + 1);
}

/// `comparisons` are those of one set: all scores, then the top ones.
Table pairs_table(const Study& study, const std::vector<const Comparison*>& comparisons) {
  const Comparison& first = *comparisons.front();
  const MeasureId& id = first.measure.id;
  Table table = method_table(
      id.task + "-" + to_lower(id.pos),
      fmt::format(
          "Spearman correlation on the {} pairs of {} that all methods cover, with 95% bootstrap "
          "intervals. The differences are from {}; their p-values are of a paired bootstrap "
          "test, which cannot show less than 0.001 before the Holm correction within the column.",
          items_text(study, id), set_name(id), first.scores[first.reference].config->label()));
  table.fold = set_name(id);
  table.columns.push_back({"Pairs covered"});
  for (const Comparison* comparison : comparisons) {
    table.columns.push_back({"Spearman", scores_name(comparison->measure.id)});
    table.columns.push_back({"difference", scores_name(comparison->measure.id)});
  }
  add_method_rows(table, study, [&](const Configuration& config, std::vector<Entry>& entries) {
    const Runs own = config.own_runs(id);
    const Runs runs = own.empty() ? config.runs(id) : own;
    entries.push_back(
        {runs.empty() ? "–" : grouped(runs[0]->size()) + " of " + grouped(runs[0]->gold.size()),
         own.empty() ? "" : score_text(mean_value(own)) + " on all of those"});
    for (const Comparison* comparison : comparisons) {
      entries.push_back(interval_entry(comparison->find(config)));
      entries.push_back(difference_entry(comparison->find(config)));
    }
  });
  return table;
}

std::string ranker_of(const SystemScore& score) {
  return score.id.metric.substr(score.id.metric.find(':') + 1);
}

/// Adds a row for each score: its number of items, its interval and its test.
void add_score_rows(Table& table, const Comparison& comparison, std::string items,
                    std::string metric) {
  table.columns.insert(table.columns.end(),
                       {{std::move(items)}, {std::move(metric)}, {"Difference"}});
  for (const SystemScore& score : comparison.scores) {
    Row row = start_row(*score.config);
    row.is_reference = &score == &comparison.scores[comparison.reference];
    row.starts_group = !table.rows.empty() &&
                       (&score)[-1].config->saw_other_text() != score.config->saw_other_text();
    if (comparison.measure.kind == MeasureKind::kSubstitution)
      row.entries.push_back({ranker_of(score)});
    row.entries.insert(
        row.entries.end(),
        {{grouped(score.runs()[0]->size())}, interval_entry(&score), difference_entry(&score)});
    table.rows.push_back(std::move(row));
  }
}

}  // namespace

Section pairs_section(const Study& study, std::span<const Comparison> comparisons) {
  Section section{"Word pairs"};
  std::vector<std::vector<const Comparison*>> sets;
  for (const Comparison& comparison : comparisons) {
    const auto& [id, kind] = comparison.measure;
    if (kind != MeasureKind::kCorrelation) continue;
    if (sets.empty() || id.metric == "spearman") sets.emplace_back();
    sets.back().push_back(&comparison);
  }
  if (sets.empty()) return section;
  section.blocks.emplace_back(Paragraph{
      "How well each method orders pairs of words as people do. A pair is covered if both its "
      "words are targets. In the top-n variant a pair scores 0 unless one word is among the n "
      "nearest of the other."});
  if (Table table = paper_table(study); !table.rows.empty()) {
    section.blocks.emplace_back(std::move(table));
  }
  for (const auto& set : sets) {
    Table table = pairs_table(study, set);
    table.starts_open = &set == sets.data();
    section.blocks.emplace_back(std::move(table));
  }
  return section;
}

Section substitution_section(std::span<const Comparison> comparisons) {
  Section section{"Lexical substitution"};
  for (const Comparison& comparison : comparisons) {
    if (comparison.measure.kind != MeasureKind::kSubstitution) continue;
    const SystemScore& reference = comparison.scores[comparison.reference];
    Table table = method_table(
        comparison.measure.id.task,
        fmt::format("Generalised average precision (GAP) in ranking the candidate substitutes of "
                    "{}, with 95% bootstrap intervals. The differences are from {} {}; their "
                    "p-values are of paired t-tests over the sentences, Holm-corrected.",
                    comparison.measure.id.task, reference.config->label(), ranker_of(reference)));
    table.columns.push_back({"Ranker", "", Column::Kind::kName});
    add_score_rows(table, comparison, "Sentences", "GAP");
    section.blocks.emplace_back(std::move(table));
  }
  return section;
}

Section plain_section(std::span<const Comparison> comparisons) {
  Section section{"Other tasks"};
  for (const Comparison& comparison : comparisons) {
    const auto& [id, kind] = comparison.measure;
    if (kind != MeasureKind::kPlain) continue;
    const SystemScore& reference = comparison.scores[comparison.reference];
    const Measure& measure = *reference.runs()[0];
    const char* const statistics =
        measure.count > 0
            ? "It is no mean of items, so it has no interval and no test."
            : "The intervals are 95% bootstrap intervals, and the p-values are of paired tests, "
              "Holm-corrected.";
    Table table = method_table(
        fmt::format("{}-{}-{}", id.task, to_lower(id.pos), id.metric),
        fmt::format("The {} on {}; {} is better. The differences are from {}. {}", id.metric,
                    set_name(id), measure.lower_is_better ? "lower" : "higher",
                    reference.config->label(), statistics));
    add_score_rows(table, comparison, "Items", id.metric);
    section.blocks.emplace_back(std::move(table));
  }
  return section;
}

}  // namespace pds::report
