#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <span>
#include <vector>

#include "similarity/dense/dense_rows.hpp"

namespace pds {

/// Where a use comes from. The uses of one unit, which is a document or a part of one, count as one
/// observation.
struct UseOrigin {
  bool is_b;
  std::uint32_t document;
  std::uint32_t unit;

  auto operator<=>(const UseOrigin&) const = default;  // NOLINT(modernize-use-nullptr)
};

struct PermutationTest {
  double p = 1;
  /// Whether more shuffles could give a smaller p.
  bool ran_out = false;
};

/// One word's uses in two parts of a corpus.
class TwoSides {
 public:
  /// `origins` are sorted, one for each use, with at least two units on each side.
  TwoSides(const DenseRows& uses, std::span<const UseOrigin> origins);

  /// 1 less the profile_cosine of the two sides.
  double distance() const { return distance_; }
  /// The distance, less twice its root mean square when the units are shuffled; from 0 to 1.
  double change() const;
  /// The mean cosine distance between a unit of each side. It is large for any word whose uses
  /// vary, whether or not the sides differ.
  double mean_distance() const;
  /// How often the distance is as large when whole documents are shuffled. It stops at `most`
  /// shuffles, or once that has happened often enough (Besag and Clifford 1991).
  PermutationTest test(std::uint64_t most) const;

 private:
  /// So many splits of the units are measured at once, as one product of matrices.
  static constexpr std::size_t kSplits = DenseRows::kPadding;

  /// `in_a` has a row for each unit and a column for each split. A distance is between the units
  /// that have 1 in its column, and those that have 0.
  std::array<double, kSplits> distances_of(const DenseRows& in_a) const;

  std::size_t units_ = 0;
  /// Of each unit's mean with those of the earlier units; the rest of its row is 0.
  std::vector<float> products_;
  /// Of a unit's products with all the others.
  std::vector<double> row_sums_;
  /// The first so many are those of side A.
  std::size_t units_in_a_ = 0;
  double distance_ = 0;
  /// The documents are numbered from 0, those of side A first.
  std::vector<std::uint32_t> document_of_;
  std::size_t documents_in_a_ = 0;
  /// Differs between words. It comes from no float, whose last bits depend on the processor.
  std::uint64_t seed_ = 0;
};

/// The false discovery rate at which each p counts as a discovery (Benjamini and Hochberg 1995).
std::vector<double> false_discovery_rates(std::span<const double> p_values);

}  // namespace pds
