#include "corpus/counting/clumping.hpp"

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <boost/math/special_functions/beta.hpp>
#include <boost/math/special_functions/gamma.hpp>
#include <cmath>

namespace pds {
namespace {

constexpr boost::math::policies::policy<boost::math::policies::promote_double<false>> kInDoubles;

/// The sum of (x - rate n)^2.
double squared_residuals(const UsesInPart& sums, double rate) {
  return std::max(0.0, static_cast<double>(sums.word.squares) -
                           2 * rate * static_cast<double>(sums.word.products) +
                           rate * rate * static_cast<double>(sums.part.squares));
}

/// How many documents of equal length would tell as much.
double effective_documents(const LengthSums& part) {
  const auto tokens = static_cast<double>(part.tokens);
  return part.tokens == 0 ? 1 : tokens * tokens / static_cast<double>(part.squares);
}

/// The variance of the count, from how the documents differ. One document gives 0.
double variance_of_count(const UsesInPart& sums) {
  const double documents = effective_documents(sums.part);
  return documents <= 1 ? 0 : squared_residuals(sums, sums.rate()) * documents / (documents - 1);
}

double design_effect(const UsesInPart& sums) {
  return variance_of_count(sums) / std::max(1U, sums.word.uses);
}

/// The degrees of freedom of that. Documents without the word say nothing of its clumps.
double freedom_of_effect(const UsesInPart& sums) {
  return std::clamp<double>(effective_documents(sums.part) - 1, 0, sums.word.documents);
}

/// The parts, with one of a single document joined to those after it, or at the end to those
/// before.
std::vector<UsesInPart> without_lone_documents(std::span<const UsesInPart> parts) {
  std::vector<UsesInPart> groups;
  for (const UsesInPart& part : parts) {
    if (groups.empty() || groups.back().part.documents > 1) groups.emplace_back();
    groups.back() += part;
  }
  if (groups.size() > 1 && groups.back().part.documents < 2) {
    groups.end()[-2] += groups.back();
    groups.pop_back();
  }
  return groups;
}

/// Given their sum, the count in a is binomial.
RateContrast contrast_counts(double uses_a, double tokens_a, double uses_b, double tokens_b,
                             double effect) {
  constexpr double kSureLevel = 0.001;
  RateContrast found{
      .log_ratio = std::log2(std::max(uses_a, 0.5) / tokens_a / (std::max(uses_b, 0.5) / tokens_b)),
      .is_commoner_in_a = uses_a * tokens_b > uses_b * tokens_a};
  if (uses_a * tokens_b == uses_b * tokens_a) return found;
  if (!found.is_commoner_in_a) {
    std::swap(uses_a, uses_b);
    std::swap(tokens_a, tokens_b);
  }
  const double more = uses_a / effect;
  const double fewer = uses_b / effect + 1;
  found.p = std::min(
      1.0, 2 * boost::math::ibeta(more, fewer, tokens_a / (tokens_a + tokens_b), kInDoubles));
  if (found.p >= kSureLevel) return found;
  double rest = 0;
  const double share = boost::math::ibeta_inv(more, fewer, kSureLevel / 2, &rest, kInDoubles);
  const double bound = std::max(0.0, std::log2(share / rest * tokens_b / tokens_a));
  found.sure_log_ratio = found.is_commoner_in_a ? bound : 0 - bound;
  return found;
}

}  // namespace

std::vector<RateInterval> rate_intervals(std::span<const UsesInPart> parts) {
  constexpr double kTail = 0.025;
  constexpr double kNormalQuantile = 1.959964;
  // The most that the other parts count for, as degrees of freedom: in the estimate, and in its
  // precision.
  constexpr double kBorrowedWeight = 4;
  constexpr double kBorrowedFreedom = 30;
  double variance = 0;
  double uses = 0;
  double freedom = 0;
  for (const UsesInPart& group : without_lone_documents(parts)) {
    variance += variance_of_count(group);
    uses += group.word.uses;
    freedom += freedom_of_effect(group);
  }
  const double pooled = std::max(1.0, variance / std::max(1.0, uses));

  std::vector<RateInterval> intervals;
  for (const UsesInPart& sums : parts) {
    const double own = freedom_of_effect(sums);
    const double others = std::max(0.0, freedom - own);
    const double borrowed = std::min(others, kBorrowedWeight);
    const double effect =
        own + borrowed > 0 ? (own * design_effect(sums) + borrowed * pooled) / (own + borrowed) : 1;
    const boost::math::students_t_distribution<double, std::decay_t<decltype(kInDoubles)>> student(
        std::max(1.0, effective_documents(sums.part) - 1 + std::min(others, kBorrowedFreedom)));
    const double clump =
        std::max(1.0, effect) * std::pow(quantile(student, 1 - kTail) / kNormalQuantile, 2);
    const double count = sums.word.uses / clump;
    const double scale = clump / std::max(1.0, static_cast<double>(sums.part.tokens));
    intervals.push_back({count > 0 ? scale * boost::math::gamma_p_inv(count, kTail, kInDoubles) : 0,
                         scale * boost::math::gamma_p_inv(count + 1, 1 - kTail, kInDoubles)});
  }
  return intervals;
}

RateContrast contrast_rates(const UsesInPart& a, const UsesInPart& b) {
  UsesInPart both = a;
  both += b;
  const auto tokens_a = static_cast<double>(a.part.tokens);
  const auto tokens_b = static_cast<double>(b.part.tokens);
  // If the parts clump differently, the smaller one decides how far their rates may differ.
  const double apart =
      (tokens_b * design_effect(a) + tokens_a * design_effect(b)) / (tokens_a + tokens_b);
  // The variance of both together has the very difference in it, and that within the parts is too
  // small if a few documents happen to agree. The more of them do, the more it is believed.
  constexpr double kFewDocuments = 3;
  const double within =
      (variance_of_count(a) + variance_of_count(b)) / std::max(1U, both.word.uses);
  const auto agreeing = static_cast<double>(std::min<std::uint64_t>(
      {(a.rate() > b.rate() ? a : b).word.documents, a.part.documents, b.part.documents}));
  const double pooled = within + std::max(0.0, design_effect(both) - within) * kFewDocuments /
                                     std::max(kFewDocuments, agreeing);
  return contrast_counts(a.word.uses, tokens_a, b.word.uses, tokens_b,
                         std::max({1.0, pooled, apart}));
}

RateContrast contrast_rates(const UsesInPart& a, double uses_b, double tokens_b) {
  const auto tokens_a = static_cast<double>(a.part.tokens);
  const double rate = (a.word.uses + uses_b) / (tokens_a + tokens_b);
  const double effect =
      squared_residuals(a, rate) / std::max<double>({1, 1.0 * a.word.uses, rate * tokens_a});
  return contrast_counts(a.word.uses, tokens_a, uses_b, tokens_b, std::max(1.0, effect));
}

}  // namespace pds
