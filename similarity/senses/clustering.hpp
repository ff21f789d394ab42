#pragma once

#include "similarity/senses/use_space.hpp"

namespace pds {

/// The cosine of two groups' profiles, from the mean product of two *different* uses within the
/// first, within the second, and across them. Unlike the cosine of their means, it does not fall
/// as the groups get smaller.
double profile_cosine(double within_a, double within_b, double across);

/// Average-linkage clustering by dot products, down to `clusters`: the cluster of each use, from 0.
std::vector<std::size_t> average_linkage(const DenseRows& uses, std::size_t clusters);

/// A row of length 1 for each sense of a word, the commonest first. It makes a dozen clusters of
/// the `uses`, of which there is at least one, and then merges those that are small, or that differ
/// too little by the `rule`.
DenseRows sense_centres(const DenseRows& uses, const SenseRule& rule);

/// For each use, the centre that has the highest dot product with it.
std::vector<std::size_t> nearest_centres(const DenseRows& uses, const DenseRows& centres);

}  // namespace pds
