#include <fmt/format.h>

#include <algorithm>

#include "report/sections.hpp"
#include "report/wording.hpp"

namespace pds::report {
namespace {

std::span<const JudgedNeighbor> neighbors_of(const Configuration& config, const std::string& pos,
                                             const std::string& word) {
  const WordNetResult* result = find_wordnet(*config.cells[0], pos);
  if (result == nullptr) return {};
  const auto example = std::ranges::find(result->examples, word, &ExampleWord::word);
  if (example == result->examples.end()) return {};
  return example->neighbors;
}

Entry neighbor_entry(const JudgedNeighbor& neighbor) {
  Entry entry{neighbor.word};
  if (neighbor.relation == Relation::kSynonym) entry.style = Entry::Style::kSynonym;
  if (neighbor.relation == Relation::kNeighbor) entry.style = Entry::Style::kNeighbor;
  return entry;
}

Table example_table(const Study& study, const std::string& pos, const std::string& word) {
  Table table = method_table("", "");
  table.fold = fmt::format("{} ({})", word, pos_word(pos));
  add_method_rows(table, study, [&](const Configuration& config, std::vector<Entry>& entries) {
    for (const JudgedNeighbor& neighbor : neighbors_of(config, pos, word)) {
      entries.push_back(neighbor_entry(neighbor));
      if (entries.size() <= table.columns.size()) continue;
      table.columns.push_back({std::to_string(entries.size() - 2), "", Column::Kind::kName});
    }
  });
  for (Row& row : table.rows) row.entries.resize(table.columns.size());
  return table;
}

}  // namespace

Section neighbors_section(const Study& study) {
  Section section{"Nearest neighbours"};
  for (const WordNetResult& result : study.reference().best().cells[0]->scores.wordnet) {
    for (const ExampleWord& example : result.examples) {
      Table table = example_table(study, result.pos, example.word);
      table.starts_open = &example == result.examples.data();
      section.blocks.emplace_back(std::move(table));
    }
  }
  if (section.blocks.empty()) return section;
  section.blocks.insert(section.blocks.begin(),
                        Paragraph{"Each method's nearest words, by rank. WordNet's synonyms are in "
                                  "bold, and its other neighbours in italics."});
  return section;
}

}  // namespace pds::report
