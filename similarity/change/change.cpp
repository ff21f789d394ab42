#include "similarity/change/change.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/random.hpp"
#include "similarity/dense/matrices.hpp"
#include "similarity/dense/row_products.hpp"
#include "similarity/senses/clustering.hpp"

namespace pds {
namespace {

constexpr std::size_t kShufflesForNoise = 60;
constexpr std::uint64_t kEnoughAsLarge = 15;

void shuffle_marks(std::span<float> marks, Random& random) {
  for (std::size_t left = marks.size(); left > 1; --left)
    std::swap(marks[left - 1], marks[random.below(left)]);
}

}  // namespace

TwoSides::TwoSides(const DenseRows& uses, std::span<const UseOrigin> origins) {
  std::vector<std::size_t> unit_of;
  for (std::size_t use = 0; use < origins.size(); ++use) {
    if (use == 0 || origins[use] != origins[use - 1]) {
      const bool same_document = use > 0 && origins[use].document == origins[use - 1].document;
      document_of_.push_back(use == 0 ? 0 : document_of_.back() + (same_document ? 0 : 1));
      units_in_a_ += origins[use].is_b ? 0 : 1;
      if (!origins[use].is_b) documents_in_a_ = document_of_.back() + 1;
      seed_ = mix_bits(seed_ + origins[use].document + 1);
      ++units_;
    }
    unit_of.push_back(units_ - 1);
  }
  products_ = products_with_earlier(means_by_label(uses, unit_of, units_));
  row_sums_.resize(units_);
  DenseRows in_a(units_, kSplits);
  for (std::size_t unit = 0; unit < units_; ++unit) {
    const auto row = std::span(products_).subspan(unit * units_, unit);
    for (std::size_t other = 0; other < unit; ++other) row_sums_[other] += row[other];
    row_sums_[unit] = std::accumulate(row.begin(), row.end(), 0.0);
    in_a[unit][0] = unit < units_in_a_ ? 1 : 0;
  }
  distance_ = distances_of(in_a)[0];
}

std::array<double, TwoSides::kSplits> TwoSides::distances_of(const DenseRows& in_a) const {
  const std::vector<const float*> marks = in_a.list();
  // For a few units at a time, the sums of their products with the earlier units of side A.
  DenseRows sums(kTileRows, kSplits);
  std::array<float*, kTileRows> rows{};
  for (std::size_t i = 0; i < kTileRows; ++i) rows[i] = sums[i];
  std::array<float, kSplits> size_a{};
  std::array<double, kSplits> within_a{};
  std::array<double, kSplits> from_a{};
  Prefetcher none;
  for (std::size_t first = 0; first < units_; first += kTileRows) {
    const std::size_t end = std::min(first + kTileRows, units_);
    store_sums(Store::kSet,
               DenseSums{std::span(rows).first(end - first), std::span(marks).first(end),
                         &products_[first * units_], units_, 1},
               {0, kSplits}, none);
    for (std::size_t unit = first; unit < end; ++unit) {
      for (std::size_t split = 0; split < kSplits; ++split) {
        const float mark = marks[unit][split];
        size_a[split] += mark;
        within_a[split] += mark * rows[unit - first][split];
        from_a[split] += mark * row_sums_[unit];
      }
    }
  }
  const double from_all = std::accumulate(row_sums_.begin(), row_sums_.end(), 0.0);
  std::array<double, kSplits> distances{};
  for (std::size_t split = 0; split < kSplits; ++split) {
    const double a = size_a[split];
    const double b = static_cast<double>(units_) - a;
    const double across = from_a[split] - 2 * within_a[split];
    distances[split] =
        1 - profile_cosine(2 * within_a[split] / std::max(1.0, a * (a - 1)),
                           (from_all - from_a[split] - across) / std::max(1.0, b * (b - 1)),
                           across / (a * b));
  }
  return distances;
}

double TwoSides::change() const {
  Random random(1);
  std::vector<float> marks(units_);
  std::fill_n(marks.begin(), units_in_a_, 1.0F);
  DenseRows in_a(units_, kSplits);
  double squares = 0;
  for (std::size_t done = 0; done < kShufflesForNoise; done += kSplits) {
    const std::size_t count = std::min(kSplits, kShufflesForNoise - done);
    for (std::size_t split = 0; split < count; ++split) {
      shuffle_marks(marks, random);
      for (std::size_t unit = 0; unit < units_; ++unit) in_a[unit][split] = marks[unit];
    }
    const auto distances = distances_of(in_a);
    for (const double one : std::span(distances).first(count)) squares += one * one;
  }
  return std::clamp(distance() - 2 * std::sqrt(squares / kShufflesForNoise), 0.0, 1.0);
}

double TwoSides::mean_distance() const {
  double across = 0;
  for (std::size_t unit = units_in_a_; unit < units_; ++unit)
    across =
        std::accumulate(&products_[unit * units_], &products_[unit * units_ + units_in_a_], across);
  return 1 - across / static_cast<double>(units_in_a_ * (units_ - units_in_a_));
}

PermutationTest TwoSides::test(std::uint64_t most) const {
  // The same split, or its mirror image, must count as large despite rounding.
  const double observed = distance() - 1e-5;
  Random random(2, seed_);
  std::vector<float> documents(document_of_.back() + 1);
  std::fill_n(documents.begin(), documents_in_a_, 1.0F);
  DenseRows in_a(units_, kSplits);
  std::uint64_t as_large = 0;
  for (std::uint64_t shuffles = 0; shuffles < most;) {
    for (std::size_t split = 0; split < kSplits; ++split) {
      shuffle_marks(documents, random);
      for (std::size_t unit = 0; unit < units_; ++unit)
        in_a[unit][split] = documents[document_of_[unit]];
    }
    for (const double shuffled : distances_of(in_a)) {
      if (++shuffles > most) break;
      if (shuffled >= observed && ++as_large == kEnoughAsLarge)
        return {static_cast<double>(as_large) / static_cast<double>(shuffles)};
    }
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
