#include "corpus/counting/division.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <tuple>
#include <utility>

#include "base/error.hpp"
#include "base/settings/setting.hpp"
#include "base/text.hpp"
#include "corpus/counting/matches.hpp"
#include "corpus/counting/steps.hpp"

namespace pds {
namespace {

/// Gives the parts to the field's values, which are numbered as in FieldValues. One more stands for
/// the documents that lack the field.
class Divider {
 public:
  Divider(const CorpusPart& documents, const FieldTable& table, const DivisionRule& rule,
          std::span<const std::uint32_t> uses)
      : table_(table),
        rule_(rule),
        lacking_(table.values.values.size()),
        sizes_(lacking_ + 1),
        part_of_value_(lacking_ + 1, Division::kInNone) {
    const DocumentLengths lengths(documents.corpus());
    made_.part_of.assign(lengths.size(), Division::kInNone);
    for (std::size_t document = 0; document < lengths.size(); ++document) {
      if (!documents.has(document)) continue;
      const std::uint32_t value = std::min(table.values.of_document[document], lacking_);
      made_.part_of[document] = value;
      sizes_[value].tokens += lengths[document];
      sizes_[value].uses += uses[document];
    }
    for (std::uint32_t value = 0; value < lacking_; ++value) {
      if (sizes_[value].tokens > 0) (table.reaches[value] ? ordered_ : texts_).push_back(value);
    }
  }

  Division divide() && {
    check_rule();
    if (!ordered_.empty()) add_ordered();
    add_texts();
    if (sizes_[lacking_].tokens > 0) add({&lacking_, 1}, {"(none)", field() + "=\"\""});
    if (!rule_.values.empty()) keep_asked();
    for (std::uint32_t& part : made_.part_of) {
      if (part != Division::kInNone) part = part_of_value_[part];
    }
    return std::move(made_);
  }

 private:
  /// A value after its number, or that of its step.
  using Placed = std::pair<double, std::uint32_t>;
  struct Size {
    std::uint64_t tokens = 0;
    std::uint64_t uses = 0;
  };

  bool is_of(FieldType::Kind kind) const { return table_.type.kind() == kind; }
  const std::string& text(std::uint32_t value) const { return table_.values.values[value].text; }
  const FieldTable::Reach& reach(std::uint32_t value, int custom = 0) const {
    return (*table_.reaches[value])[custom];
  }

  /// As a condition names it.
  std::string field() const {
    const auto& [name, notation] = table_.field;
    if (table_.type.may_hide_dates()) return with_notation(name, table_.type.notation());
    std::string named = with_notation(name, notation);
    if (notation.empty()) named.pop_back();
    return named;
  }
  std::string compare_text(std::string_view sign, std::uint32_t value) const {
    const std::string named =
        is_of(FieldType::Kind::kText) ? field() : with_notation(table_.field.name, "as-text");
    return fmt::format("{}{}{}", named, sign, in_quotes(text(value)));
  }

  void check_rule() const {
    if (rule_.step == 0U) throw UsageError("a step cannot be 0; give its width, such as 10");
    if (!rule_.unit.empty() && std::ranges::count(date_units(), rule_.unit) == 0)
      throw UsageError("{}", unknown_name("unit", rule_.unit, date_units()));
    if (!rule_.unit.empty() && !is_of(FieldType::Kind::kDate))
      throw UsageError("{} holds no dates; leave --unit out", table_.field.name);
    if (rule_.step && is_of(FieldType::Kind::kText))
      throw UsageError("{} holds text, which has no steps; leave --step out", table_.field.name);
  }

  void add(std::span<const std::uint32_t> values, Division::Part part) {
    for (const std::uint32_t value : values) part_of_value_[value] = made_.parts.size();
    made_.parts.push_back(std::move(part));
  }

  /// The largest unit of which the dates reach into three, or that one of them fills.
  std::string usual_unit() const {
    for (std::size_t unit = 0; unit + 1 < date_units().size(); ++unit) {
      const FieldSteps steps(date_units()[unit], 1);
      const FieldSteps finer(date_units()[unit + 1], 1);
      const auto is_coarse = [&](std::uint32_t value) {
        return finer.step_of(reach(value)[0]) != finer.step_of(reach(value)[1]);
      };
      if (rule_.step ||
          steps.step_of(reach(ordered_.back())[0]) >= steps.step_of(reach(ordered_[0])[0]) + 2 ||
          std::ranges::any_of(ordered_, is_coarse))
        return date_units()[unit];
    }
    return date_units().back();
  }

