#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

namespace pds {

/// Equation 3: p(b|a) is the mean of p(b|c) over the contexts c of the group a.
class Profile {
 public:
  /// Over so many words b, and of no context yet.
  explicit Profile(std::size_t words) : sums_(words) {}
  /// Of `contexts` that a slot model has summed by itself.
  Profile(std::span<const double> sums, std::size_t contexts)
      : sums_(sums.begin(), sums.end()), contexts_(contexts) {}

  /// `distributions` has a row of p(b|c) for each further context.
  void add(std::span<const double> distributions) {
    for (; !distributions.empty(); distributions = distributions.subspan(sums_.size())) {
      for (std::size_t b = 0; b < sums_.size(); ++b) sums_[b] += distributions[b];
      ++contexts_;
    }
  }
  std::size_t size() const { return sums_.size(); }
  /// p(b|a), which is 0 without contexts.
  double operator[](std::size_t b) const {
    return sums_[b] / static_cast<double>(std::max<std::size_t>(1, contexts_));
  }

 private:
  std::vector<double> sums_;
  std::size_t contexts_ = 0;
};

}  // namespace pds
