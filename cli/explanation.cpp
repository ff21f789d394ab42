#include "cli/explanation.hpp"

#include <utility>

#include "base/text.hpp"
#include "cli/console.hpp"
#include "cli/field_columns.hpp"

namespace pds::cli {
namespace {

void print_context(const std::string& measure, const ContextEvidence& found) {
  print(fmt::format("{:>8}  {}{}\n", measure, printable(found.context),
                    found.times > 1 ? fmt::format("  ({} times)", found.times) : ""));
  const std::string place =
      found.file.empty() ? "" : fmt::format("{}:{}: ", found.file, found.line);
  print(fmt::format("{:8}  {}\n", "", printable(place + found.sentence)));
  std::string cited;
  for (const auto& [name, value] : fields_to_cite(found.fields)) {
    cited += fmt::format("{}{}: {}", cited.empty() ? "" : "; ", name, value);
  }
  if (!cited.empty()) print(fmt::format("{:8}  ({})\n", "", printable(cited)));
}

void print_text(const Explanation& explanation) {
  const PairScore& pair = explanation.pair;
  print(fmt::format("{} and {} score {:.4g}", printable(pair.a.token()), printable(pair.b.token()),
                    pair.score));
  if (explanation.terms.size() > 1) {
    const char* separator = ": ";
    for (const auto& [name, value] : explanation.terms) {
      print(fmt::format("{}{} {:+.3f}", std::exchange(separator, ", "), name, value));
    }
  }
  print("\n");
  for (const Direction* direction : {&explanation.a_to_b, &explanation.b_to_a}) {
    print(
        fmt::format("\nWhere \"{1}\" could replace \"{0}\" (shares of p({1}|{0}) = {2:.3g}, "
                    "from {3} contexts)\n",
                    printable(direction->word.lemma), printable(direction->other.lemma),
                    direction->probability, direction->contexts));
    for (const ContextEvidence& found : direction->shared) {
      print_context(fmt::format("{:.1f}%", 100 * found.share), found);
    }
  }
  for (const Direction* direction : {&explanation.a_to_b, &explanation.b_to_a}) {
    print(fmt::format("\nWhere only \"{}\" fits (times likelier than \"{}\")\n",
                      printable(direction->word.lemma), printable(direction->other.lemma)));
    for (const ContextEvidence& found : direction->exclusive) {
      print_context(fmt::format("{:.2g}", found.odds), found);
    }
    if (direction->exclusive.empty()) print(fmt::format("{:8}  nowhere\n", ""));
  }
}

void print_rows(const Explanation& explanation, TableFormat format) {
  std::vector<std::string> names;
  for (const Direction* direction : {&explanation.a_to_b, &explanation.b_to_a}) {
    for (const ContextEvidence& found : direction->shared) add_field_names(names, found.fields);
    for (const ContextEvidence& found : direction->exclusive) add_field_names(names, found.fields);
  }
  TableWriter table(with_field_columns({"kind", "word", "other", "share", "probability", "odds",
                                        "times", "context", "file", "line", "sentence"},
                                       names),
                    format, print);
  for (const bool shared : {true, false}) {
    for (const Direction* direction : {&explanation.a_to_b, &explanation.b_to_a}) {
      for (const ContextEvidence& found : shared ? direction->shared : direction->exclusive) {
        const bool located = !found.file.empty();
        table.add_row(with_field_cells(
            {shared ? "shared" : "exclusive", direction->word.token(), direction->other.token(),
             found.share, found.probability, found.odds, static_cast<std::int64_t>(found.times),
             found.context, located ? TableCell(found.file) : TableCell(),
             located ? TableCell(static_cast<std::int64_t>(found.line)) : TableCell(),
             found.sentence},
            names, found.fields));
      }
    }
  }
  table.finish();
}

}  // namespace

void print_explanation(const Explanation& explanation, TableFormat format) {
  if (format == TableFormat::kTable) {
    print_text(explanation);
  } else {
    print_rows(explanation, format);
  }
}

}  // namespace pds::cli
