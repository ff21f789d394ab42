#include "eval/pairs/pair_layout.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include "base/error.hpp"
#include "base/text.hpp"

namespace pds {
namespace {

using Row = std::vector<std::string>;
using Columns = std::vector<std::size_t>;

/// So many rows decide the layout.
constexpr std::size_t kLayoutRows = 500;
/// So many lines of a title may look like pairs; more are pairs.
constexpr std::size_t kMaxTitleRows = 2;

// Column names, as `plain_name` spells them, between spaces.
constexpr std::string_view kFirstNames = " word1 w1 worda term1 verb1 noun1 lemma1 ";
constexpr std::string_view kSecondNames = " word2 w2 wordb term2 verb2 noun2 lemma2 ";
constexpr std::string_view kScoreNames =
    " score similarity sim simlex999 gold rating human humanmean mean relatedness ";
constexpr std::string_view kPosNames = " pos upos partofspeech ";
constexpr std::string_view kMissingMarks = " na nan null none inf infinity tbd missing unknown ";
constexpr std::string_view kNameThem = "add a header row that names word1, word2 and score";

/// "Word 1" is "word1".
std::string plain_name(std::string_view cell) {
  std::string name = to_lower(cell);
  std::erase_if(name, [](unsigned char c) {
    return c < 0x80 && (c < 'a' || c > 'z') && (c < '0' || c > '9');
  });
  return name;
}

bool is_among(std::string_view cell, std::string_view names) {
  return names.find(" " + plain_name(cell) + " ") != std::string_view::npos;
}

Columns named(const Row& header, std::string_view names) {
  Columns columns;
  for (std::size_t i = 0; i < header.size(); ++i) {
    if (is_among(header[i], names)) columns.push_back(i);
  }
  return columns;
}

bool is_number(const std::string& cell) {
  return cell_number(cell).has_value();
}
bool is_text(const std::string& cell) {
  return !cell.empty() && !is_number(cell);
}
bool is_pos(const std::string& cell) {
  return parse_pos_cell(cell).has_value();
}

bool looks_like_pair(const Row& row) {
  return std::count_if(row.begin(), row.end(), is_text) >= 2 &&
         std::any_of(row.begin(), row.end(), is_number);
}

/// The one that makes the most lines look like pairs.
std::optional<char> find_separator(RecordReader& records) {
  std::optional<char> best;
  std::ptrdiff_t most = 0;
  for (const char separator : {'\t', ';', ',', ' '}) {
    const auto pairs = std::ranges::count_if(records.preview(separator, kLayoutRows),
                                             looks_like_pair, &Record::cells);
    // Spaces also part the words of phrases and titles, and stand after other separators.
    if (pairs > (separator == ' ' ? 2 * most : most)) {
      best = separator;
      most = pairs;
    }
  }
  return best;
}

/// The columns in which more than half of the pairs have a cell of this kind.
Columns columns_of(std::span<const Row> rows, bool (*is_kind)(const std::string&)) {
  std::vector<std::size_t> votes;
  std::size_t pairs = 0;
  for (const Row& row : rows) {
    if (!looks_like_pair(row)) continue;
    ++pairs;
    votes.resize(std::max(votes.size(), row.size()));
    for (std::size_t i = 0; i < row.size(); ++i) votes[i] += is_kind(row[i]) ? 1 : 0;
  }
  Columns columns;
  for (std::size_t i = 0; i < votes.size(); ++i) {
    if (2 * votes[i] > pairs) columns.push_back(i);
  }
  return columns;
}

class LayoutFinder {
 public:
  LayoutFinder(std::vector<Record> records, std::string_view file, char separator)
      : records_(std::move(records)), file_(file) {
    for (const Record& record : records_) rows_.push_back(record.cells);
    layout_.separator = separator;
  }

  PairLayout find() {
    layout_.named = find_named_words();
    if (!layout_.named) find_words_by_place();
    find_score();
    if (const Columns pos = named(header_, kPosNames); !pos.empty()) layout_.pos = pos.front();
    layout_.columns = std::max({header_.size(), layout_.score + 1, layout_.second + 1});
    if (header_.empty()) {
      const Columns text = columns_of(body(), is_text);
      if (!text.empty()) layout_.columns = std::max(layout_.columns, text.back() + 1);
    }
    return layout_;
  }

 private:
  std::span<const Row> body() const { return std::span(rows_).subspan(layout_.start); }
  Error error(std::size_t row, std::string_view problem) const {
    return error_at(file_, records_[std::min(row, records_.size() - 1)].line,
                    fmt::format("{}; {}", problem, kNameThem));
  }

  bool find_named_words() {
    std::size_t pairs_above = 0;
    for (std::size_t i = 0; i < rows_.size() && pairs_above <= kMaxTitleRows; ++i) {
      const Columns first = named(rows_[i], kFirstNames);
      const Columns second = named(rows_[i], kSecondNames);
      const bool scored = looks_like_pair(rows_[i]);
      if (first.empty() || second.empty() || (scored && named(rows_[i], kScoreNames).empty())) {
        pairs_above += scored ? 1 : 0;
        continue;
      }
      header_ = rows_[i];
      layout_.first = first.front();
      layout_.second = second.front();
      layout_.start = i + 1;
      // Unnamed columns at the end count too.
      header_.resize(records_[i].width);
      return true;
    }
    return false;
  }

