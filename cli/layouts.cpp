#include "cli/layouts.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "cli/console.hpp"
#include "cli/count_layout.hpp"
#include "corpus/fields/names.hpp"
#include "report/comparison_page.hpp"

namespace pds::cli {
namespace {

template <class T>
const T& result_of(const Asked& asked) {
  return std::any_cast<const T&>(asked.answer.result);
}

/// The few fields that a table for people has room for: those that a citation usually gives, and
/// then others that are short and do not repeat the file's path. TSV and JSON have them all.
Fields fields_to_cite(const Fields& fields) {
  constexpr std::size_t kMostFields = 3;
  constexpr std::size_t kLongestOther = 24;
  constexpr std::string_view kUsual[] = {"year", "author", "title", "page"};
  Fields cited;
  for (const std::string_view name : kUsual) {
    const auto found =
        std::ranges::find(fields, name, [](const auto& field) { return field_key(field.first); });
    if (found != fields.end()) cited.push_back(*found);
  }
  for (const auto& [name, value] : fields) {
    const bool repeats_path = name.starts_with("folder") || name == "filename";
    if (std::ranges::count(kUsual, field_key(name)) > 0 || repeats_path ||
        value.size() > kLongestOther)
      continue;
    if (cited.size() < kMostFields) cited.emplace_back(name, value);
  }
  return cited;
}

/// Empty if all the word's occurrences were read.
std::string sample_read(std::uint64_t sampled, const Word& word) {
  return sampled == word.frequency ? "" : fmt::format(", of which {} were read", sampled);
}

/// Each list under its word.
void print_lists(const Asked& asked, std::string_view last_column) {
  const auto& lists = result_of<std::vector<WordList>>(asked);
  for (const WordList& list : lists) {
    print(fmt::format("{}{} (frequency {}{}{})\n", &list == lists.data() ? "" : "\n",
                      printable(list.word.label()), list.word.frequency,
                      sample_read(list.sampled.value_or(list.word.frequency), list.word),
                      list.agreement ? fmt::format(", agreement {:.2f}", *list.agreement) : ""));
    queries::Table table{{"word", "score", "frequency", last_column}, list.entries};
    if (!list.entries.empty() && list.entries[0].confidence)
      table.columns = {"word", "score", "confidence", "frequency", "support", "relation"};
    write_table(table, TableFormat::kTable, print);
    for (const ScoredWord& entry : list.entries) {
      if (!entry.statement.empty())
        print(printable(fmt::format("{}: {}", entry.word.display, entry.statement)) + '\n');
    }
  }
}

/// At most `columns` of the start of `text`, or of its end, with "…" where it is cut.
std::string shortened(std::string_view text, std::size_t columns, bool keep_end) {
  std::string shown = printable(text);
  if (display_width(shown) <= columns) return shown;
  std::size_t bytes = std::min(shown.size(), 4 * columns);
  const auto part = [&] {
    return std::string_view(shown).substr(keep_end ? shown.size() - bytes : 0, bytes);
  };
  while (!is_utf8(part()) || display_width(part()) >= columns) --bytes;
  return keep_end ? fmt::format("…{}", part()) : fmt::format("{}…", part());
}

/// The lines are aligned on the word.
void print_concordance(const Asked& asked) {
  constexpr std::size_t kSideColumns = 40;
  constexpr std::size_t kFieldColumns = 22;
  std::vector<ConcordanceLine> lines;
  std::vector<std::string> names;
  std::size_t widest = 4;
  for (const queries::Value& row : asked.answer.table.rows.list()) {
    const queries::Record& whole = row.record();
    lines.push_back({shortened(whole["left"].text(), kSideColumns, true), whole["word"].text(),
                     shortened(whole["right"].text(), kSideColumns, false),
                     shortened(whole["file"].text(), kFieldColumns, true),
                     static_cast<std::uint64_t>(std::get<std::int64_t>(whole["line"].held())),
                     fields_to_cite(std::get<Fields>(whole["fields"].held()))});
    for (auto& [name, value] : lines.back().fields) {
      value = shortened(value, kFieldColumns, false);
      if (std::ranges::count(names, name) == 0) names.push_back(name);
    }
    widest = std::max(widest, display_width(lines.back().left));
  }
  const auto flush_right = [&](const std::string& text) {
    return std::string(widest - display_width(text), ' ') + text;
  };
  std::vector<std::string> header = {flush_right("left"), "word", "right", "file", "line"};
  header.insert(header.end(), names.begin(), names.end());
  TableWriter table(header, TableFormat::kTable, print);
  for (const auto& [left, word, right, file, line, fields] : lines) {
    std::vector<TableCell> row = {flush_right(left), word, right, file, cell_of(line)};
    for (const std::string& name : names) {
      const auto found = std::ranges::find(fields, name, &Fields::value_type::first);
      row.emplace_back(found == fields.end() ? "" : found->second);
    }
    table.add_row(row);
  }
  table.finish();
}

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

void print_explanation(const Asked& asked) {
  const auto& explanation = result_of<Explanation>(asked);
  const PairScore& pair = explanation.pair;
  print(fmt::format("{} and {} score {:.4g}", printable(pair.a.label()), printable(pair.b.label()),
                    pair.score));
  if (explanation.terms.size() > 1) {
    const char* separator = ": ";
    for (const auto& [name, value] : explanation.terms) {
      print(fmt::format("{}{} {:+.3f}", std::exchange(separator, ", "), name, value));
    }
  }
  print("\n");
  if (explanation.outside_share)
    print(fmt::format("{:.0f}% of their likeness rests on other text than this corpus\n",
                      100 * *explanation.outside_share));
  for (const Direction* direction : {&explanation.a_to_b, &explanation.b_to_a}) {
    print(
        fmt::format("\nWhere \"{1}\" could replace \"{0}\" (shares of p({1}|{0}) = {2:.3g}, "
                    "from {3} contexts)\n",
                    printable(direction->word.display), printable(direction->other.display),
                    direction->probability, direction->contexts));
    for (const ContextEvidence& found : direction->shared) {
      print_context(fmt::format("{:.1f}%", 100 * found.share), found);
    }
  }
  for (const Direction* direction : {&explanation.a_to_b, &explanation.b_to_a}) {
    print(fmt::format("\nWhere only \"{}\" fits (times likelier than \"{}\")\n",
                      printable(direction->word.display), printable(direction->other.display)));
    for (const ContextEvidence& found : direction->exclusive) {
      print_context(fmt::format("{:.2g}", found.odds), found);
    }
    if (direction->exclusive.empty()) print(fmt::format("{:8}  nowhere\n", ""));
  }
}

void print_item(std::string_view label, const std::string& text) {
  if (!text.empty()) print(fmt::format("  {:<11} {}\n", label, printable(text)));
}

void print_senses(const Asked& asked) {
  const auto& found = result_of<WordSenses>(asked);
  print(fmt::format("{} (frequency {}{})\n", printable(found.word.label()), found.word.frequency,
                    sample_read(found.sampled, found.word)));
  for (const Sense& sense : found.senses) {
    print(fmt::format("\nsense {}: {:.0f}%, {} occurrences\n", sense.number, 100 * sense.share,
                      sense.occurrences));
    print_item("name", sense.given_name);
    print_item("words", fmt::format("{}", fmt::join(sense.display_words, ", ")));
    print_item("neighbours", std::get<std::string>(queries::Value(sense.neighbors).shown()));
    for (const ConcordanceLine& line : sense.examples) print_item("example", marked_sentence(line));
  }
}

void print_parts(const Asked& asked, bool is_a_and_b) {
  const auto& found = result_of<WordComparison>(asked);
  const auto figures = [](const std::optional<Change>& change) {
    return change ? fmt::format("change of {} {:.3f}, q {:.2g}", change->measure, change->change,
                                change->q)
                  : "too rare to compare";
  };
  print(printable(found.senses.word.label()) +
        (is_a_and_b ? ": " + figures(found.parts[0].change) : "") + '\n');
  for (const Sense& sense : found.senses.senses)
    print(printable("  sense " + sense_label(sense)) + '\n');
  for (const PartOfUse& part : found.parts) {
    print(fmt::format("\n{}: {} occurrences{}\n", printable(part.name), part.frequency,
                      is_a_and_b ? "" : ", " + figures(part.change)));
    std::string shares;
    for (std::size_t sense = 0; part.frequency > 0 && sense < part.shares.size(); ++sense)
      shares +=
          fmt::format("{}{}: {:.0f}%", sense == 0 ? "" : ", ", sense + 1, 100 * part.shares[sense]);
    print_item("senses", shares);
    for (std::size_t sense = 0; sense < part.sense_words.size(); ++sense) {
      print_item(fmt::format("{} here", sense + 1),
                 fmt::to_string(fmt::join(part.sense_words[sense], ", ")));
    }
    print_item(!is_a_and_b                   ? "neighbours"
               : &part == found.parts.data() ? "lost"
                                             : "gained",
               list_words(part.neighbors));
    for (const ConcordanceLine& line :
         std::span(part.examples)
             .first(std::min<std::size_t>(is_a_and_b ? 3 : 1, part.examples.size())))
      print_item("example", marked_sentence(line));
  }
}

void print_unusual(const Asked& asked) {
  const auto& words = result_of<std::vector<UnusualWord>>(asked);
  for (const UnusualWord& found : words) {
    print(fmt::format("{}{} (frequency {}, agreement {:.2f})\n", &found == words.data() ? "" : "\n",
                      printable(found.word.label()), found.word.frequency, found.agreement));
    print_item("here", list_words(found.here));
    print_item("elsewhere", list_words(found.elsewhere));
    print_item("example", marked_sentence(found.example));
    print_item("source", fmt::format("{}:{}", found.example.file, found.example.line));
  }
}

void print_changes_page(const Asked& asked) {
  const std::vector<std::string>& divide = asked.arguments.at("divide");
  print(changes_page(asked.thesaurus,
                     {.a = asked.arguments.at("a"),
                      .b = asked.arguments.at("b"),
                      .where = asked.arguments.at("where"),
                      .divide = divide.empty() ? "" : divide.front()},
                     result_of<std::vector<Change>>(asked)));
}

void print_word_page(const Asked& asked) {
  const std::vector<std::string>& by = asked.arguments.at("by");
  print(word_page(result_of<WordComparison>(asked), by.empty() ? "Part" : by.front()));
}

}  // namespace

std::span<const Layout> layouts() {
  static const Layout kLayouts[] = {
      {"similar", "table", [](const Asked& asked) { print_lists(asked, "support"); }},
      {"substitute", "table", [](const Asked& asked) { print_lists(asked, "inflected"); }},
      {"concordance", "table", print_concordance},
      {"frequency", "table", print_counts},
      {"collocations", "table", print_counts},
      {"keywords", "table", print_counts},
      {"explain", "table", print_explanation},
      {"unusual", "table", print_unusual},
      {"senses", "table", print_senses},
      {"compare", "html", print_changes_page},
      {"compare-word", "table", [](const Asked& asked) { print_parts(asked, true); }},
      {"compare-word", "html", print_word_page},
      {"follow", "table", [](const Asked& asked) { print_parts(asked, false); }},
      {"follow", "html", print_word_page}};
  return kLayouts;
}

}  // namespace pds::cli
