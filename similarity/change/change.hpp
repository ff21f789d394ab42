#pragma once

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

/// One word's uses in two parts of a corpus, in fine clusters.
class TwoSides {
 public:
  /// `origins` are sorted, one for each use, with at least two units on each side. The uses are
  /// clustered once for each of the `widths`, which are those of Linkage::clusters_at.
  TwoSides(const DenseRows& uses, std::span<const UseOrigin> origins,
           std::span<const float> widths);

  /// How much a use's cluster tells of its side, from 0 to 1, averaged over the widths. For sides
  /// of one size this is the Jensen-Shannon divergence of their shares of the clusters.
  double divergence() const { return divergence_; }
  /// The divergence less its mean when the units are shuffled, or else 0.
  double change() const;
  /// How often the divergence is as large when whole documents are shuffled. It stops at `most`
  /// shuffles, or once that has happened often enough (Besag and Clifford 1991).
  PermutationTest test(std::uint64_t most) const;

 private:
  /// A use in one of its clusters.
  struct Member {
    std::uint32_t unit;
    std::uint32_t cluster;
    std::uint32_t weight;
  };

  /// Between the units that have 1 in `in_a`, and those that have 0.
  double divergence_of(std::span<const std::uint8_t> in_a) const;

  std::vector<Member> members_;
  /// The weight of each cluster, of all widths.
  std::vector<std::uint32_t> sizes_;
  /// x log x, up to the weight of all units.
  std::vector<double> logs_;
  std::uint32_t widths_;
  /// The first so many are those of side A.
  std::size_t units_in_a_ = 0;
  double divergence_ = 0;
  /// By unit. The documents are numbered from 0, those of side A first.
  std::vector<std::uint32_t> document_of_;
  std::size_t documents_in_a_ = 0;
  /// Differs between words. It comes from no float, whose last bits depend on the processor.
  std::uint64_t seed_ = 0;
};

/// What the change of a word's peers comes to.
struct PeerChange {
  double median;
  /// The upper quartile, plus one and a half times the range between the quartiles (Tukey's fence),
  /// or the 95th percentile if that is lower.
  double fence;
};

/// For each word, among the 200 that are nearest to it in the order of their `frequencies`.
std::vector<PeerChange> change_of_peers(std::span<const double> changes,
                                        std::span<const std::uint64_t> frequencies);

/// The false discovery rate at which each p counts as a discovery (Benjamini and Hochberg 1995).
std::vector<double> false_discovery_rates(std::span<const double> p_values);

}  // namespace pds
