#pragma once

#include <compare>
#include <string>
#include <string_view>

namespace pds {

/// What turns one form of a word into another: a new ending, and at most one change inside the
/// stem. From "puede" to "poder", "ue" becomes "o" and "r" is added.
struct Edit {
  std::string ending;
  std::string new_ending;
  std::string inner;  ///< Empty if the stem stays.
  std::string new_inner;

  auto operator<=>(const Edit&) const = default;  // NOLINT(modernize-use-nullptr)

  /// Changes the last `inner` of the stem or, with `at_first`, the first of several. False if the
  /// word lacks what is to be changed, or would keep nothing.
  bool apply(std::string_view word, std::string& result, bool at_first = false) const;
};

/// The one that only changes the ending.
Edit ending_edit(std::string_view from, std::string_view to);
/// The one that keeps most letters.
Edit shortest_edit(std::string_view from, std::string_view to);

}  // namespace pds
