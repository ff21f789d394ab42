#include "corpus/languages/tagger/morphology/edit.hpp"

#include "corpus/languages/tagger/letters.hpp"

namespace pds {

bool Edit::apply(std::string_view word, std::string& result, bool at_first) const {
  if (word.size() <= ending.size() || !word.ends_with(ending)) return false;
  const std::string_view stem = word.substr(0, word.size() - ending.size());
  if (inner.empty()) {
    if (!at_first) result.assign(stem).append(new_ending);
    return !at_first;
  }
  const std::string_view searched = stem.substr(0, stem.size() - 1);        // A letter must follow.
  if (searched.find(inner.back()) == std::string_view::npos) return false;  // A quicker test.
  const std::size_t last = searched.rfind(inner);
  const std::size_t at = at_first ? searched.find(inner) : last;
  if (at == std::string_view::npos || (at_first && at == last)) return false;
  result.assign(stem, 0, at).append(new_inner).append(stem, at + inner.size()).append(new_ending);
  return true;
}

Edit ending_edit(std::string_view from, std::string_view to) {
  const std::size_t stem = shared_start(from, to);
  return {std::string(from.substr(stem)), std::string(to.substr(stem))};
}

Edit shortest_edit(std::string_view from, std::string_view to) {
  constexpr std::size_t kLongestChange = 2;
  const Edit plain = ending_edit(from, to);
  Edit best = plain;
  std::size_t most_kept = 0;
  for (std::size_t removed = 1; removed <= kLongestChange; ++removed) {
    for (std::size_t added = 0; added <= kLongestChange; ++added) {
      const std::string_view inner = first_letters(plain.ending, removed);
      const std::string_view new_inner = first_letters(plain.new_ending, added);
      const std::string_view rest = std::string_view(plain.ending).substr(inner.size());
      const std::string_view new_rest = std::string_view(plain.new_ending).substr(new_inner.size());
      const std::size_t kept = shared_start(rest, new_rest);
      if (kept <= most_kept) continue;
      most_kept = kept;
      best = {std::string(rest.substr(kept)), std::string(new_rest.substr(kept)),
              std::string(inner), std::string(new_inner)};
    }
  }
  return best;
}

}  // namespace pds
