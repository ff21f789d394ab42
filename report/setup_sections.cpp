// The sections on what the experiment was, and what it cost.

#include <fmt/format.h>

#include <algorithm>

#include "base/memory.hpp"
#include "report/sections.hpp"
#include "report/wording.hpp"

namespace pds::report {
namespace {

/// Keys with their distinct values, both in the order in which they came.
using Tally = std::vector<std::pair<std::string, std::vector<std::string>>>;

void add_to(Tally& tally, const std::string& key, const std::string& value) {
  auto found = std::ranges::find(tally, key, &Tally::value_type::first);
  if (found == tally.end()) found = tally.insert(found, {key, {}});
  add_once(found->second, value);
}

Table cost_table(std::string name, std::string caption) {
  Table table = method_table(std::move(name), std::move(caption));
  table.columns.insert(table.columns.end(),
                       {{"CPU time"}, {"Wall time"}, {"Threads"}, {"Peak memory"}});
  return table;
}

/// Mean times and the highest memory.
void add_costs(std::span<const Cell* const> cells, std::vector<Entry>& entries) {
  std::vector<double> cpu;
  std::vector<double> wall;
  std::vector<std::string> threads;
  std::uint64_t memory = 0;
  for (const Cell* cell : cells) {
    cpu.push_back(cell->cpu_seconds);
    wall.push_back(cell->seconds);
    add_once(threads, std::to_string(cell->threads));
    memory = std::max(memory, cell->peak_memory);
  }
  entries.insert(entries.end(), {{duration_text(mean(cpu))},
                                 {duration_text(mean(wall))},
                                 {join(threads, ", ")},
                                 {format_bytes(memory)}});
}

Table every_cell_table(const Study& study) {
  Table table = cost_table("", "");
  table.fold = "Every cell, with the commit that computed it";
  table.columns.insert(table.columns.end(), {{"Seed"}, {"Commit", "", Column::Kind::kName}});
  for (const Method& method : study.methods()) {
    for (const Configuration& config : method.configs) {
      for (const Cell* cell : config.cells) {
        Row row = start_row(config);
        add_costs({&cell, 1}, row.entries);
        row.entries.insert(row.entries.end(), {{std::to_string(cell->id.seed)}, {cell->commit}});
        table.rows.push_back(std::move(row));
      }
    }
  }
  return table;
}

Table key_table(std::string key, std::string value, const SettingList& rows) {
  Table table{.columns = {{std::move(key), "", Column::Kind::kName},
                          {std::move(value), "", Column::Kind::kProse}}};
  for (const auto& [name, text] : rows) table.rows.push_back({{{name}, {text}}});
  return table;
}

SettingList data_facts(const Cell& cell) {
  SettingList facts = {{"Corpus", fmt::format("{} in {}", counted(cell.corpus.words, "token"),
                                              counted(cell.corpus.sentences, "sentence"))},
                       {"Vocabulary", grouped(cell.corpus.vocabulary)},
                       {"Corpus fingerprint", fmt::format("{:016x}", cell.corpus.fingerprint)}};
  for (const WordNetResult& result : cell.scores.wordnet) {
    facts.emplace_back(
        capitalized(pos_word(result.pos)) + "s",
        fmt::format("{}, of which {} are in the {} sample", counted(result.targets, "target"),
                    grouped(result.words.size()), result.split));
  }
  for (const PairsResult& result : cell.scores.pairs) {
    facts.emplace_back(result.task,
                       fmt::format("{} of {} covered ({})", grouped(result.ranks.covered()),
                                   counted(result.ranks.gold.size(), "pair"), result.ranks.pos));
  }
  for (const SubstitutionResult& result : cell.scores.substitution) {
    add_once(facts, std::pair(result.task,
                              fmt::format("{}, and {} left out for lack of a one-word substitute",
                                          counted(result.gaps.size(), "sentence"),
                                          grouped(result.left_out))));
  }
  return facts;
}

/// A key whose value changes with the window gets all its values.
std::string describe_settings(const Method& method) {
  Tally settings = {{"type", {method.best().cells[0]->type}}};
  for (const Cell* cell : method.cells()) {
    for (const auto& [key, value] : cell->settings) add_to(settings, key, value);
  }
  std::vector<std::string> texts;
  for (const auto& [key, values] : settings) texts.push_back(key + ": " + join(values, " / "));
  return join(texts, ", ");
}

/// What cells said as they ran, and what else sets them apart, each with the cells that it is of.
SettingList remarks(const Study& study) {
  Tally said;
  for (const Method& method : study.methods()) {
    for (const Cell* cell : method.cells()) {
      const auto say = [&](const std::string& note) { add_to(said, note, cell_name(cell->id)); };
      std::ranges::for_each(cell->notes, say);
      if (!cell->reproducible) {
        say(method.best().saw_other_text()
                ? "A pretrained model rounds differently on other machines, which changes the "
                  "scores slightly."
                : "Trained on several threads: a rerun gives slightly different scores.");
      }
    }
  }
  SettingList rows;
  for (const auto& [note, cells] : said) rows.emplace_back(note, join(cells, ", "));
  return rows;
}

}  // namespace

Section cost_section(const Study& study) {
  double cpu = 0;
  for (const Cell& cell : study.results().cells) cpu += cell.cpu_seconds;
  Table table = cost_table(
      "cost", fmt::format("The cost of each method at its best window, from the prepared corpus "
                          "on. CPU time is summed over the threads, and suffers less than wall "
                          "time from other work on the machine. All cells together took {} of it.",
                          duration_text(cpu)));
  add_method_rows(table, study, [](const Configuration& config, std::vector<Entry>& entries) {
    add_costs(config.cells, entries);
  });
  return {"Time and memory", {std::move(table), every_cell_table(study)}};
}

Section setup_section(const Study& study) {
  Section section{"Data and settings"};
  section.blocks.emplace_back(
      key_table("Data", "", data_facts(*study.reference().best().cells[0])));
  if (const SettingList& settings = study.results().experiment.settings; !settings.empty()) {
    section.blocks.emplace_back(key_table("Setting", "Value", settings));
  }
  SettingList methods;
  for (const Method& method : study.methods()) {
    methods.emplace_back(method.name, describe_settings(method));
  }
  section.blocks.emplace_back(key_table("Method", "Settings", methods));
  if (const SettingList rows = remarks(study); !rows.empty()) {
    Table table = key_table("Remark", "Cells", rows);
    table.columns[0].kind = Column::Kind::kProse;
    section.blocks.emplace_back(std::move(table));
  }
  section.blocks.emplace_back(Paragraph{
      "The paper is Melamud, Dagan, Goldberger, Szpektor and Yuret, “Probabilistic Modeling of "
      "Joint-context in Distributional Similarity”, CoNLL 2014. Its methods are probabilistic "
      "distributional similarity (pds), independent and composite feature vectors (ifv, cfv), and "
      "word2vec's continuous bag of words (cbow) and skip-gram (skip)."});
  return section;
}

}  // namespace pds::report
