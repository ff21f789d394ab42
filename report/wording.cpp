#include "report/wording.hpp"

#include <fmt/ranges.h>

#include <cmath>

namespace pds::report {

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
  return fmt::format("{}", fmt::join(parts, separator));
}

std::string grouped(std::uint64_t number) {
  if (number < 1000) return std::to_string(number);
  return fmt::format("{},{:03}", grouped(number / 1000), number % 1000);
}

std::string counted(std::uint64_t number, std::string_view noun) {
  return fmt::format("{} {}{}", grouped(number), noun, number == 1 ? "" : "s");
}

std::string score_text(std::optional<double> value) {
  if (!value) return "undefined";
  return fmt::format("{}{:.3f}", *value <= -0.0005 ? "−" : "", std::abs(*value));
}

std::string signed_text(double value) {
  return (value >= 0.0005 ? "+" : "") + score_text(value);
}

std::string interval_text(const std::optional<Interval>& interval) {
  if (!interval) return "";
  return fmt::format("[{}, {}]", score_text(interval->low), score_text(interval->high));
}

std::string p_text(double p) {
  if (p < 0.001) return "p < 0.001";
  return fmt::format("p = {:.{}f}", p, p < 0.1 ? 3 : 2);
}

std::string duration_text(double seconds) {
  if (seconds < 59.95) return fmt::format("{:.1f} s", seconds);
  const auto whole = std::llround(seconds);
  if (whole < 3600) return fmt::format("{} min {:02} s", whole / 60, whole % 60);
  return fmt::format("{} h {:02} min", whole / 3600, whole / 60 % 60);
}

std::string window_label(std::optional<int> window) {
  return window ? fmt::format("W-{}", *window) : "–";
}

std::string pos_word(std::string_view pos) {
  if (pos == "VERB") return "verb";
  if (pos == "NOUN") return "noun";
  if (pos == "ADJ") return "adjective";
  return pos == "ADV" ? "adverb" : std::string(pos);
}

std::string task_word(std::string_view task) {
  return task == "neighbors" ? "neighbours" : std::string(task);
}

std::string measure_label(const MeasureId& id) {
  if (!id.metric.starts_with("P@")) return fmt::format("{} {}", id.task, id.metric);
  return fmt::format("{} {} {}", pos_word(id.pos), task_word(id.task), id.metric);
}

std::string capitalized(std::string text) {
  if (!text.empty() && text[0] >= 'a' && text[0] <= 'z') text[0] -= 'a' - 'A';
  return text;
}

}  // namespace pds::report
