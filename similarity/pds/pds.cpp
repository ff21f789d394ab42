#include "similarity/pds/pds.hpp"

#include <algorithm>
#include <cmath>

#include "base/parallel.hpp"
#include "similarity/pds/profile.hpp"

namespace pds {

Profiles compute_profiles(const SlotModel& model, const Corpus& corpus,
                          std::span<const Group> groups, std::span<const WordId> words,
                          Normalization normalization, const Runtime& runtime) {
  // A model sums for distinct words in rising order, and two senses share their word.
  std::vector<WordId> columns(words.begin(), words.end());
  std::ranges::sort(columns);
  columns.erase(std::unique(columns.begin(), columns.end()), columns.end());
  std::vector<std::size_t> column_of;
  for (const WordId b : words)
    column_of.push_back(std::ranges::lower_bound(columns, b) - columns.begin());
  std::vector<std::size_t> starts = {0};
  for (const Group& group : groups) starts.push_back(starts.back() + group.size());

  Profiles profiles{BigVector<float>(groups.size() * words.size()),
                    BigVector<float>(starts.back(), 0)};
  model.sum_distributions(
      corpus, {groups, columns, normalization}, runtime, [&](const GroupSums& of_a) {
        const std::size_t a = of_a.group;
        const Profile profile(of_a.sums, groups[a].size());
        for (std::size_t b = 0; b < words.size(); ++b)
          profiles.roots[a * words.size() + b] =
              static_cast<float>(std::sqrt(profile[column_of[b]]));
        std::ranges::copy(of_a.log10_observed, profiles.log10_observed.data() + starts[a]);
      });
  return profiles;
}

void multiply_profiles(const Profiles& profiles, std::size_t first, SymmetricScores& scores,
                       const Runtime& runtime) {
  const std::size_t size = scores.size();
  const std::size_t end = first + profiles.roots.size() / size;
  const auto root = [&](std::size_t b, std::size_t given) {
    return profiles.roots[(given - first) * size + b];
  };
  parallel_blocks(size, 32, runtime.threads, [&](std::size_t from, std::size_t to, int) {
    for (std::size_t a = std::max(from, first); a < to; ++a) {
      for (std::size_t b = 0; b <= a && a < end; ++b) scores.at(a, b) *= root(b, a);
      for (std::size_t b = first; b <= a && b < end; ++b) scores.at(a, b) *= root(a, b);
    }
  });
}

}  // namespace pds
