#include "report/data_tables.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "report/sections.hpp"
#include "report/wording.hpp"

namespace pds::report {
namespace {

std::vector<TableCell> start_of_row(const Configuration& config, const MeasureId& id) {
  return {config.method, cell_of(config.window), id.pos, id.task, id.metric};
}

void add_value_rows(const Configuration& config, const MeasureId& id, const Runs& runs,
                    TableWriter& table) {
  if (runs.empty()) return;
  std::vector<TableCell> row = start_of_row(config, id);
  row.insert(row.end(), {cell_of(mean_value(runs)), cell_of(runs[0]->size())});
  table.add_row(row);
  if (runs.size() == 1) return;
  row = start_of_row(config, {id.pos, id.task, id.metric + ":sd"});
  row.insert(row.end(), {cell_of(spread(runs)), cell_of(runs.size())});
  table.add_row(row);
}

void add_word_rows(const Cell& cell, std::span<const int> ranks, TableWriter& table) {
  for (const WordNetResult& result : cell.scores.wordnet) {
    for (const WordResult& word : result.words) {
      std::vector<TableCell> row = {
          cell.id.method, cell_of(cell.id.window), std::to_string(cell.id.seed), result.pos,
          word.word,      cell_of(word.frequency)};
      for (const Relation least : {Relation::kSynonym, Relation::kNeighbor}) {
        for (const int n : ranks) {
          row.emplace_back();
          if (n <= std::ranges::max(result.at)) row.back() = precision_at(word.ranked, least, n);
        }
      }
      table.add_row(row);
    }
  }
}

}  // namespace

void write_scores(const Study& study, TableFormat format, const TextSink& sink) {
  TableWriter table({"method", "window", "pos", "task", "metric", "value", "n"}, format, sink);
  for (const Method& method : study.methods()) {
    for (const Configuration& config : method.configs) {
      for (const MeasureInfo& measure : study.measures()) {
        const MeasureId& id = measure.id;
        add_value_rows(config, id, config.runs(id), table);
        add_value_rows(config, {id.pos, id.task, id.metric + ":own"}, config.own_runs(id), table);
      }
    }
  }
  table.finish();
}

void write_words(const Study& study, const TextSink& sink) {
  std::vector<int> ranks;
  for (const Cell& cell : study.results().cells) {
    for (const WordNetResult& result : cell.scores.wordnet) {
      for (const int n : result.at) add_once(ranks, n);
    }
  }
  std::ranges::sort(ranks);
  std::vector<std::string> columns = {"method", "window", "seed", "pos", "word", "frequency"};
  for (const char* task : {"synonyms", "neighbors"}) {
    for (const int n : ranks) columns.push_back(fmt::format("{}@{}", task, n));
  }
  TableWriter table(columns, TableFormat::kTsv, sink);
  for (const Method& method : study.methods()) {
    for (const Cell* cell : method.cells()) add_word_rows(*cell, ranks, table);
  }
  table.finish();
}

void write_tests(std::span<const Comparison> comparisons, const TextSink& sink) {
  const std::vector<std::string> columns = {
      "method", "window", "pos",     "task",       "metric",         "value",
      "low",    "high",   "against", "difference", "difference_low", "difference_high",
      "n",      "p",      "p_holm"};
  TableWriter table(columns, TableFormat::kTsv, sink);
  for (const Comparison& comparison : comparisons) {
    for (const SystemScore& score : comparison.scores) {
      std::vector<TableCell> row = start_of_row(*score.config, score.id);
      row.push_back(cell_of(score.value));
      const auto& interval = score.interval;
      row.push_back(interval ? TableCell(interval->low) : TableCell());
      row.push_back(interval ? TableCell(interval->high) : TableCell());
      if (const auto& test = score.difference) {
        row.insert(row.end(),
                   {cell_name(comparison.scores[comparison.reference].config->cells[0]->id),
                    test->value, test->interval.low, test->interval.high, cell_of(test->n), test->p,
                    score.corrected_p});
      }
      row.resize(columns.size());
      table.add_row(row);
    }
  }
  table.finish();
}

void write_headline(const Study& study, const TextSink& sink) {
  std::vector<MeasureInfo> shown = study.headline_measures();
  std::vector<std::string> tasks = {"", ""};
  std::vector<TableCell> metrics = {"method", "window"};
  for (const MeasureInfo& measure : study.measures()) {
    if (measure.kind == MeasureKind::kSubstitution) shown.push_back(measure);
  }
  for (const auto& [id, kind] : shown) {
    const bool precision = kind == MeasureKind::kPrecision;
    tasks.push_back(precision ? id.pos + " " + id.metric : id.task);
    metrics.emplace_back(precision ? id.task : id.metric);
  }
  tasks.emplace_back("CPU");
  metrics.emplace_back("time");
  TableWriter table(tasks, TableFormat::kTable, sink);
  table.add_row(metrics);
  for (const Method& method : study.methods()) {
    const Configuration& config = method.best();
    std::vector<TableCell> row = {config.method, window_label(config.window)};
    for (const auto& measure : shown) row.emplace_back(score_entry(config.runs(measure.id)).text);
    row.emplace_back(duration_text(config.cells[0]->cpu_seconds));
    table.add_row(row);
  }
  std::vector<TableCell> counts = {"n", ""};
  for (const auto& measure : shown) counts.emplace_back(items_text(study, measure.id));
  counts.emplace_back("");
  table.add_row(counts);
  table.finish();
}

}  // namespace pds::report
