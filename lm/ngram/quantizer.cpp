#include "lm/ngram/quantizer.hpp"

#include <algorithm>
#include <numeric>
#include <queue>
#include <span>
#include <utility>

namespace pds {
namespace {

/// A run of the sorted sample, which one centre stands for.
struct ValueGroup {
  explicit ValueGroup(std::span<const float> sorted) : values(sorted), mean(sorted.front()) {
    if (values.front() == values.back()) return;
    mean = std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
    for (const float value : values) squared_error += (value - mean) * (value - mean);
  }
  bool operator<(const ValueGroup& other) const {
    return std::pair(squared_error, mean) < std::pair(other.squared_error, other.mean);
  }

  std::span<const float> values;
  double mean;
  double squared_error = 0;
};

}  // namespace

Quantizer::Quantizer(std::vector<float> sample, std::size_t most) {
  if (sample.empty()) sample = {0};
  std::ranges::sort(sample);
  std::priority_queue<ValueGroup> groups;
  groups.emplace(sample);
  while (groups.size() < most && groups.top().squared_error > 0) {
    const ValueGroup worst = groups.top();
    groups.pop();
    // Neither part is empty, even if the mean was rounded onto an end.
    const std::size_t cut = std::clamp<std::size_t>(
        std::ranges::upper_bound(worst.values, worst.mean) - worst.values.begin(), 1,
        std::ranges::lower_bound(worst.values, worst.values.back()) - worst.values.begin());
    groups.emplace(worst.values.first(cut));
    groups.emplace(worst.values.subspan(cut));
  }
  for (; !groups.empty(); groups.pop()) centers_.push_back(static_cast<float>(groups.top().mean));
  std::ranges::sort(centers_);
  borders_.resize(centers_.size());
  for (std::size_t i = 1; i < centers_.size(); ++i) {
    borders_[i] = std::midpoint<double>(centers_[i - 1], centers_[i]);
  }
}

}  // namespace pds
