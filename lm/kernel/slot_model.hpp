#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include "base/runtime.hpp"
#include "corpus/corpus.hpp"

namespace pds {

/// The words on each side of an empty slot, both in the order of the text.
struct SlotContext {
  std::span<const WordId> left;
  std::span<const WordId> right;
};

/// Up to `window` words a side of the word at `position`, inside its sentence. <s> and </s> take
/// a place when they fall inside the window.
SlotContext context_at(std::span<const WordId> tokens, Position position, int window);

/// Every word can fill a slot but the two sentence boundaries.
constexpr bool is_filler(WordId word) {
  return word != kSentenceStart && word != kSentenceEnd;
}

/// Places in a corpus where `word` stands.
struct ContextGroup {
  WordId word;
  std::span<const Position> positions;
};

/// Asks, for each group, for the sum of p(b|c) over its contexts c, for each b of `columns`.
struct SumRequest {
  std::span<const WordId> tokens;
  int window;
  std::span<const ContextGroup> groups;
  /// Fillers, in rising order.
  std::span<const WordId> columns;
  /// Leaves the group's own word out of each distribution.
  bool exclude_observed = false;
  /// About how much a model may allocate. Less means more passes.
  std::uint64_t working_bytes = std::uint64_t{3} << 30;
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

/// A model of p(b|c), the probability that b fills the slot of context c. It is all that PDS knows
/// of a language model. All calls are safe from several threads at once.
class SlotModel {
 public:
  virtual ~SlotModel() = default;

  virtual std::size_t vocabulary_size() const = 0;
  /// Sets `weights[b]` to log10 p(b|context) plus any one constant, for every word b; to minus
  /// infinity for a word that cannot fill the slot.
  virtual void log10_weights(const SlotContext& context, std::span<double> weights) const = 0;
  /// The default adds up `fill`, context by context.
  virtual void sum_distributions(const SumRequest& request, const Runtime& runtime,
                                 const GroupSink& sink) const;

  /// Equation 5: sets `probabilities[b]` to p(b|context). All are 0 if nothing can fill the slot.
  void fill(const SlotContext& context, std::span<double> probabilities) const;
  /// The same for a context that was seen with the word `observed`, which gets probability 0 if it
  /// is excluded. Returns what GroupSums calls `log10_observed`.
  double fill(const SlotContext& context, WordId observed, bool exclude_observed,
              std::span<double> probabilities) const;
};

}  // namespace pds
