#include "report/comparison_page.hpp"

#include <fmt/ranges.h>

#include "report/document.hpp"
#include "report/wording.hpp"
#include "thesaurus/queries/records.hpp"

namespace pds {
namespace report {
namespace {

constexpr std::size_t kWordsInDetail = 5;
constexpr std::size_t kWordsInChart = 25;
constexpr std::string_view kMeaningOfChange =
    "Change goes from 0, for the same use, to 1, for uses that have nothing in common. q is the "
    "share of false alarms to expect "
    "among all that is at least as sure; it comes from shuffling whole documents.";

Entry rate_entry(double q) {
  return {fmt::format("{:.2g}", q), "", q <= 0.05 ? Entry::Style::kBest : Entry::Style::kPlain};
}

Figure shares_figure(const WordComparison& comparison, const std::string& axis) {
  const auto& [senses, parts, step] = comparison;
  // Where names would collide, a range shows its start, and only some parts are named.
  std::vector<std::string> steps;
  std::size_t widest = 1;
  for (const PartOfUse& part : parts)
    widest =
        std::max(widest, steps.emplace_back(part.name.substr(0, part.name.find("–"))).size() + 1);
  const std::size_t every = std::min(parts.size() - 1, widest * parts.size() / 40 + 1);
  for (std::size_t i = 0; i < steps.size(); ++i)
    steps[i].resize(i % every == 0 ? steps[i].size() : 0);

  Figure figure{
      .caption = "Each sense's share of the word's occurrences, and how often the word occurs.",
      .columns = 2};
  std::vector<Line> lines;
  for (const Sense& sense :
       std::span(senses.senses).first(std::min(kMaxLines, senses.senses.size()))) {
    figure.add_to_legend(lines.emplace_back(Line{sense_label(sense)}).label);
    for (const PartOfUse& part : parts)
      lines.back().values.push_back(
          part.frequency > 0 ? std::optional(part.shares[sense.number - 1]) : std::nullopt);
  }
  Line rate{"all senses"};
  for (const PartOfUse& part : parts)
    rate.values.emplace_back(1e3 * static_cast<double>(part.frequency) /
                             static_cast<double>(std::max<std::uint64_t>(1, part.tokens)));
  figure.panels = {line_chart("Share of each sense", steps, axis, lines),
                   line_chart("In a thousand tokens", steps, axis, {rate})};
  return figure;
}

Section word_section(const WordComparison& comparison, const std::string& axis) {
  using Kind = Column::Kind;
  Table parts{.caption = std::string(kMeaningOfChange),
              .columns = {{axis, "", Kind::kName},
                          {"Occurrences"},
                          {"Change"},
                          {"q"},
                          {"Neighbours here, and less so elsewhere", "", Kind::kProse}}};
  Table examples{.columns = {{axis, "", Kind::kName}, {"Typical sentence", "", Kind::kProse}}};
  for (const PartOfUse& part : comparison.parts) {
    parts.rows.push_back({{{part.name},
                           {grouped(part.frequency)},
                           {part.change ? score_text(part.change->change) : "–"},
                           part.change ? rate_entry(part.change->q) : Entry{"–"},
                           {list_words(part.neighbors)}}});
    for (const ConcordanceLine& line : part.examples) {
      const bool is_first = &line == part.examples.data();
      examples.rows.push_back(
          {{{is_first ? part.name : ""},
            {marked_sentence(line), fmt::format("{}:{}", line.file, line.line)}},
           false,
           is_first});
    }
  }
  return {comparison.senses.word.token(),
          {shares_figure(comparison, axis), std::move(parts), std::move(examples)}};
}

Section ranking_section(std::span<const Change> changes) {
  Table table{.caption = std::string(kMeaningOfChange),
              .columns = {{"Word", "", Column::Kind::kName},
                          {"Part of speech", "", Column::Kind::kName},
                          {"Change"},
                          {"q"},
                          {"a", "Occurrences"},
                          {"b", "Occurrences"}}};
  std::vector<Estimate> dots;
  for (const auto& [word, change, q, in_a, in_b] : changes) {
    table.rows.push_back({{{word.display},
                           {word.pos},
                           {score_text(change)},
                           rate_entry(q),
                           {grouped(in_a)},
                           {grouped(in_b)}}});
    if (dots.size() < kWordsInChart) dots.push_back({word.display, change, std::nullopt, false});
  }
  return {"The words that differ most",
          {Figure{.panels = {interval_chart("Change", dots)}}, std::move(table)}};
}

}  // namespace
}  // namespace report

std::string changes_page(const Thesaurus& thesaurus, const CompareOptions& options,
                         std::span<const Change> changes) {
  using namespace report;
  report::Document page{
      "Differences in use",
      fmt::format("a: {}; b: {}", fmt::join(options.a, " and "), fmt::join(options.b, " and "))};
  page.sections.push_back(ranking_section(changes));
  for (const Change& change : changes.first(std::min(kWordsInDetail, changes.size())))
    page.sections.push_back(word_section(
        thesaurus.compare_word(change.word.token(), {options.a, options.b, 10}), "Part"));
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
  return fmt::format("{}: {}", sense.number,
                     fmt::join(std::span(sense.display_words)
                                   .first(std::min<std::size_t>(3, sense.display_words.size())),
                               ", "));
}

std::string list_words(std::span<const Word> words) {
  std::string list;
  for (const Word& word : words) list += (list.empty() ? "" : ", ") + word.display;
  return list;
}

}  // namespace pds
