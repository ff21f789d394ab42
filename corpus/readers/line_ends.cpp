#include <algorithm>
#include <vector>

#include "base/text.hpp"
#include "corpus/characters.hpp"
#include "corpus/readers/format.hpp"
#include "corpus/spelling.hpp"

namespace pds {
namespace {

/// No one wraps text more narrowly or more widely.
constexpr std::size_t kNarrowest = 30;
constexpr std::size_t kWidest = 200;

struct LineShape {
  std::size_t length = 0;  ///< In characters; 0 for a blank line.
  std::size_t first_word = 0;
  bool starts_in_lower_case = false;
  bool has_capital = false;
  bool has_sentence_end = false;
  bool ends_sentence = false;
};

LineShape line_shape_of(std::string_view line) {
  Skeleton skeleton;
  skeleton.assign(line);
  const std::string_view text = skeleton.text;
  const std::size_t first = text.find_first_not_of(' ');
  if (first == std::string_view::npos) return {};
  const std::size_t last = text.find_last_not_of(" \"')]");
  LineShape shape;
  shape.length = text.find_last_not_of(' ') + 1;
  shape.first_word = std::min(text.find(' ', first), text.size()) - first;
  shape.starts_in_lower_case = is_lower(text[first]);
  shape.has_capital = std::any_of(text.begin(), text.end(), is_upper);
  shape.ends_sentence =
      last != std::string_view::npos && (is_any_of(text[last], ".!?") || text[last] == kEllipsis);
  shape.has_sentence_end = shape.ends_sentence || text.find(". ") != std::string_view::npos;
  // Chinese and Japanese are twice as wide, may be broken anywhere, and have no space after a stop.
  if (is_unspaced(first_character(trim(line))) || is_unspaced(last_character(line))) {
    shape.length = display_width(line);
    shape.first_word = 2;
    shape.has_sentence_end = text.find('!') != std::string_view::npos || shape.has_sentence_end;
  }
  return shape;
}

/// The length that nine in ten lines stay within.
std::size_t usual_width(std::span<const LineShape> shapes) {
  std::vector<std::size_t> lengths;
  for (const LineShape& shape : shapes) {
    if (shape.length > 0) lengths.push_back(shape.length);
  }
  std::sort(lengths.begin(), lengths.end());
  return lengths.empty() ? 0 : lengths[lengths.size() * 9 / 10];
}

/// Spares most short documents the look at every character. Only a line that ends without a
/// sentence mark, and has a line right after it, can speak for wrapping.
bool is_plainly_unwrapped(std::span<const std::string_view> lines) {
  int best_balance = 0;
  for (std::size_t index = 1; index < lines.size(); ++index) {
    const std::string_view line = lines[index - 1];
    const std::string_view next = lines[index];
    if (line.empty() || next.empty()) continue;
    if (!is_any_of(line.back(), ".!?")) {
      best_balance += 2;
    } else if (is_alphanumeric(next.front())) {
      --best_balance;
    }
  }
  return best_balance <= 0;
}

}  // namespace

bool is_hard_wrapped(std::span<const std::string_view> lines) {
  if (is_plainly_unwrapped(lines)) return false;
  std::vector<LineShape> shapes;
  for (const std::string_view line : lines) shapes.push_back(line_shape_of(line));
  const auto count = [&](bool LineShape::*trait) -> std::size_t {
    return std::count_if(shapes.begin(), shapes.end(),
                         [&](const auto& line) { return line.*trait; });
  };
  const std::size_t width = usual_width(shapes);
  if (width > kWidest || count(&LineShape::has_sentence_end) * 20 < shapes.size()) return false;
  const bool cased = count(&LineShape::has_capital) * 10 >= shapes.size();
  int balance = 0;
  for (std::size_t index = 1; index < shapes.size(); ++index) {
    const LineShape& line = shapes[index - 1];
    const LineShape& next = shapes[index];
    if (line.length == 0 || next.length == 0) continue;
    const bool full = width >= kNarrowest && 10 * (line.length + 1 + next.first_word) > 9 * width;
    const bool runs_on = !line.ends_sentence && (full || (cased && next.starts_in_lower_case));
    balance += runs_on ? 2 : -1;
  }
  return balance > 0;
}

}  // namespace pds
