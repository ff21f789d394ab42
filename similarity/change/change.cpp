#include "similarity/change/change.hpp"

#include <algorithm>
#include <numeric>

#include "base/random.hpp"
#include "similarity/dense/unit_length.hpp"
#include "similarity/senses/clustering.hpp"

namespace pds {
namespace {

constexpr int kShufflesForNoise = 60;
constexpr std::uint64_t kEnoughAsLarge = 15;

void shuffle_marks(std::span<float> marks, Random& random) {
  for (std::size_t left = marks.size(); left > 1; --left)
    std::swap(marks[left - 1], marks[random.below(left)]);
}

}  // namespace

TwoSides::TwoSides(const UseVectors& uses, std::span<const UseOrigin> origins) {
  std::vector<std::size_t> starts;
  for (std::size_t use = 0; use < origins.size(); ++use) {
    if (use > 0 && origins[use] == origins[use - 1]) continue;
    const bool same_document = use > 0 && origins[use].document == origins[use - 1].document;
    document_of_.push_back(use == 0 ? 0 : document_of_.back() + (same_document ? 0 : 1));
    in_a_.push_back(origins[use].is_b ? 0 : 1);
    if (!origins[use].is_b) documents_in_a_ = document_of_.back() + 1;
    starts.push_back(use);
    seed_ = mix_bits(seed_ + origins[use].document + 1);
  }
  units_ = starts.size();
  starts.push_back(origins.size());
  UseVectors means{units_, DenseRows(units_, uses.rows.width())};
  for (std::size_t unit = 0; unit < units_; ++unit) {
    const float weight = 1 / static_cast<float>(starts[unit + 1] - starts[unit]);
    for (std::size_t use = starts[unit]; use < starts[unit + 1]; ++use) {
      for (std::size_t i = 0; i < uses.rows.width(); ++i)
        means.rows[unit][i] += weight * uses[use][i];
    }
  }
  products_ = means.products();
  for (std::size_t unit = 0; unit < units_; ++unit) {
    const auto row = std::span(products_).subspan(unit * units_, units_);
    row[unit] = 0;
    row_sums_.push_back(std::accumulate(row.begin(), row.end(), 0.0));
  }
}

double TwoSides::distance_of(std::span<const float> in_a) const {
  double size_a = 0;
  double within_a = 0;
  double from_a = 0;
  double from_b = 0;
  for (std::size_t unit = 0; unit < units_; ++unit) {
    (in_a[unit] == 1 ? from_a : from_b) += row_sums_[unit];
    if (in_a[unit] == 0) continue;
    ++size_a;
    within_a += 2 * dot(in_a.first(unit), std::span(products_).subspan(unit * units_));
  }
  const double size_b = static_cast<double>(units_) - size_a;
  const double across = from_a - within_a;
  return 1 - profile_cosine(within_a / std::max(1.0, size_a * (size_a - 1)),
                            (from_b - across) / std::max(1.0, size_b * (size_b - 1)),
                            across / (size_a * size_b));
}

double TwoSides::distance() const {
  return distance_of(in_a_);
}

double TwoSides::change() const {
  Random random(1);
  std::vector<float> marks = in_a_;
  double squares = 0;
  for (int shuffle = 0; shuffle < kShufflesForNoise; ++shuffle) {
    shuffle_marks(marks, random);
    squares += std::pow(distance_of(marks), 2);
  }
  return std::clamp(distance() - 2 * std::sqrt(squares / kShufflesForNoise), 0.0, 1.0);
}

double TwoSides::mean_distance() const {
  const auto size_a = static_cast<std::size_t>(std::ranges::count(in_a_, 1.0F));
  double across = 0;
  for (std::size_t unit = size_a; unit < units_; ++unit)
    across += dot(in_a_, std::span(products_).subspan(unit * units_));
  return 1 - across / static_cast<double>(size_a * (units_ - size_a));
}

PermutationTest TwoSides::test(std::uint64_t most) const {
  // The same split, or its mirror image, must count as large despite rounding.
  const double observed = distance() - 1e-5;
  Random random(2, seed_);
  std::vector<float> documents(document_of_.back() + 1);
  std::fill_n(documents.begin(), documents_in_a_, 1.0F);
  std::vector<float> marks(units_);
  std::uint64_t as_large = 0;
  for (std::uint64_t shuffles = 1; shuffles <= most; ++shuffles) {
    shuffle_marks(documents, random);
    for (std::size_t unit = 0; unit < units_; ++unit) marks[unit] = documents[document_of_[unit]];
    if (distance_of(marks) >= observed && ++as_large == kEnoughAsLarge)
      return {static_cast<double>(as_large) / static_cast<double>(shuffles)};
  }
  return {static_cast<double>(as_large + 1) / static_cast<double>(most + 1), true};
}

std::vector<double> false_discovery_rates(std::span<const double> p_values) {
  std::vector<std::size_t> order(p_values.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t i) { return p_values[i]; });
  std::vector<double> rates(p_values.size());
  double least = 1;
  for (std::size_t rank = order.size(); rank > 0; --rank) {
    least = std::min(least, p_values[order[rank - 1]] * static_cast<double>(order.size()) /
                                static_cast<double>(rank));
    rates[order[rank - 1]] = least;
  }
  return rates;
}

}  // namespace pds
