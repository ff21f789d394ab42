#include "report/comparison_page.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <functional>

#include "base/text.hpp"
#include "corpus/characters.hpp"
#include "report/bar_chart.hpp"
#include "report/document.hpp"
#include "report/wording.hpp"
#include "thesaurus/queries/records.hpp"

namespace pds {
namespace report {
namespace {

constexpr std::size_t kWordsInDetail = 5;
constexpr std::size_t kWordsInChart = 25;
constexpr std::string_view kMeaningOfChange =
    "Change is how far the word's uses have shifted, beyond chance, from 0 to 1. A change of use "
    "may be one of subject. q is the share of false alarms to expect among all that is at least as "
    "sure; it comes from shuffling whole documents.";

/// "Senses-of-bank-by-year"
std::string file_name(std::string_view title) {
  std::string name;
  for (const char byte : title) {
    if (is_ascii(byte) && is_alphanumeric(byte)) {
      name += byte;
    } else if (!name.ends_with('-')) {
      name += '-';
    }
  }
  return name;
}

Entry rate_entry(double q) {
  return {fmt::format("{:.2g}", q), "", q <= 0.05 ? Entry::Style::kBest : Entry::Style::kPlain};
}

/// `scale` turns a part's shares of the senses into its values.
Figure senses_figure(const WordComparison& comparison, BarChart chart,
                     const std::function<double(const PartOfUse&)>& scale) {
  for (const Sense& sense : comparison.senses.senses) chart.series.push_back(sense_label(sense));
  for (const PartOfUse& part : comparison.parts) {
    Bar& bar = chart.bars.emplace_back(Bar{part.name, part.from, part.to, part.frequency});
    for (const double share : part.shares) bar.values.push_back(share * scale(part));
  }
  return {.name = file_name(chart.title), .panels = {bar_chart(chart)}, .can_be_saved = true};
}

std::vector<Block> word_figures(const WordComparison& comparison, const std::string& axis) {
  const std::string of_word =
      fmt::format("of “{}” by {}", comparison.senses.word.display, to_lower(axis));
  std::vector<Block> figures;
  if (comparison.senses.senses.size() > 1) {
    figures.emplace_back(senses_figure(comparison, {"Senses " + of_word, axis, "% of its uses"},
                                       [](const PartOfUse&) { return 100.0; }));
  }
  const auto per_million = [](const PartOfUse& part) {
    return 1e6 * static_cast<double>(part.frequency) /
           static_cast<double>(std::max<std::uint64_t>(1, part.tokens));
  };
  figures.emplace_back(senses_figure(
      comparison, {"Frequency " + of_word, axis, "uses in a million tokens"}, per_million));
  return figures;
}

Section word_section(const WordComparison& comparison, const std::string& axis) {
  using Kind = Column::Kind;
  Table parts{.caption = std::string(kMeaningOfChange),
              .columns = {{axis, "", Kind::kName},
                          {"Occurrences"},
                          {"Change"},
                          {"q"},
                          {"Neighbours here, and less so elsewhere", "", Kind::kProse},
                          {"Words of each sense here", "", Kind::kProse}}};
  Table examples{.columns = {{axis, "", Kind::kName}, {"Typical sentence", "", Kind::kProse}}};
  for (const PartOfUse& part : comparison.parts) {
    std::vector<std::string> labels;
    for (std::size_t sense = 0; sense < part.sense_words.size(); ++sense) {
      if (!part.sense_words[sense].empty())
        labels.push_back(
            fmt::format("{}: {}", sense + 1, fmt::join(part.sense_words[sense], ", ")));
    }
    parts.rows.push_back({{{part.name},
                           {grouped(part.frequency)},
                           {part.change ? score_text(part.change->change) : "–"},
                           part.change ? rate_entry(part.change->q) : Entry{"–"},
                           {list_words(part.neighbors)},
                           {fmt::to_string(fmt::join(labels, "; "))}}});
    for (const ConcordanceLine& line : part.examples) {
      const bool is_first = &line == part.examples.data();
      examples.rows.push_back(
          {{{is_first ? part.name : ""},
            {marked_sentence(line), fmt::format("{}:{}", line.file, line.line)}},
           false,
           is_first});
    }
  }
  Section section{comparison.senses.word.token(), word_figures(comparison, axis)};
  section.blocks.emplace_back(std::move(parts));
  section.blocks.emplace_back(std::move(examples));
  return section;
}

Section ranking_section(std::span<const Change> changes, const std::string& sides) {
  if (changes.empty()) return {"No word changed more than words of its frequency do"};
  Table table{.caption = std::string(kMeaningOfChange),
              .columns = {{"Word", "", Column::Kind::kName},
                          {"Part of speech", "", Column::Kind::kName},
                          {"Change"},
                          {"q"},
                          {"a", "Occurrences"},
                          {"b", "Occurrences"},
                          {"Typical change"},
                          {"Lost", "", Column::Kind::kProse},
                          {"Gained", "", Column::Kind::kProse}}};
  BarChart chart{
      fmt::format("The words whose {} differs most ({})", changes.front().measure, sides),
      "word",
      "change, from 0 to 1",
      {"change"}};
  for (const Change& one : changes) {
    table.rows.push_back({{{one.word.display},
                           {one.word.pos},
                           {score_text(one.change)},
                           rate_entry(one.q),
                           {grouped(one.frequency_a)},
                           {grouped(one.frequency_b)},
                           {score_text(one.typical.value_or(0))},
                           {list_words(one.lost)},
                           {list_words(one.gained)}}});
    if (chart.bars.size() < kWordsInChart)
      chart.bars.push_back({.name = one.word.display,
                            .count = one.frequency_a + one.frequency_b,
                            .values = {one.change}});
  }
  return {"The words that differ most",
          {Figure{.name = "Change", .panels = {bar_chart(chart)}, .can_be_saved = true},
           std::move(table)}};
}

}  // namespace
}  // namespace report

std::string changes_page(const Thesaurus& thesaurus, const CompareOptions& options,
                         std::span<const Change> changes) {
  using namespace report;
  report::Document page{
      "Differences in use",
      fmt::format("a: {}; b: {}", fmt::join(options.a, " and "), fmt::join(options.b, " and "))};
  page.sections.push_back(ranking_section(changes, page.subtitle));
  CompareOptions of_word = options;
  of_word.top = 10;
  for (const Change& change : changes.first(std::min(kWordsInDetail, changes.size())))
    page.sections.push_back(
        word_section(thesaurus.compare_word(change.word.token(), of_word), "Part"));
  return to_html(page);
}

std::string word_page(const WordComparison& comparison, const std::string& axis) {
  using namespace report;
  return to_html({comparison.senses.word.display,
                  fmt::format("How its use differs between {}",
                              counted(comparison.parts.size(), "part") + " of the corpus"),
                  {},
                  {word_section(comparison, axis)}});
}

std::string sense_label(const Sense& sense) {
  return fmt::format("{}: {}", sense.number, sense.name());
}

std::string list_words(std::span<const Word> words) {
  std::string list;
  for (const Word& word : words) list += (list.empty() ? "" : ", ") + word.display;
  return list;
}

}  // namespace pds
