#include "lm/estimation/discounts.hpp"

#include <fmt/format.h>

#include <optional>

namespace pds {
namespace {

constexpr Discounts kFallback{{0, 0.5, 1, 1.5}};

Discounts same_for_all(double amount) {
  return {{0, amount, amount, amount}};
}

/// Ney, Essen and Kneser (1994): D = n1 / (n1 + 2 n2).
std::optional<Discounts> single_discount(const CountsOfCounts& n) {
  if (n[1] == 0) return std::nullopt;
  return same_for_all(static_cast<double>(n[1]) / static_cast<double>(n[1] + 2 * n[2]));
}

/// Chen and Goodman (1998), equation 26: D_k = k - (k + 1) D n_{k+1} / n_k.
std::optional<Discounts> modified_discounts(const CountsOfCounts& n) {
  if (n[1] == 0 || n[2] == 0 || n[3] == 0) return std::nullopt;
  Discounts discounts{};
  for (int k = 1; k <= 3; ++k) {
    // Whole numbers up to the one division, so that a discount of exactly 0 is seen as such.
    discounts.amounts[k] =
        k - (k + 1) * static_cast<double>(n[1]) * static_cast<double>(n[k + 1]) /
                (static_cast<double>(n[1] + 2 * n[2]) * static_cast<double>(n[k]));
    if (discounts.amounts[k] <= 0) return std::nullopt;
  }
  return discounts;
}

}  // namespace

Discounts estimate_discounts(const DiscountRule& rule, int length, const CountsOfCounts& counts,
                             Observer& observer) {
  if (rule.kind == DiscountRule::Kind::kFixed) return same_for_all(rule.value);
  const bool single = rule.kind == DiscountRule::Kind::kSingle;
  const bool no_ngrams = counts == CountsOfCounts{};
  if (no_ngrams || (single && length == 1)) return same_for_all(0);
  if (const auto estimate = single ? single_discount(counts) : modified_discounts(counts)) {
    return *estimate;
  }
  observer.warning(fmt::format(
      "the {}-grams' discounts cannot be estimated (those counted 1, 2, 3 and 4 times number {}, "
      "{}, {} and {}); that order falls back to 0.5, 1 and 1.5",
      length, counts[1], counts[2], counts[3], counts[4]));
  return kFallback;
}

}  // namespace pds
