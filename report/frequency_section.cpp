#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "report/sections.hpp"
#include "report/wording.hpp"

namespace pds::report {
namespace {

/// A mean of fewer is too noisy for a chart.
constexpr std::uint64_t kFewestWordsDrawn = 20;

/// The power of ten at or below a frequency.
std::uint64_t band_of(std::uint64_t frequency) {
  return frequency < 10 ? 1 : 10 * band_of(frequency / 10);
}

using BandSizes = std::map<std::uint64_t, std::uint64_t>;

BandSizes band_sizes(const WordNetResult& sample) {
  BandSizes sizes;
  for (const WordResult& word : sample.words) ++sizes[band_of(word.frequency)];
  return sizes;
}

/// The values of a config's words, of all its seeds, by band.
std::map<std::uint64_t, std::vector<double>> by_band(const Configuration& config,
                                                     const MeasureId& id) {
  std::map<std::uint64_t, std::vector<double>> bands;
  for (const Cell* cell : config.cells) {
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

/// The table has a row for each method. Those that saw other text have a highest of their own.
void embolden_highest(Table& table, std::size_t column, const Study& study) {
  // Precisions all have one length, so they order as their texts do.
  std::map<bool, std::string> highest;
  const auto highest_for = [&](std::size_t row) -> std::string& {
    return highest[study.methods()[row].best().saw_other_text()];
  };
  for (std::size_t row = 0; row < table.rows.size(); ++row) {
    const std::string& text = table.rows[row].entries[column].text;
    if (text != "–") highest_for(row) = std::max(highest_for(row), text);
  }
  for (std::size_t row = 0; row < table.rows.size(); ++row) {
    Entry& entry = table.rows[row].entries[column];
    if (entry.text == highest_for(row)) entry.style = Entry::Style::kBest;
  }
}

Table band_table(const Study& study, const MeasureId& id, const BandSizes& sizes) {
  Table table = method_table(
      fmt::format("frequency-{}-{}", pos_word(id.pos), id.task),
      capitalized(measure_label(id)) + ", by how often the word occurs in the corpus.");
  table.fold = capitalized(measure_label(id)) + ", for every method";
  for (const auto& [band, size] : sizes) {
    table.columns.push_back(
        {counted(size, pos_word(id.pos)), grouped(band) + "–" + grouped(10 * band - 1)});
  }
  add_method_rows(table, study, [&](const Configuration& config, std::vector<Entry>& entries) {
    const auto bands = by_band(config, id);
    for (const auto& size : sizes) {
      const auto band = bands.find(size.first);
      entries.push_back({band == bands.end() ? "–" : score_text(mean(band->second))});
    }
  });
  for (std::size_t column = 2; column < table.columns.size(); ++column) {
    embolden_highest(table, column, study);
  }
  return table;
}

/// As many methods as fit one chart: the reference, those with curves, the leader, the others.
std::vector<const Method*> charted_methods(const Study& study) {
  std::vector<const Method*> methods = {&study.reference()};
  for (const Method& method : study.methods()) {
    if (method.has_curve && methods.size() + 1 < kMaxLines) add_once(methods, &method);
  }
  add_once(methods, &*std::ranges::max_element(study.methods(), {}, [&](const Method& method) {
             return mean_value(method.best().runs(study.criterion()));
           }));
  for (const Method& method : study.methods()) add_once(methods, &method);
  methods.resize(std::min(methods.size(), kMaxLines));
  return methods;
}

/// "100+", "10K+"
std::string band_label(std::uint64_t band) {
  if (band >= 1'000'000) return fmt::format("{}M+", band / 1'000'000);
  return band >= 1000 ? fmt::format("{}K+", band / 1000) : fmt::format("{}+", band);
}

Drawing band_chart(const std::vector<const Method*>& methods, const MeasureId& id,
                   const BandSizes& sizes) {
  std::vector<std::string> steps;
  for (const auto& size : sizes) steps.push_back(band_label(size.first));
  std::vector<Line> lines;
  for (const Method* method : methods) {
    lines.push_back({method->best().label()});
    auto bands = by_band(method->best(), id);
    for (const auto& size : sizes) {
      const std::vector<double>& values = bands[size.first];
      lines.back().values.push_back(values.empty() ? std::nullopt : std::optional(mean(values)));
    }
  }
  return line_chart(capitalized(measure_label(id)), steps, "frequency", lines);
}

}  // namespace

Section frequency_section(const Study& study) {
  Section section{"Precision by frequency"};
  const std::vector<const Method*> methods = charted_methods(study);
  Figure figure{.name = "frequency",
                .caption = fmt::format("Precision by how often the word occurs in the corpus, for "
                                       "the powers of ten that hold at least {} sampled words.",
                                       kFewestWordsDrawn),
                .columns = 2};
  for (const Method* method : methods) figure.add_to_legend(method->best().label());
  for (const auto& [id, kind] : study.headline_measures()) {
    if (kind != MeasureKind::kPrecision) continue;
    const WordNetResult* sample = find_wordnet(*study.reference().best().cells[0], id.pos);
    if (sample == nullptr) continue;
    BandSizes sizes = band_sizes(*sample);
    section.blocks.emplace_back(band_table(study, id, sizes));
    std::erase_if(sizes, [](const auto& band) { return band.second < kFewestWordsDrawn; });
    if (sizes.size() > 1) figure.panels.push_back(band_chart(methods, id, sizes));
  }
  if (!figure.panels.empty()) section.blocks.insert(section.blocks.begin(), std::move(figure));
  return section;
}

}  // namespace pds::report
