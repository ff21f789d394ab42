#include "report/report.hpp"

#include <fmt/format.h>

#include <functional>

#include "base/io/files.hpp"
#include "base/text.hpp"
#include "report/data_tables.hpp"
#include "report/sections.hpp"
#include "report/wording.hpp"

namespace pds {
namespace report {
namespace {

std::vector<Paragraph> paragraphs_of(std::string_view text) {
  std::vector<Paragraph> paragraphs;
  bool starts = true;
  for (const std::string_view line : split(text, '\n')) {
    if (!trim(line).empty()) {
      if (starts) paragraphs.emplace_back();
      paragraphs.back().text += fmt::format("{}{}", starts ? "" : " ", trim(line));
    }
    starts = trim(line).empty();
  }
  return paragraphs;
}

Document make_document(const Study& study, std::span<const Comparison> comparisons) {
  const ExperimentDescription& experiment = study.results().experiment;
  Document document{experiment.name, "No results yet.", paragraphs_of(experiment.notes)};
  for (std::string& caveat : study.caveats()) {
    document.opening.push_back({std::move(caveat), Paragraph::Kind::kWarning});
  }
  if (study.methods().empty()) return document;
  if (study.methods().back().best().saw_other_text()) {
    document.opening.push_back(
        {"Methods marked † learned from other text too, so they do not compete with the rest. They "
         "come last in each table, and each group has its own best score."});
  }

  document.subtitle = fmt::format(
      "Word similarity by {} on a corpus of {}, evaluated after the paper of Melamud et al. "
      "(2014).",
      counted(study.methods().size(), "method"),
      counted(study.reference().best().cells[0]->corpus.words, "token"));
  document.sections = {summary_section(study, comparisons),
                       window_section(study),
                       precision_section(study, comparisons),
                       frequency_section(study),
                       pairs_section(study, comparisons),
                       substitution_section(comparisons),
                       plain_section(comparisons),
                       neighbors_section(study),
                       cost_section(study),
                       setup_section(study)};
  std::erase_if(document.sections, [](const Section& section) { return section.blocks.empty(); });
  return document;
}

void write_through(const std::filesystem::path& path,
                   const std::function<void(const TextSink&)>& write) {
  AtomicFile file(path);
  write([&](std::string_view text) { file.write(text); });
  file.commit();
}

}  // namespace
}  // namespace report

void write_report(const Results& results, const std::filesystem::path& folder,
                  std::string_view against) {
  using namespace report;
  const Study study(results, against);
  write_through(folder / "results.tsv",
                [&](const TextSink& sink) { write_scores(study, TableFormat::kTsv, sink); });
  write_through(folder / "results.json",
                [&](const TextSink& sink) { write_scores(study, TableFormat::kJson, sink); });
  write_through(folder / "words.tsv", [&](const TextSink& sink) { write_words(study, sink); });

  const std::vector<Comparison> comparisons = compare_methods(study);
  write_through(folder / "significance.tsv",
                [&](const TextSink& sink) { write_tests(comparisons, sink); });
  const report::Document document = make_document(study, comparisons);
  for (const Section& section : document.sections) {
    for (const Block& block : section.blocks) {
      if (const auto* figure = std::get_if<Figure>(&block)) {
        write_file(folder / "figures" / (figure->name + ".svg"), to_svg(compose(*figure)));
      }
    }
  }
  write_file(folder / "tables.tex", to_latex(document));
  write_file(folder / "report.md", to_markdown(document));
  write_file(folder / "report.html", to_html(document));
}

void print_results(const Results& results, TableFormat format, const TextSink& sink) {
  using namespace report;
  const Study study(results);
  if (format != TableFormat::kTable) return write_scores(study, format, sink);
  if (!study.methods().empty()) write_headline(study, sink);
  for (const std::string& caveat : study.caveats()) sink(caveat + "\n");
}

void print_scores(const Results& results, TableFormat format, const TextSink& sink) {
  report::write_scores(report::Study(results), format, sink);
}

std::vector<std::string> caveats_of(const Results& results) {
  return report::Study(results).caveats();
}

}  // namespace pds