  /// Cuts values, which are in the order of their places, into one run for each place. If there are
  /// too many and no step was asked for, the runs are equal ranges from the first to the last.
  std::vector<std::span<const Placed>> runs_of(std::span<const Placed> placed) const {
    const auto cut = [&](const auto& key) {
      std::vector<std::span<const Placed>> runs;
      for (auto first = placed.begin(), end = first; first != placed.end(); first = end) {
        while (end != placed.end() && key(end->first) == key(first->first)) ++end;
        runs.emplace_back(first, end);
      }
      return runs;
    };
    auto runs = cut(std::identity());
    if (rule_.step || !rule_.values.empty() || runs.size() <= rule_.most_ranges) return runs;
    const auto most = static_cast<double>(rule_.most_ranges);
    const double least = placed.front().first;
    const double width = placed.back().first - least;
    return cut(
        [&](double at) { return std::min(most - 1, std::floor((at - least) / width * most)); });
  }

  void add(std::span<const Placed> run, Division::Part part) {
    for (const auto& [place, value] : run) part_of_value_[value] = made_.parts.size();
    made_.parts.push_back(std::move(part));
  }

  void add_ordered() {
    const bool are_whole = std::ranges::all_of(
        ordered_, [&](std::uint32_t value) { return std::fmod(reach(value)[0], 1) == 0; });
    if (is_of(FieldType::Kind::kDate)) {
      made_.unit = rule_.unit.empty() ? usual_unit() : rule_.unit;
    } else if (!rule_.step) {
      return add_numbers(are_whole);
    }
    made_.step = rule_.step.value_or(1);
    add_steps(FieldSteps(made_.unit, *made_.step), are_whole);
  }

  void add_numbers(bool are_whole) {
    if (!table_.values.doubt.empty()) throw Error("{}", table_.values.doubt);
    std::vector<Placed> placed;
    for (const std::uint32_t value : ordered_) placed.emplace_back(reach(value)[0], value);
    const auto operand = [&](std::uint32_t value) {
      return parse_number<double>(text(value)) ? text(value) : in_quotes(text(value));
    };
    for (const std::span<const Placed> run : runs_of(placed)) {
      const std::uint32_t first = run.front().second;
      const std::uint32_t last = run.back().second;
      Division::Part part{text(first), field() + '=' + operand(first), run.front().first,
                          run.back().first + (are_whole ? 1 : 0)};
      if (first != last) {
        part.name += "–" + text(last);
        part.condition =
            fmt::format("{0}>={1} and {0}<={2}", field(), operand(first), operand(last)) +
            without_doubts([](std::uint32_t) { return false; });
      }
      add(run, std::move(part));
    }
  }

  /// A condition is refused if it leaves a document in doubt, so this adds to it what leaves out
  /// the values that are no numbers or dates, and those that `overlap` its range.
  std::string without_doubts(const std::function<bool(std::uint32_t)>& overlap) const {
    std::string tests;
    for (const std::uint32_t value : texts_) {
      if (table_.reaches[value] ? overlap(value) : !says_missing(text(value)))
        tests += " and " + compare_text("!=", value);
    }
    return tests;
  }

  /// A value that is in no one step, such as "1848-52" among decades, counts as text.
  void add_steps(const FieldSteps& steps, bool are_whole) {
    std::vector<Placed> placed;
    for (const std::uint32_t value : ordered_) {
      const double step = steps.step_of(reach(value)[0]);
      if (step != steps.step_of(reach(value, 1)[0])) {
        const auto [one, other] = table_.type.customs();
        throw Error("'{}' can be read in two ways; name the field as '{}' or '{}'", text(value),
                    with_notation(table_.field.name, one), with_notation(table_.field.name, other));
      }
      if (step == steps.step_of(reach(value)[1])) {
        placed.emplace_back(step, value);
      } else {
        texts_.push_back(value);
      }
    }
    if (!std::ranges::is_sorted(placed)) std::ranges::sort(placed);
    for (const std::span<const Placed> run : runs_of(placed)) {
      const double first = run.front().first;
      const double last = run.back().first;
      if (first != last) made_.step.reset();
      Division::Part part = steps.part(first, last, field(), are_whole);
      part.condition += without_doubts([&](std::uint32_t value) {
        return steps.step_of(reach(value)[0]) <= last && first <= steps.step_of(reach(value)[1]);
      });
      add(run, std::move(part));
    }
  }

