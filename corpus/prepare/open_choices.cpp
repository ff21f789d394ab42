#include "corpus/prepare/open_choices.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "corpus/spelling.hpp"

namespace pds {

std::string open_lemma(std::string_view form, std::span<const std::string> tokens) {
  if (tokens.size() == 1) return tokens.front();
  std::string open = make_token(form, Pos::kNone);
  for (const std::string& token : tokens) open.append("\t").append(token);
  return open;
}

std::vector<std::string> settle_choices(const Vocabulary& provisional,
                                        std::span<const std::uint32_t> counts, Vocabulary& forms) {
  const auto count = [&](std::string_view token) -> std::uint64_t {
    const auto id = provisional.find(token);
    return id ? counts[*id] : 0;
  };
  std::vector<std::string> settled(provisional.size());
  for (WordId id = 0; id < provisional.size(); ++id) {
    settled[id] = provisional.token(id);
    if (settled[id].find('\t') == std::string::npos) continue;
    const std::vector<std::string_view> fields = split(provisional.token(id), '\t');
    // A new verb is often known as a noun or a name first: "skyped" from "Skype".
    const auto evidence = [&](std::string_view token) {
      const auto [lemma, pos] = split_token(token);
      const std::uint64_t as_noun = count(make_token(lemma, Pos::kNoun));
      const bool counts_as_name =
          lemma != fields[0] && (pos == Pos::kVerb || fields[0].ends_with('s'));
      return std::pair(count(token),
                       as_noun + (counts_as_name ? count(make_token(lemma, Pos::kPropn)) : 0));
    };
    const auto best = std::ranges::max_element(fields.begin() + 1, fields.end(), {}, evidence);
    settled[id] = *best;
    if (best != fields.begin() + 1)
      forms.add(std::string(fields[0]) + '\t' + settled[id], counts[id]);
  }
  return settled;
}

}  // namespace pds
