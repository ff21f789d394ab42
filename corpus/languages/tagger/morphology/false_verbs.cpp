#include "corpus/languages/tagger/morphology/false_verbs.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <unordered_map>

namespace pds {

std::vector<std::pair<std::size_t, std::size_t>> false_verbs(std::span<const TaggedForm> forms,
                                                             std::span<const std::string> lemmas,
                                                             const Dictionary& dictionary) {
  constexpr auto kVerb = static_cast<std::size_t>(Pos::kVerb);
  const auto class_of = [&](std::size_t at) {
    return static_cast<std::size_t>(word_class(forms[at].pos));
  };
  const auto is_new_verb = [&](std::size_t at) {
    if (class_of(at) != kVerb || !forms[at].particle.empty()) return false;
    const Dictionary::FormCounts* known = dictionary.form_counts(lemmas[at]);
    return known == nullptr || (*known)[kVerb] == 0;
  };
  std::vector<std::size_t> order(forms.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {},
                    [&](std::size_t at) { return std::pair(forms[at].form, forms[at].pos); });

  struct Uses {
    std::uint64_t all = 0;
    std::uint64_t sure = 0;
  };
  std::unordered_map<std::string_view, Uses> verbs;
  std::vector<std::pair<std::size_t, std::size_t>> doubted;
  for (auto begin = order.begin(), end = begin; begin != order.end(); begin = end) {
    std::array<std::uint64_t, kUniversalTags + 1> uses{};
    for (; end != order.end() && forms[*end].form == forms[*begin].form; ++end)
      uses[class_of(*end)] += forms[*end].count;
    const std::size_t usual = *std::max_element(begin, end, [&](std::size_t a, std::size_t b) {
      return uses[class_of(a)] < uses[class_of(b)];
    });
    const bool is_mostly_verb = uses[kVerb] == uses[class_of(usual)];
    for (const std::size_t at : std::span(begin, end)) {
      if (!is_new_verb(at)) continue;
      Uses& of_verb = verbs[lemmas[at]];
      of_verb.all += forms[at].count;
      of_verb.sure += is_mostly_verb ? forms[at].count : 0;
      if (!is_mostly_verb) doubted.emplace_back(at, usual);
    }
  }
  std::erase_if(doubted, [&](const auto& one) {
    const auto [all, sure] = verbs.at(lemmas[one.first]);
    return 4 * sure >= all;
  });
  return doubted;
}

}  // namespace pds
