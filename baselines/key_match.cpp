#include "baselines/key_match.hpp"

#include <array>
#include <unordered_map>

#include "base/text.hpp"

namespace pds {
namespace {

/// "acquire/VERB" for "acquire_VERB". The tag must be in capitals: "proper_noun" is a phrase.
std::string with_slash(std::string key) {
  const std::size_t mark = key.rfind('_');
  if (mark != std::string::npos && parse_pos(std::string_view(key).substr(mark + 1))) {
    key[mark] = '/';
  }
  return key;
}

}  // namespace

std::vector<std::optional<std::size_t>> match_keys(std::span<const std::string> keys,
                                                   const Vocabulary& vocabulary,
                                                   const TargetSet& targets) {
  // The first key with each spelling that some target could use.
  using FirstKeys = std::unordered_map<std::string, std::optional<std::size_t>>;
  FirstKeys exact;
  FirstKeys any_case;
  const auto candidates = [&](WordId word) {
    const std::string token = with_slash(vocabulary.token(word));
    const std::string lemma(vocabulary.lemma(word));
    return std::array{&exact[token], &any_case[to_lower(token)], &exact[lemma],
                      &any_case[to_lower(lemma)]};
  };
  std::vector<std::array<std::optional<std::size_t>*, 4>> choices;
  for (const WordId word : targets.words) choices.push_back(candidates(word));

  const auto offer = [](FirstKeys& first_keys, const std::string& spelling, std::size_t key) {
    const auto found = first_keys.find(spelling);
    if (found != first_keys.end() && !found->second) found->second = key;
  };
  for (std::size_t key = 0; key < keys.size(); ++key) {
    const std::string spelling = with_slash(keys[key]);
    offer(exact, spelling, key);
    offer(any_case, to_lower(spelling), key);
  }

  std::vector<std::optional<std::size_t>> matches(targets.size());
  for (std::size_t target = 0; target < matches.size(); ++target) {
    for (const auto* choice : choices[target]) {
      if (!matches[target]) matches[target] = *choice;
    }
  }
  return matches;
}

}  // namespace pds
