// The sections on what the experiment was, and what it cost.

#include <fmt/format.h>

#include <algorithm>

#include "base/memory.hpp"
#include "report/sections.hpp"
#include "report/wording.hpp"

namespace pds::report {
namespace {

template <class Visit>
void for_each_cell(const Method& method, Visit visit) {
  for (const Configuration& config : method.configs) {
    for (const Cell* cell : config.cells) visit(*cell);
  }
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
  std::vector<std::string> keys = {"type"};
  std::vector<std::vector<std::string>> values = {{method.best().cells[0]->type}};
  for_each_cell(method, [&](const Cell& cell) {
    for (const auto& [key, value] : cell.settings) {
      add_once(keys, key);
      values.resize(keys.size());
      add_once(values[std::ranges::find(keys, key) - keys.begin()], value);
    }
  });
  for (std::size_t i = 0; i < keys.size(); ++i) keys[i] += ": " + join(values[i], " / ");
  return join(keys, ", ");
}

/// What cells said as they ran, and what else sets them apart, each with the cells that it is of.
SettingList remarks(const Study& study) {
  std::vector<std::string> texts;
  std::vector<std::vector<std::string>> cells;
  for (const Method& method : study.methods()) {
    for_each_cell(method, [&](const Cell& cell) {
      std::vector<std::string> notes = cell.notes;
      if (!cell.reproducible) {
        notes.emplace_back(
            method.best().saw_other_text()
                ? "A pretrained model rounds differently on other machines, which changes the "
                  "scores slightly."
                : "Trained on several threads: a rerun gives slightly different scores.");
      }
      for (const WordNetResult& result : cell.scores.wordnet) {
        const auto unknown = std::ranges::count_if(
            result.words, [](const WordResult& word) { return word.ranked.empty(); });
        if (unknown == 0) continue;
        notes.push_back(fmt::format("No neighbours for {} of the sample, scored as precision 0.",
                                    counted(unknown, pos_word(result.pos))));
      }
      for (const std::string& note : notes) {
        add_once(texts, note);
        cells.resize(texts.size());
        add_once(cells[std::ranges::find(texts, note) - texts.begin()], cell_name(cell.id));
      }
    });
  }
  SettingList rows;
  for (std::size_t i = 0; i < texts.size(); ++i) rows.emplace_back(texts[i], join(cells[i], ", "));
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
