// The sections on word pairs and on lexical substitution.

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "experiments/report/sections.hpp"
#include "experiments/report/wording.hpp"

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
    const Trial& trial = method->best();
    table.rows.push_back({.entries = {{method->name},
                                      {window_label(trial.window)},
                                      {grouped(trial.runs(all)[0]->size())},
                                      score_entry(trial.runs(all)),
                                      score_entry(trial.runs(top)),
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

/// `contests` are those of one set: all scores, then the top ones.
Table pairs_table(const Study& study, const std::vector<const Contest*>& contests) {
  const Contest& first = *contests.front();
  const MeasureId& id = first.measure.id;
  Table table = method_table(
      id.task + "-" + to_lower(id.pos),
      fmt::format("Spearman correlation on {}, with 95% bootstrap intervals. The differences from "
                  "{} are on the pairs that both cover; their p-values are of a paired bootstrap "
                  "test, "
                  "which cannot show less than 0.001 before the Holm correction within the column.",
                  set_name(id), first.entrants[first.reference].trial->label()));
  table.fold = set_name(id);
  table.columns.push_back({"Pairs covered"});
  for (const Contest* contest : contests) {
    table.columns.push_back({"Spearman", scores_name(contest->measure.id)});
    table.columns.push_back({"difference", scores_name(contest->measure.id)});
  }
  add_method_rows(table, study, [&](const Trial& trial, std::vector<Entry>& entries) {
    const Runs runs = trial.runs(id);
    entries.push_back(
        {runs.empty() ? "–" : grouped(runs[0]->size()) + " of " + grouped(runs[0]->gold.size())});
    for (const Contest* contest : contests) {
      entries.push_back(interval_entry(contest->find(trial)));
      entries.push_back(difference_entry(contest->find(trial)));
    }
  });
  return table;
}

}  // namespace

Section pairs_section(const Study& study, std::span<const Contest> contests) {
  Section section{"Word pairs"};
  std::vector<std::vector<const Contest*>> sets;
  for (const Contest& contest : contests) {
    const auto& [id, kind] = contest.measure;
    if (kind != MeasureKind::kCorrelation) continue;
    if (sets.empty() || id.metric == "spearman") sets.emplace_back();
    sets.back().push_back(&contest);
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

Section substitution_section(std::span<const Contest> contests) {
  Section section{"Lexical substitution"};
  for (const Contest& contest : contests) {
    if (contest.measure.kind != MeasureKind::kSubstitution) continue;
    const auto ranker = [](const Entrant& entrant) {
      return entrant.id.metric.substr(entrant.id.metric.find(':') + 1);
    };
    const Entrant& reference = contest.entrants[contest.reference];
    Table table = method_table(
        contest.measure.id.task,
        fmt::format("Generalised average precision (GAP) in ranking the candidate substitutes of "
                    "{}, with 95% bootstrap intervals. The differences are from {} {}; their "
                    "p-values are of paired t-tests over the sentences, Holm-corrected.",
                    contest.measure.id.task, reference.trial->label(), ranker(reference)));
    table.columns.insert(
        table.columns.end(),
        {{"Ranker", "", Column::Kind::kName}, {"Sentences"}, {"GAP"}, {"Difference"}});
    for (const Entrant& entrant : contest.entrants) {
      Row row = start_row(*entrant.trial);
      row.is_reference = &entrant == &reference;
      row.entries.insert(row.entries.end(), {{ranker(entrant)},
                                             {grouped(entrant.trial->runs(entrant.id)[0]->size())},
                                             interval_entry(&entrant),
                                             difference_entry(&entrant)});
      table.rows.push_back(std::move(row));
    }
    section.blocks.emplace_back(std::move(table));
  }
  return section;
}

}  // namespace pds::report
