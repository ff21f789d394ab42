#pragma once

#include "similarity/senses/use_space.hpp"

namespace pds {

/// The cosine of two groups' profiles, from the mean product of two *different* uses within the
/// first, within the second, and across them. Unlike the cosine of their means, it does not fall
/// as the groups get smaller.
double profile_cosine(double within_a, double within_b, double across);

/// Average-linkage clustering down to `clusters`: the cluster of each item, named by one of its
/// items. `products` is the square matrix of their similarities.
std::vector<std::size_t> average_linkage(std::vector<float> products, std::size_t items,
                                         std::size_t clusters);

/// The senses of one word, the commonest first.
class SenseCentres {
 public:
  /// Makes a dozen clusters, and then merges those that are small, or that differ too little by the
  /// `rule`. There is at least one use.
  SenseCentres(const UseVectors& uses, const SenseRule& rule);

  std::size_t size() const { return centres_.size(); }
  std::size_t sense_of(std::span<const float> use) const;
  /// The cosine with the sense's centre.
  float nearness(std::span<const float> use, std::size_t sense) const;

 private:
  std::vector<std::vector<float>> centres_;
};

}  // namespace pds