  /// A few keep their order. Of many, those that use the word at the highest rate come first.
  void add_texts() {
    constexpr std::size_t kFew = 12;
    // One value is not worth calling "(others)".
    const bool has_others =
        rule_.values.empty() && !texts_.empty() && texts_.size() - 1 > rule_.most_values;
    const std::size_t count = has_others ? rule_.most_values : texts_.size();
    const std::span shown = std::span(texts_).first(count);
    const std::span others = std::span(texts_).subspan(count);
    if (texts_.size() > kFew || !others.empty()) {
      std::ranges::nth_element(texts_, texts_.begin() + count, std::greater(), [&](auto value) {
        return std::tuple(sizes_[value].uses, sizes_[value].tokens, ~value);
      });
      std::ranges::sort(shown, std::greater(), [&](std::uint32_t value) {
        const auto [tokens, uses] = sizes_[value];
        return std::pair(static_cast<double>(uses) / static_cast<double>(tokens), ~value);
      });
    }
    for (const std::uint32_t value : shown)
      add({&value, 1}, {text(value), compare_text("=", value)});
    if (others.empty()) return;
    const bool is_all_text = is_of(FieldType::Kind::kText);
    std::vector<std::string> tests;
    for (const std::uint32_t value : is_all_text ? shown : others)
      tests.push_back(compare_text(is_all_text ? "!=" : "=", value));
    if (is_all_text) tests.push_back(field() + "!=\"\"");
    add(others, {"(others)", fmt::to_string(fmt::join(tests, is_all_text ? " and " : " or "))});
  }

  std::uint32_t part_named(const std::string& name) const {
    auto part = std::ranges::find(made_.parts, name, &Division::Part::name);
    if (part == made_.parts.end()) {
      part = std::ranges::find(made_.parts, to_lower(name),
                               [](const Division::Part& one) { return to_lower(one.name); });
    }
    if (part != made_.parts.end()) return part - made_.parts.begin();
    for (const std::uint32_t value : ordered_) {
      if (text(value) == name) return part_of_value_[value];
    }
    std::vector<std::string> names;
    for (const Division::Part& one : made_.parts) names.push_back(one.name);
    throw Error("none of these documents has '{}' as its {}; did you mean '{}'?", name,
                table_.field.name, nearest_spelling(name, names));
  }

  void keep_asked() {
    std::vector<std::uint32_t> places(made_.parts.size(), Division::kInNone);
    std::vector<Division::Part> asked;
    for (const std::string& name : rule_.values) {
      const std::uint32_t part = part_named(to_nfc(name));
      if (places[part] != Division::kInNone) continue;
      places[part] = asked.size();
      asked.push_back(made_.parts[part]);
    }
    made_.parts = std::move(asked);
    for (std::uint32_t& part : part_of_value_) {
      if (part != Division::kInNone) part = places[part];
    }
  }

  const FieldTable& table_;
  const DivisionRule& rule_;
  std::uint32_t lacking_;
  std::vector<Size> sizes_;
  /// The values that the documents have.
  std::vector<std::uint32_t> ordered_;
  std::vector<std::uint32_t> texts_;
  std::vector<std::uint32_t> part_of_value_;
  /// Until the end, its `part_of` has values.
  Division made_;
};

}  // namespace

FieldTable::FieldTable(const Documents& documents, const FieldRef& named)
    : field(named), type(documents.type_of(named)), values(values_of(documents, named)) {
  const auto reach_of = [&](const Extent& extent) -> Reach {
    const auto place = [&](long double point) {
      return static_cast<double>(
          type.kind() == FieldType::Kind::kDate ? std::floor(point / 86400e6L) : point);
    };
    return {place(extent.first), place(extent.last)};
  };
  for (const FieldValues::Value& value : values.values) {
    auto& reach = reaches.emplace_back();
    if (const auto meaning = value.place ? type.read(value.text) : std::nullopt)
      reach = {reach_of(meaning->by_custom[0]), reach_of(meaning->by_custom[1])};
  }
}

const std::vector<std::string>& date_units() {
  static const std::vector<std::string> units = {"year", "month", "day"};
  return units;
}

Division divide(const CorpusPart& documents, const FieldTable& table, const DivisionRule& rule,
                std::span<const std::uint32_t> uses) {
  return Divider(documents, table, rule, uses).divide();
}

}  // namespace pds
