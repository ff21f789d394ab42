#include <fmt/core.h>

#include <algorithm>

#include "experiments/report/sections.hpp"
#include "experiments/report/wording.hpp"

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

Table example_table(const std::vector<const Method*>& methods, const std::string& pos,
                    const std::string& word) {
  Table table{.columns = {{"Rank"}}, .fold = fmt::format("{} ({})", word, pos_word(pos))};
  for (const Method* method : methods) {
    table.columns.push_back({method->best().label(), "", Column::Kind::kName});
    const auto neighbors = neighbors_of(method->best(), pos, word);
    for (std::size_t rank = 0; rank < neighbors.size(); ++rank) {
      if (rank == table.rows.size()) {
        table.rows.push_back({std::vector<Entry>(methods.size() + 1)});
        table.rows[rank].entries[0].text = std::to_string(rank + 1);
      }
      table.rows[rank].entries[table.columns.size() - 1] = neighbor_entry(neighbors[rank]);
    }
  }
  return table;
}

}  // namespace

Section neighbors_section(const Study& study) {
  Section section{"Nearest neighbours"};
  const std::vector<const Method*> methods = featured_methods(study);
  for (const WordNetResult& result : study.reference().best().cells[0]->scores.wordnet) {
    for (const ExampleWord& example : result.examples) {
      Table table = example_table(methods, result.pos, example.word);
      table.starts_open = &example == result.examples.data();
      section.blocks.emplace_back(std::move(table));
    }
  }
  if (section.blocks.empty()) return section;
  std::string text = "WordNet's synonyms are in bold, and its other neighbours in italics.";
  if (methods.size() < study.methods().size()) {
    text += fmt::format(" Shown are {} of the {} methods; the cell files hold the lists of all.",
                        methods.size(), study.methods().size());
  }
  section.blocks.insert(section.blocks.begin(), Paragraph{text});
  return section;
}

}  // namespace pds::report
