#pragma once

#include <cstdint>
#include <span>

#include "lm/kernel/template_matches.hpp"

namespace pds {

/// What the first sweep finds out about a context. It does not depend on the other contexts.
struct ContextState {
  /// How its distribution can be added to a sum without losing precision.
  enum class Way : std::uint8_t {
    kSwept,
    kAlone,         ///< Its weights are small differences of large ones.
    kInLogarithms,  ///< They leave the range of a double; the numbers below mean nothing.
  };

  double normalizer;  ///< Z
  double observed;    ///< The observed word's weight.
  std::uint32_t observed_column;
  Way way;
};

/// The lists of some contexts, and what turns them into weights.
struct MatchedContexts {
  const TemplateMatches& matches;
  const ColumnOrder& columns;
  std::span<const double> unigrams;  ///< By column.
  bool exclude_observed;

  /// The plain way: multiplies all of a context's lists into the unigrams. The observed word's
  /// weight still lacks `log10_observed_only`.
  void weigh(std::uint32_t context, std::span<double> weights) const;
};

/// Fills in `states`, whose `observed_column` is given. Advances `progress` by `units` a context.
void find_normalizers(const MatchedContexts& contexts, std::span<ContextState> states, int threads,
                      Progress& progress, std::uint64_t units);

}  // namespace pds
