// The sections on precision against WordNet.

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "experiments/report/sections.hpp"
#include "experiments/report/wording.hpp"

namespace pds::report {
namespace {

using Methods = std::vector<const Method*>;

/// The methods that have a curve, in groups that fit one chart. The reference leads each group.
std::vector<Methods> curve_groups(const Study& study) {
  const Methods start = study.reference().has_curve ? Methods{&study.reference()} : Methods{};
  std::vector<Methods> groups = {start};
  for (const Method& method : study.methods()) {
    if (!method.has_curve || &method == &study.reference()) continue;
    if (groups.back().size() == kMaxLines) groups.push_back(start);
    groups.back().push_back(&method);
  }
  if (groups.back().empty()) groups.pop_back();
  return groups;
}

Drawing window_chart(const Methods& methods, const MeasureId& id) {
  std::set<std::optional<int>> windows;
  for (const Method* method : methods) {
    for (const Trial& trial : method->trials) windows.insert(trial.window);
  }
  std::vector<std::string> steps;
  for (const auto& window : windows) steps.push_back(window ? std::to_string(*window) : "none");
  std::vector<Line> lines;
  for (const Method* method : methods) {
    lines.push_back({method->name});
    for (const auto& window : windows) {
      const auto trial = std::ranges::find(method->trials, window, &Trial::window);
      lines.back().values.push_back(trial == method->trials.end() ? std::nullopt
                                                                  : mean_value(trial->runs(id)));
    }
  }
  return line_chart(capitalized(measure_label(id)), steps, "window", lines);
}

Figure window_figure(const Study& study, const Methods& methods, const std::string& pos) {
  Figure figure{.caption = fmt::format(
                    "Mean precision on {}s against the window, in words on each side, as in the "
                    "paper's Figure 1. Each panel has its own vertical scale.",
                    pos_word(pos))};
  for (const auto& [id, kind] : study.measures()) {
    if (kind != MeasureKind::kPrecision || id.pos != pos) continue;
    figure.panels.push_back(window_chart(methods, id));
  }
  figure.columns = figure.panels.size() % 3 == 0 ? 3 : 2;
  for (std::size_t i = 0; i < methods.size(); ++i) {
    figure.legend.emplace_back(line_symbol(i), methods[i]->name);
  }
  return figure;
}

Table precision_table(const Study& study, std::span<const Contest> contests, const std::string& pos,
                      Table table, Entry (*entry_of)(const Entrant*)) {
  std::vector<const Contest*> shown;
  for (const Contest& contest : contests) {
    const auto& [id, kind] = contest.measure;
    if (kind != MeasureKind::kPrecision || id.pos != pos) continue;
    shown.push_back(&contest);
    table.columns.push_back({id.metric, capitalized(pos_word(pos) + " " + task_word(id.task))});
  }
  add_method_rows(table, study, [&](const Trial& trial, std::vector<Entry>& entries) {
    for (const Contest* contest : shown) entries.push_back(entry_of(contest->find(trial)));
  });
  return table;
}

/// The power of ten at or below a frequency.
std::uint64_t band_of(std::uint64_t frequency) {
  return frequency < 10 ? 1 : 10 * band_of(frequency / 10);
}

/// The values of a trial's words, of all its seeds, by band.
std::map<std::uint64_t, std::vector<double>> by_band(const Trial& trial, const MeasureId& id) {
  std::map<std::uint64_t, std::vector<double>> bands;
  for (const Cell* cell : trial.cells) {
    for (const Measure& measure : measures_of({.wordnet = cell->scores.wordnet})) {
      if (measure.id != id) continue;
      const auto& words = find_wordnet(*cell, id.pos)->words;
      for (std::size_t i = 0; i < words.size(); ++i) {
        bands[band_of(words[i].frequency)].push_back(measure.values[i]);
      }
    }
  }
  return bands;
}

void embolden_highest(Table& table, std::size_t column) {
  // Precisions all have one length, so they order as their texts do.
  std::string highest;
  for (const Row& row : table.rows) {
    const std::string& text = row.entries[column].text;
    if (text != "–") highest = std::max(highest, text);
  }
  for (Row& row : table.rows) {
    if (row.entries[column].text == highest) row.entries[column].style = Entry::Style::kBest;
  }
}

Table band_table(const Study& study, const MeasureId& id, const WordNetResult& sample) {
  std::map<std::uint64_t, std::uint64_t> sizes;
  for (const WordResult& word : sample.words) ++sizes[band_of(word.frequency)];
  Table table = method_table(
      fmt::format("frequency-{}-{}", pos_word(id.pos), id.task),
      capitalized(measure_label(id)) + ", by how often the word occurs in the corpus.");
  for (const auto& [band, size] : sizes) {
    table.columns.push_back(
        {counted(size, pos_word(id.pos)), grouped(band) + "–" + grouped(10 * band - 1)});
  }
  add_method_rows(table, study, [&](const Trial& trial, std::vector<Entry>& entries) {
    const auto bands = by_band(trial, id);
    for (const auto& size : sizes) {
      const auto band = bands.find(size.first);
      entries.push_back({band == bands.end() ? "–" : score_text(mean(band->second))});
    }
  });
  for (std::size_t column = 2; column < table.columns.size(); ++column) {
    embolden_highest(table, column);
  }
  return table;
}

}  // namespace

Section window_section(const Study& study) {
  Section section{"Precision by window"};
  const std::vector<Methods> groups = curve_groups(study);
  for (const std::string& pos : wordnet_parts(study)) {
    for (std::size_t i = 0; i < groups.size(); ++i) {
      Figure figure = window_figure(study, groups[i], pos);
      figure.name = file_name(pos_word(pos) + "s" + (i == 0 ? "" : fmt::format("-{}", i + 1)));
      section.blocks.emplace_back(std::move(figure));
    }
  }
  return section;
}

Section precision_section(const Study& study, std::span<const Contest> contests) {
  Section section{"Significance"};
  const std::vector<std::string> parts = wordnet_parts(study);
  if (parts.empty()) return section;
  section.blocks.emplace_back(Paragraph{
      "P@n is the share of a word's n nearest words that WordNet relates to it, averaged over a "
      "sample of words. Synonyms share a synset with the word. Neighbours are its synonyms, direct "
      "hypernyms, direct hyponyms and co-hyponyms. Best windows are chosen on this same sample, "
      "as in the paper, which slightly favours methods that were run at several windows."});
  for (const std::string& pos : parts) {
    const bool alone = study.methods().size() == 1;
    Table tests = method_table(
        "tests-" + pos_word(pos),
        fmt::format("Each method's precision on {}s less that of {}. The p-values are of paired "
                    "t-tests over the words, Holm-corrected within the column.",
                    pos_word(pos), study.reference().best().label()));
    tests = precision_table(study, contests, pos, std::move(tests), difference_entry);
    std::erase_if(tests.rows, [](const Row& row) { return row.is_reference; });
    if (!alone) {
      tests.rows.front().starts_group = false;
      section.blocks.emplace_back(std::move(tests));
    }
    Table scores =
        method_table("precision-" + pos_word(pos),
                     fmt::format("Precision on {}s, with 95% bootstrap intervals.", pos_word(pos)));
    scores.fold = fmt::format("The scores on {}s, with intervals", pos_word(pos));
    scores.starts_open = alone;
    section.blocks.emplace_back(
        precision_table(study, contests, pos, std::move(scores), interval_entry));
  }
  return section;
}

Section frequency_section(const Study& study) {
  Section section{"Precision by frequency"};
  for (const auto& [id, kind] : study.headline_measures()) {
    if (kind != MeasureKind::kPrecision) continue;
    const WordNetResult* sample = find_wordnet(*study.reference().best().cells[0], id.pos);
    if (sample == nullptr) continue;
    Table table = band_table(study, id, *sample);
    table.fold = capitalized(measure_label(id));
    table.starts_open = id.task == "neighbors";
    section.blocks.emplace_back(std::move(table));
  }
  return section;
}

}  // namespace pds::report
