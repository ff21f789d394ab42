#include "corpus/languages/tagger/learned_words.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "corpus/languages/tagger/letters.hpp"

namespace pds {
namespace {

using LemmaTally = std::map<std::string, std::uint64_t>;
using Strings = std::vector<std::string>;

std::uint64_t count_of(const LemmaTally& counts, const std::string& word) {
  const auto found = counts.find(word);
  return found == counts.end() ? 0 : found->second;
}

template <class Keep>
Strings words_where(const LemmaTally& counts, const Keep& keep) {
  Strings words;
  for (const auto& [word, count] : counts) {
    if (keep(word, count)) words.push_back(word);
  }
  return words;
}

Strings most_frequent(const LemmaTally& counts, std::size_t most) {
  Strings words = words_where(counts, [](auto& /*word*/, auto /*count*/) { return true; });
  std::ranges::stable_sort(words, std::greater(), [&](auto& word) { return counts.at(word); });
  words.resize(std::min(words.size(), most));
  return words;
}

/// The preposition that has a third of the places between two nouns, if one has.
Strings genitives_in(std::span<const TreebankSentence> sentences, const Dictionary& dictionary) {
  LemmaTally links;
  std::uint64_t total = 0;
  for (const TreebankSentence& sentence : sentences) {
    const std::vector<AnnotatedWord>& words = sentence.words;
    for (std::size_t at = 1; at + 1 < words.size(); ++at) {
      if (words[at - 1].pos != Pos::kNoun || words[at].pos != Pos::kAdp ||
          words[at + 1].pos != Pos::kNoun)
        continue;
      ++links[dictionary.key(words[at].lemma.empty() ? words[at].form : words[at].lemma)];
      ++total;
    }
  }
  return words_where(links, [&](auto& /*word*/, auto count) { return 3 * count >= total; });
}

/// The last letters of forms in this class that nearly always have this feature.
Strings endings_of(const Dictionary& dictionary, Pos pos, std::string_view feature) {
  LemmaTally all;
  LemmaTally with_feature;
  for (const Dictionary::Entry& entry : dictionary.entries()) {
    if (entry.pos != pos || entry.inflection.empty()) continue;
    const std::string ending(last_letters(entry.form, 3));
    ++all[ending];
    if (entry.inflection.find(feature) != std::string::npos) ++with_feature[ending];
  }
  return words_where(with_feature, [&](auto& ending, auto count) {
    return count >= 5 && 10 * count >= 9 * all[ending];
  });
}

bool is_known_verb(const Dictionary& dictionary, std::string_view lemma) {
  const Dictionary::FormCounts* counts = dictionary.form_counts(lemma);
  return counts != nullptr && (*counts)[static_cast<std::size_t>(Pos::kVerb)] > 0;
}

/// Those that the treebank marks, and the adverbs and prepositions that begin several verbs.
Strings separable_in(std::span<const TreebankSentence> sentences, const Dictionary& dictionary) {
  constexpr std::uint64_t kLeastVerbs = 3;
  LemmaTally particles;
  std::size_t separated = 0;
  std::size_t also_joined = 0;
  for (const TreebankSentence& sentence : sentences) {
    for (std::size_t at = 0; at < sentence.words.size(); ++at) {
      const auto verb = sentence.details[at].particle_of;
      if (!verb) continue;
      const std::string particle = dictionary.key(sentence.words[at].form);
      ++separated;
      if (!is_known_verb(dictionary, particle + dictionary.key(sentence.words[*verb].lemma)))
        continue;
      ++also_joined;
      particles[particle] += kLeastVerbs;
    }
  }
  if (4 * also_joined <= separated) return {};
  std::set<std::string_view> verbs;
  for (const Dictionary::Entry& entry : dictionary.entries()) {
    if (entry.pos == Pos::kVerb) verbs.insert(entry.lemma);
  }
  for (const std::string_view verb : verbs) {
    for (std::size_t cut = 2; cut + 3 < verb.size(); ++cut) {
      const Pos tag = dictionary.usual_tag(verb.substr(0, cut));
      if ((tag == Pos::kAdp || tag == Pos::kAdv) && verbs.contains(verb.substr(cut)))
        ++particles[std::string(verb.substr(0, cut))];
    }
  }
  return words_where(particles, [](auto& /*word*/, auto count) { return count >= kLeastVerbs; });
}

}  // namespace

LearnedWords::LearnedWords(std::span<const TreebankSentence> sentences,
                           const Dictionary& dictionary) {
  std::map<Pos, LemmaTally> lemmas;
  LemmaTally closed;
  for (const Dictionary::Entry& entry : dictionary.entries()) {
    if (entry.count == 0) continue;
    lemmas[entry.pos][entry.lemma] += entry.count;
    if (entry.pos == Pos::kAdp || entry.pos == Pos::kCconj || entry.pos == Pos::kDet)
      closed[entry.lemma] += entry.count;
  }
  const Strings article = most_frequent(lemmas[Pos::kDet], 1);
  lists_["commonest"] = most_frequent(closed, 3);
  lists_["auxiliary_verbs"] = words_where(lemmas[Pos::kAux], [&](auto& lemma, auto /*count*/) {
    return count_of(lemmas[Pos::kVerb], lemma) > 0;
  });
  lists_["copulas"] = most_frequent(lemmas[Pos::kAux], 1);
  lists_["quantifiers"] = words_where(lemmas[Pos::kAdj], [&](auto& lemma, auto count) {
    return 5 * (count_of(lemmas[Pos::kDet], lemma) + count_of(lemmas[Pos::kPron], lemma)) >= count;
  });
  lists_["pointers"] = words_where(lemmas[Pos::kDet], [&](auto& lemma, auto count) {
    return count > 1 && lemma != article.front();
  });
  lists_["genitives"] = genitives_in(sentences, dictionary);
  lists_["participle_endings"] = endings_of(dictionary, Pos::kVerb, "VerbForm=Part");
  lists_["separable"] = separable_in(sentences, dictionary);
}

std::span<const std::string> LearnedWords::list(std::string_view name) const {
  const auto found = lists_.find(name);
  return found == lists_.end() ? std::span<const std::string>() : found->second;
}

FunctionWords LearnedWords::complete(FunctionWords known) const {
  const auto fill = [&](CueWords& words, std::string_view name) {
    if (words.empty()) words = CueWords(list(name));
  };
  fill(known.commonest, "commonest");
  fill(known.auxiliary_verbs, "auxiliary_verbs");
  fill(known.light_verbs, "auxiliary_verbs");
  fill(known.copulas, "copulas");
  fill(known.quantifiers, "quantifiers");
  fill(known.pointers, "pointers");
  fill(known.genitives, "genitives");
  fill(known.participle_endings, "participle_endings");
  return known;
}

void LearnedWords::write(ContainerWriter& writer) const {
  std::string text;
  for (const auto& [name, words] : lists_) {
    if (!words.empty()) text += fmt::format("{}\t{}\n", name, fmt::join(words, "\t"));
  }
  writer.add("tagger.words", text);
}

LearnedWords::LearnedWords(const Container& container) {
  for (const std::string_view line : split(container.read_text("tagger.words"), '\n')) {
    const std::vector<std::string_view> fields = split(line, '\t');
    if (fields.size() > 1) lists_[std::string(fields[0])] = {fields.begin() + 1, fields.end()};
  }
}

}  // namespace pds
