#include <algorithm>
#include <cmath>
#include <optional>
#include <set>

#include "base/text.hpp"
#include "corpus/characters.hpp"
#include "corpus/readers/pdf_layout.hpp"

// A running head is a row at the top, at the foot or in the margin of a page that the pages near it
// have at the same height: with the same words, or with a number that rises as the pages do.
namespace pds {
namespace {

constexpr std::size_t kMostHeadRows = 5;
constexpr std::size_t kMostLinesInRow = 16;
constexpr std::size_t kMostLinesInMargin = 8;
constexpr int kNearPages = 4;

/// Such as "xiv", up to 89.
std::optional<int> roman_number(std::string_view word) {
  constexpr std::string_view kTens[] = {"", "x", "xx", "xxx", "xl", "l", "lx", "lxx", "lxxx"};
  constexpr std::string_view kUnits[] = {"",  "i",  "ii",  "iii",  "iv",
                                         "v", "vi", "vii", "viii", "ix"};
  for (int number = 1; number < 90 && word.find_first_not_of("ivxl") == std::string_view::npos;
       ++number) {
    if (word.starts_with(kTens[number / 10]) &&
        word.substr(kTens[number / 10].size()) == kUnits[number % 10])
      return number;
  }
  return std::nullopt;
}

struct EdgeLine {
  std::size_t index;
  float top;
  std::string shape;  ///< The text without its numbers and spaces.
  std::vector<std::pair<int, std::string>> numbers;
  /// The first or last of them, if it is at an end of a short line, as in "12 THE VOYAGE".
  std::set<int> outer_numbers;
  bool is_sentence = false;
};

EdgeLine edge_line(const PdfLine& line, std::size_t index) {
  constexpr std::size_t kLongestHead = 80;
  EdgeLine edge{index, line.box.top};
  const std::vector<std::string_view> words = split_words(line.text);
  edge.is_sentence = words.size() > 3 && line.text.ends_with('.');
  const bool is_short = line.text.size() <= kLongestHead && !line.text.ends_with('.');
  for (std::size_t at = 0; at < words.size(); ++at) {
    const bool is_outer = is_short && (at == 0 || at + 1 == words.size());
    if (const auto number =
            is_outer || words.size() <= 3 ? roman_number(words[at]) : std::nullopt) {
      edge.numbers.emplace_back(*number, words[at]);
      edge.outer_numbers.insert(*number);
      continue;
    }
    for (std::string_view rest = words[at]; !rest.empty();) {
      const std::string_view digits(rest.begin(), std::ranges::find_if_not(rest, is_digit));
      const auto number = digits.size() < 8 ? parse_number<int>(digits) : std::nullopt;
      number ? void(edge.numbers.emplace_back(*number, digits)) : void(edge.shape += rest[0]);
      if (number && is_outer && digits == words[at]) edge.outer_numbers.insert(*number);
      rest.remove_prefix(number ? digits.size() : 1);
    }
  }
  return edge;
}

/// Lines side by side.
using EdgeRow = std::vector<EdgeLine>;

/// The outermost rows at the top or the foot, from the edge inward.
std::vector<EdgeRow> edge_rows(const PdfPage& page, bool at_top) {
  std::vector<std::pair<float, std::size_t>> order;
  for (std::size_t index = 0; index < page.lines.size(); ++index) {
    const PdfBox& box = page.lines[index].box;
    order.emplace_back(at_top ? box.top + box.bottom : -box.top - box.bottom, index);
  }
  std::ranges::sort(order);
  std::vector<EdgeRow> rows;
  float row_at = 0;
  for (const auto& [at, index] : order) {
    if (rows.empty() || at - row_at > page.lines[index].size) {
      if (rows.size() == kMostHeadRows) break;
      rows.emplace_back();
      row_at = at;
    }
    if (rows.back().size() < kMostLinesInRow)
      rows.back().push_back(edge_line(page.lines[index], index));
  }
  return rows;
}

/// The few lines, if any, that stand beside the page's text, each as a row.
std::vector<EdgeRow> margin_rows(const PdfPage& page) {
  float widest = 0;
  for (const PdfLine& line : page.lines) widest = std::max(widest, line.box.width());
  PdfBox text{.left = HUGE_VALF, .right = -HUGE_VALF};
  for (const PdfLine& line : page.lines) {
    if (3 * line.box.width() < widest) continue;
    text.left = std::min(text.left, line.box.left);
    text.right = std::max(text.right, line.box.right);
  }
  std::vector<EdgeRow> rows;
  for (std::size_t index = 0; index < page.lines.size(); ++index) {
    const PdfLine& line = page.lines[index];
    if (line.box.right >= text.left && line.box.left <= text.right) continue;
    // More are a column of a table.
    if (rows.size() == kMostLinesInMargin) return {};
    rows.push_back({edge_line(line, index)});
  }
  return rows;
}

struct Recurrence {
  int pages = 0;
  std::string number;  ///< That rises with the pages.
};

/// Whether `other`, which is `distance` pages on, is the same head.
bool is_same_head(const EdgeLine& line, const EdgeLine& other, int distance, std::string& number) {
  constexpr float kTolerance = 8;
  if (std::abs(line.top - other.top) > kTolerance) return false;
  bool is_same = line.shape == other.shape && line.numbers.size() == other.numbers.size();
  std::string rising;
  for (std::size_t at = 0; is_same && at < line.numbers.size(); ++at) {
    const int step = other.numbers[at].first - line.numbers[at].first;
    is_same = step == 0 || (step == distance && !line.is_sentence);
    if (step == distance) rising = line.numbers[at].second;
  }
  for (const auto& [value, written] : line.numbers) {
    if (is_same || !line.outer_numbers.contains(value) ||
        !other.outer_numbers.contains(value + distance))
      continue;
    is_same = true;
    rising = written;
  }
  if (is_same && !rising.empty()) number = rising;
  return is_same;
}

Recurrence recurrence_of(const EdgeLine& line, int page,
                         const std::vector<std::vector<EdgeRow>>& rows) {
  Recurrence found;
  const int last = std::min(page + kNearPages, static_cast<int>(rows.size()) - 1);
  for (int other = std::max(page - kNearPages, 0); other <= last; ++other) {
    const auto has_it = [&](const EdgeRow& row) {
      return std::ranges::any_of(row, [&](const EdgeLine& one) {
        return is_same_head(line, one, other - page, found.number);
      });
    };
    found.pages += other != page && std::ranges::any_of(rows[other], has_it) ? 1 : 0;
  }
  return found;
}

/// Adds the indexes of the lines to `heads`, by page.
void find_heads(std::vector<PdfPage>& pages, bool at_top,
                std::vector<std::set<std::size_t>>& heads) {
  std::vector<std::vector<EdgeRow>> rows;
  for (const PdfPage& page : pages) rows.push_back(edge_rows(page, at_top));
  // Left and right pages may have different heads.
  const int enough = pages.size() < 6 ? 1 : 2;
  for (std::size_t page = 0; page < pages.size(); ++page) {
    std::vector<std::size_t> found;
    for (std::size_t depth = 0; depth + 1 < rows[page].size(); ++depth) {
      const EdgeRow& row = rows[page][depth];
      std::size_t recurring = 0;
      std::string number;
      for (const EdgeLine& line : row) {
        const Recurrence recurrence = recurrence_of(line, static_cast<int>(page), rows);
        if (recurrence.pages < enough) continue;
        ++recurring;
        if (!recurrence.number.empty()) number = recurrence.number;
      }
      // Beside the page's number may stand the title of its section.
      if (number.empty() ? recurring < row.size() : row.size() > recurring + 2) break;
      for (const EdgeLine& line : row) found.push_back(line.index);
      // A head stands apart from the text, unlike a line that pages happen to start with.
      const PdfLine& own = pages[page].lines[row[0].index];
      const float step = std::abs(rows[page][depth + 1][0].top - row[0].top);
      if (step < 1.6F * own.size && (number.empty() || own.text.size() > 2 * number.size() + 10))
        continue;
      heads[page].insert(found.begin(), found.end());
      if (pages[page].label.empty()) pages[page].label = number;
    }
  }
}

void find_heads_in_margins(std::vector<PdfPage>& pages, std::vector<std::set<std::size_t>>& heads) {
  std::vector<std::vector<EdgeRow>> rows;
  for (const PdfPage& page : pages) rows.push_back(margin_rows(page));
  for (std::size_t page = 0; page < pages.size(); ++page) {
    for (const EdgeRow& row : rows[page]) {
      const Recurrence recurrence = recurrence_of(row[0], static_cast<int>(page), rows);
      if (recurrence.pages < 2) continue;
      heads[page].insert(row[0].index);
      if (pages[page].label.empty()) pages[page].label = recurrence.number;
    }
  }
}

}  // namespace

void remove_running_heads(std::vector<PdfPage>& pages) {
  std::vector<std::set<std::size_t>> heads(pages.size());
  for (const bool at_top : {false, true}) find_heads(pages, at_top, heads);
  find_heads_in_margins(pages, heads);
  for (std::size_t page = 0; page < pages.size(); ++page) {
    for (auto index = heads[page].rbegin(); index != heads[page].rend(); ++index)
      pages[page].lines.erase(pages[page].lines.begin() + static_cast<std::ptrdiff_t>(*index));
  }
  // The first page of a chapter often has no number.
  for (std::size_t page = pages.size(); page-- > 1;) {
    const auto next = parse_number<int>(pages[page].label);
    const bool follows_number = page > 1 && !pages[page - 2].label.empty();
    const bool fits =
        next && *next > 1 &&
        (page == 1 || !follows_number || parse_number<int>(pages[page - 2].label) == *next - 2);
    if (pages[page - 1].label.empty() && fits) pages[page - 1].label = std::to_string(*next - 1);
  }
}

}  // namespace pds
