#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace pds {

/// Which columns of a vertical file hold what, from 0.
struct VerticalColumns {
  static constexpr std::size_t kAbsent = SIZE_MAX;

  std::size_t word = 0;
  std::size_t tag = kAbsent;
  std::size_t lemma = kAbsent;
  /// The lemmas end in "-n", "-v" and so on, as in Sketch Engine's attribute "lempos".
  bool suffixed = false;
};

/// From the cells of the first word lines, and the columns' names if the file declares them. A
/// single line cannot tell: "CD" is both a lemma and a tag.
VerticalColumns choose_columns(std::span<const std::vector<std::string_view>> rows,
                               std::span<const std::string_view> names);

bool has_lempos_suffix(std::string_view lemma);

}  // namespace pds
