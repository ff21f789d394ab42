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

  /// 1, 2, 5, 10, 20 and so on; for months and days, what the calendar has.
  std::size_t least_round_step(std::size_t most) const {
    std::vector<std::size_t> widths = {1, 2, 5};
    if (made_.unit == "month") widths = {1, 3, 6};
    if (made_.unit == "day") widths = {1, 7};
    for (std::size_t i = 0;; ++i) {
      const std::size_t width = widths[i];
      widths.push_back(made_.unit == "month" || made_.unit == "day" ? 2 * widths.back()
                                                                    : 10 * width);
      const FieldSteps steps(made_.unit, width);
      std::size_t count = 0;
      double last = NAN;
      for (auto value = ordered_.begin(); value != ordered_.end() && count <= most; ++value) {
        const double step = steps.step_of(reach(*value)[0]);
        if (std::exchange(last, step) != step) ++count;
      }
      if (count <= most || width > SIZE_MAX / 100) return width;
    }
  }

  void add_ordered() {
    const std::size_t most = rule_.values.empty() ? rule_.most_steps : SIZE_MAX;
    const bool are_whole = std::ranges::all_of(
        ordered_, [&](std::uint32_t value) { return std::fmod(reach(value)[0], 1) == 0; });
    if (is_of(FieldType::Kind::kDate)) {
      made_.unit = rule_.unit.empty() ? usual_unit() : rule_.unit;
    } else if (!rule_.step && ordered_.size() <= most) {
      if (!table_.values.doubt.empty()) throw Error("{}", table_.values.doubt);
      for (const std::uint32_t value : ordered_) {
        const double number = reach(value)[0];
        const bool is_plain = parse_number<double>(text(value)).has_value();
        add({&value, 1},
            {text(value), field() + '=' + (is_plain ? text(value) : in_quotes(text(value))), number,
             number + (are_whole ? 1 : 0)});
      }
      return;
    }
    made_.step = rule_.step ? *rule_.step : least_round_step(most);
    add_steps(FieldSteps(made_.unit, *made_.step), are_whole);
  }

  /// A value that is in no one step, such as "1848-52" among decades, counts as text.
  void add_steps(const FieldSteps& steps, bool are_whole) {
    std::vector<std::pair<double, std::uint32_t>> placed;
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
    for (auto next = placed.begin(); next != placed.end();) {
      const double step = next->first;
      std::vector<std::uint32_t> values;
      for (; next != placed.end() && next->first == step; ++next) values.push_back(next->second);
      Division::Part part = steps.part(step, field(), are_whole);
      // A condition is refused if it leaves a document in doubt.
      for (const std::uint32_t value : texts_) {
        if (table_.reaches[value]
                ? steps.step_of(reach(value)[0]) <= step && step <= steps.step_of(reach(value)[1])
                : !says_missing(text(value)))
          part.condition += " and " + compare_text("!=", value);
      }
      add(values, std::move(part));
    }
  }

  /// A few keep their order. Of many, those that use the word at the highest rate come first.
  void add_texts() {
    constexpr std::size_t kFew = 12;
    const std::size_t count =
        rule_.values.empty() ? std::min(rule_.most_values, texts_.size()) : texts_.size();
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
    const auto part = std::ranges::find(made_.parts, name, &Division::Part::name);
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