  /// The words are the first two columns of text, and the pairs start at the first row that has
  /// text and numbers where most rows do.
  void find_words_by_place() {
    const Columns text = columns_of(rows_, is_text);
    const Columns numbers = columns_of(rows_, is_number);
    if (text.size() < 2 || numbers.empty()) throw error(0, "the columns are unclear");
    layout_.first = text[0];
    layout_.second = text[1];
    const auto is_pair = [&](const Row& row) {
      return row.size() > numbers.back() && is_number(row[numbers.back()]);
    };
    const std::size_t title = numbered_title_rows(numbers.back());
    layout_.start =
        std::find_if(rows_.data() + title, rows_.data() + rows_.size(), is_pair) - rows_.data();
    while (layout_.start > title && lacks_only_score(rows_[layout_.start - 1], numbers.back())) {
      --layout_.start;
    }
    if (layout_.start > title && rows_[layout_.start - 1].size() == rows_[layout_.start].size()) {
      header_ = rows_[layout_.start - 1];
    }
    const Columns tags = columns_of(body(), is_pos);
    if (!tags.empty() && tags.back() > layout_.second) layout_.pos = tags.back();
    if (header_.empty() && text.size() > 2 && text[2] < numbers.back() && layout_.pos != text[2]) {
      throw error(layout_.start, "more than two columns of words come before the score");
    }
  }

  /// A title such as "Yang, Powers, 2006" has the shape of a pair, but its number is off the scale
  /// of the scores below it. A few scores show too little of their scale, so there only a year
  /// counts. Gives the number of rows up to the last such title.
  std::size_t numbered_title_rows(std::size_t column) const {
    constexpr std::size_t kEnoughScores = 10;
    std::vector<std::size_t> places;
    std::vector<double> numbers;
    for (std::size_t i = 0; i < rows_.size(); ++i) {
      const auto number = rows_[i].size() > column ? cell_number(rows_[i][column]) : std::nullopt;
      if (!number) continue;
      places.push_back(i);
      numbers.push_back(std::abs(*number));
    }
    for (std::size_t count = std::min(kMaxTitleRows, numbers.size() - 1); count > 0; --count) {
      const auto scores = std::span(numbers).subspan(count);
      const double highest = std::ranges::max(scores);
      const auto is_off_scale = [&](double number) {
        const bool is_year = number >= 1900 && number <= 2100;
        return highest > 0 && number > 10 * highest && number == std::floor(number) &&
               (is_year || scores.size() >= kEnoughScores);
      };
      if (std::ranges::all_of(std::span(numbers).first(count), is_off_scale)) {
        return places[count - 1] + 1;
      }
    }
    return 0;
  }

  /// Such a row must not pass for a title or a header.
  bool lacks_only_score(const Row& row, std::size_t score) const {
    if (row.size() <= layout_.second) return false;
    for (const std::size_t word : {layout_.first, layout_.second}) {
      if (split_words(row[word]).size() != 1) return false;
    }
    if (row.size() <= score) return true;
    const std::string name = plain_name(row[score]);
    if (is_among(name, kScoreNames)) return false;
    const bool has_digit =
        name.find_first_of("0123456789") != std::string::npos || (name >= "０" && name < "：");
    const bool is_spreadsheet_error = row[score].starts_with('#');
    return name.empty() || is_among(name, kMissingMarks) || has_digit || is_spreadsheet_error;
  }

  void find_score() {
    Columns scores = named(header_, kScoreNames);
    if (scores.empty()) {
      scores = columns_of(body(), is_number);
      // Unnamed numbers before the words count the rows.
      std::erase_if(scores, [&](std::size_t column) { return column < layout_.first; });
    }
    if (scores.empty()) throw error(layout_.start, "no column after the words holds scores");
    if (scores.size() > 1) {
      throw error(
          layout_.start,
          fmt::format("columns {} and {} could both be the score{}", scores[0] + 1, scores[1] + 1,
                      layout_.separator == ',' ? " (a decimal comma needs quotes)" : ""));
    }
    layout_.score = scores.front();
  }

  std::vector<Record> records_;
  std::string_view file_;
  std::vector<Row> rows_;
  Row header_;
  PairLayout layout_;
};

}  // namespace

PairLayout find_pair_layout(RecordReader& records, std::string_view file) {
  if (const auto separator = find_separator(records)) {
    return LayoutFinder(records.preview(*separator, kLayoutRows), file, *separator).find();
  }
  Record record;
  if (!records.next(record)) throw Error("{}: there are no word pairs in the file", file);
  const std::uint64_t first_line = record.line;
  // A broken row is the likelier cause, and reading it names it.
  for (std::size_t row = 1; row < kLayoutRows && records.next(record);) ++row;
  throw error_at(
      file, first_line,
      "no line has two words and a score, separated by tabs, commas, semicolons or spaces");
}

std::optional<Pos> parse_pos_cell(std::string_view cell) {
  const std::string name = to_lower(cell);
  if (name == "n") return Pos::kNoun;
  if (name == "v") return Pos::kVerb;
  if (name == "a" || name == "j" || name == "adjective") return Pos::kAdj;
  if (name == "r" || name == "adverb") return Pos::kAdv;
  for (int tag = 0; tag < kUniversalTags; ++tag) {
    if (name == to_lower(pos_name(static_cast<Pos>(tag)))) return static_cast<Pos>(tag);
  }
  return std::nullopt;
}

}  // namespace pds
