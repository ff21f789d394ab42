#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <vector>

namespace pds {

/// The places of the `most` highest values, best first. Of equal values the earlier comes first.
template <class Values>
std::vector<std::size_t> places_of_highest(const Values& values, std::size_t most = SIZE_MAX) {
  std::vector<std::size_t> places(values.size());
  std::iota(places.begin(), places.end(), 0);
  const auto end = places.begin() + static_cast<std::ptrdiff_t>(std::min(most, places.size()));
  std::partial_sort(places.begin(), end, places.end(), [&](std::size_t a, std::size_t b) {
    return values[a] != values[b] ? values[a] > values[b] : a < b;
  });
  places.erase(end, places.end());
  return places;
}

}  // namespace pds
