#include "lm/estimation/kneser_ney_settings.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"

namespace pds {
namespace {

void check_rule(const DiscountRule& rule, std::string_view text) {
  if (rule.kind == DiscountRule::Kind::kFixed && !(rule.value >= 1e-6 && rule.value <= 1)) {
    throw UsageError("'{}' is not a discount; use single, modified or a number from 0.000001 to 1",
                     text);
  }
}

// Thresholds that never fall keep the prefix and the suffix of every n-gram that stays.
void check_rule(const PruneRule& rule) {
  if (rule.kind != PruneRule::Kind::kThresholds) return;
  if (rule.thresholds.empty() || rule.thresholds.front() != 0) {
    throw UsageError(
        "the pruning thresholds '{}' must start with 0, as in 0,0,1; to drop rare words, raise the "
        "corpus's minimum count",
        rule.to_string());
  }
  if (!std::ranges::is_sorted(rule.thresholds)) {
    throw UsageError("the pruning thresholds '{}' must not fall from one order to the next",
                     rule.to_string());
  }
}

}  // namespace

DiscountRule DiscountRule::parse(std::string_view text) {
  const std::string name = to_lower(trim(text));
  if (name == "single") return {Kind::kSingle};
  if (name == "modified") return {Kind::kModified};
  const DiscountRule rule{Kind::kFixed, parse_number<double>(name).value_or(0)};
  check_rule(rule, text);
  return rule;
}

std::string DiscountRule::to_string() const {
  if (kind == Kind::kFixed) return fmt::format("{}", value);
  return kind == Kind::kSingle ? "single" : "modified";
}

PruneRule PruneRule::parse(std::string_view text) {
  const std::string name = to_lower(trim(text));
  if (name == "none") return {Kind::kNone};
  if (name == "berkeley") return {Kind::kBerkeley};
  PruneRule rule{Kind::kThresholds};
  for (const std::string_view field : split(name, ',')) {
    const auto threshold = parse_number<std::uint32_t>(trim(field));
    if (!threshold) {
      throw UsageError("'{}' is not a pruning rule; use none, berkeley or counts such as 0,0,1",
                       text);
    }
    rule.thresholds.push_back(*threshold);
  }
  check_rule(rule);
  return rule;
}

std::string PruneRule::to_string() const {
  if (kind != Kind::kThresholds) return kind == Kind::kNone ? "none" : "berkeley";
  std::string text;
  for (const std::uint32_t count : thresholds) {
    text += (text.empty() ? "" : ",") + std::to_string(count);
  }
  return text;
}

std::uint32_t PruneRule::threshold(int length, int order) const {
  if (kind == Kind::kThresholds) {
    return thresholds[std::min<std::size_t>(length, thresholds.size()) - 1];
  }
  return kind == Kind::kBerkeley && length >= std::max(4, order - 1) ? 1 : 0;
}

void KneserNeySettings::check() const {
  if (order < 1 || order > kMaxOrder) {
    throw UsageError("a language model's order must be from 1 to {}, not {}", kMaxOrder, order);
  }
  check_rule(discount, discount.to_string());
  check_rule(prune);
}

std::string KneserNeySettings::to_string() const {
  return fmt::format("order={} discount={} prune={}", order, discount.to_string(),
                     prune.to_string());
}

}  // namespace pds
