#pragma once

#include <functional>
#include <span>

#include "base/runtime.hpp"
#include "corpus/occurrence.hpp"

namespace pds {

/// How a slot's weights become the distribution p(·|c).
struct Normalization {
  /// Leaves the observed word out.
  bool exclude_observed = false;
  /// Each weight is raised to the power 1 / temperature. Above 1, a word must fit many contexts
  /// fairly well to get a large sum, and no longer a single one very well.
  double temperature = 1;
};

/// Asks, for each group, for the sum of p(b|c) over its contexts c, for each b of `columns`.
struct SumRequest {
  std::span<const Group> groups;
  /// Fillers, in rising order.
  std::span<const WordId> columns;
  Normalization normalization;
};

struct GroupSums {
  std::size_t group;
  /// One for each column.
  std::span<const double> sums;
  /// For each context, log10 of the observed word's weight over the normaliser. That is
  /// log10 p(word|c), unless the word is left out of the normaliser.
  std::span<const float> log10_observed;
};

/// Called once for each group, in any order and from several threads at once.
using GroupSink = std::function<void(const GroupSums&)>;

/// Turns the log10 `weights` of a context that was seen with the word `observed` into
/// probabilities, and returns what GroupSums calls `log10_observed`.
double normalize_seen(std::span<double> weights, WordId observed, Normalization normalization);

/// Sets the log10 weight of every word in the slot of one occurrence.
using WeighSlot =
    std::function<void(Position start, std::uint32_t length, std::span<double> weights)>;

/// The plain way to answer a request: one whole distribution after another.
void sum_one_by_one(const SumRequest& request, std::size_t vocabulary_size, const WeighSlot& weigh,
                    const Runtime& runtime, const GroupSink& sink);

}  // namespace pds
