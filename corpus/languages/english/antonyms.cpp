#include <algorithm>
#include <span>
#include <unordered_map>
#include <vector>

#include "base/text.hpp"
#include "corpus/languages/english/embedded.hpp"
#include "corpus/languages/english/english.hpp"
#include "corpus/spelling.hpp"

namespace pds {
namespace {

struct PoleLink {
  std::string_view pole;
  int is_direct;
};

/// The poles of a token, or the opposites of a pole.
std::span<const PoleLink> poles_of(std::string_view name) {
  static const auto links = [] {
    std::unordered_map<std::string_view, std::vector<PoleLink>> read;
    for (const std::string_view line : split(trim(embedded_antonyms()), '\n')) {
      const auto words = split(line, ' ');
      read[words[0]].push_back({words[1], words[2] == "1" ? 1 : 0});
    }
    return read;
  }();
  const auto found = links.find(name);
  return found == links.end() ? std::span<const PoleLink>() : found->second;
}

}  // namespace

Antonymy English::antonymy(std::string_view a, std::string_view b, Pos pos) const {
  // How many of the two words are directly in the poles; -1 if there are no such poles.
  int opposed = -1;
  int together = -1;
  const auto of_b = poles_of(make_token(b, pos));
  for (const PoleLink& first : of_b.empty() ? of_b : poles_of(make_token(a, pos))) {
    const auto opposites = poles_of(first.pole);
    for (const PoleLink& second : of_b) {
      const int directness = first.is_direct + second.is_direct;
      if (first.pole == second.pole) together = std::max(together, directness);
      if (std::ranges::count(opposites, second.pole, &PoleLink::pole) > 0)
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
