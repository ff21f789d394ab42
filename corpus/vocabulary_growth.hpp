#pragma once

#include <cmath>

namespace pds {

/// About how many distinct words occur `min_count` times in so many tokens of prose. It is Heaps'
/// law, through open-100m: 28,000 words of its 117M tokens occur 100 times.
inline double expected_words(double tokens, double min_count = 1) {
  return 28'000 * std::pow(tokens / min_count / 1.17e6, 0.6);
}

}  // namespace pds
