#include <algorithm>
#include <span>
#include <vector>

#include "base/text.hpp"
#include "corpus/languages/english/embedded.hpp"
#include "corpus/languages/english/english.hpp"
#include "corpus/spelling.hpp"
#include "corpus/string_map.hpp"

namespace pds {
namespace {

struct PoleLink {
  /// A pole is known by the list of its opposites.
  const std::vector<PoleLink>* pole;
  int is_direct;
};

std::span<const PoleLink> poles_of(std::string_view lemma, Pos pos) {
  // The poles of each token, and the opposites of each pole.
  static const auto links = [] {
    const auto lines = split(trim(embedded_antonyms()), '\n');
    StringMap<std::string_view, std::vector<PoleLink>> read(2 * lines.size());
    const auto links_of = [&](std::string_view name) {
      return &read.find_or_add(name, [] { return std::vector<PoleLink>(); });
    };
    for (const std::string_view line : lines) {
      const std::size_t first = line.find(' ');
      const PoleLink link{links_of(line.substr(first + 1, line.rfind(' ') - first - 1)),
                          line.ends_with('1') ? 1 : 0};
      links_of(line.substr(0, first))->push_back(link);
    }
    return read;
  }();
  const auto* found = links.find(make_token(lemma, pos));
  return found == nullptr ? std::span<const PoleLink>() : *found;
}

}  // namespace

Antonymy English::antonymy(std::string_view a, std::string_view b, Pos pos) const {
  // How many of the two words are directly in the poles; -1 if there are no such poles.
  int opposed = -1;
  int together = -1;
  const auto of_b = poles_of(b, pos);
  for (const PoleLink& first : of_b.empty() ? of_b : poles_of(a, pos)) {
    for (const PoleLink& second : of_b) {
      const int directness = first.is_direct + second.is_direct;
      if (first.pole == second.pole) together = std::max(together, directness);
      if (std::ranges::count(*first.pole, second.pole, &PoleLink::pole) > 0)
        opposed = std::max(opposed, directness);
    }
  }
  if (opposed >= 0 && opposed >= together)
    return opposed == 2 ? Antonymy::kDirect : Antonymy::kIndirect;
  const bool as_verbs =
      pos == Pos::kNoun && together < 0 && antonymy(a, b, Pos::kVerb) != Antonymy::kNone;
  return as_verbs ? Antonymy::kIndirect : Antonymy::kNone;
}

}  // namespace pds
