#include <string>

#include "corpus/characters.hpp"
#include "corpus/languages/english/english.hpp"
#include "corpus/languages/english/lemmatizer.hpp"
#include "corpus/spelling.hpp"

namespace pds {
namespace {

/// A tagged sentence that may be asked about places beyond its ends.
struct CliticContext {
  std::span<const std::string_view> forms;
  std::span<const Pos> tags;

  std::string word(std::size_t at) const { return at < forms.size() ? ascii_lower(forms[at]) : ""; }
  Pos tag(std::size_t at) const { return at < tags.size() ? tags[at] : Pos::kPunct; }

  /// The first place from `at` that is not an adverb or "not".
  std::size_t skip_adverbs(std::size_t at) const {
    while ((tag(at) == Pos::kAdv && word(at) != "better") ||
           is_any_of(word(at), {"not", "all", "both"}))
      ++at;
    return at;
  }

  bool starts_object(std::size_t at) const {
    const Pos pos = tag(at);
    return (pos == Pos::kDet && !is_any_of(word(at), {"every", "each"})) || pos == Pos::kPron ||
           pos == Pos::kNoun || pos == Pos::kPropn || pos == Pos::kNum ||
           (pos == Pos::kAdj && tag(at + 1) == Pos::kNoun);
  }
};

bool is_past_form(std::string_view word) {
  if (word.ends_with("ing") || word.ends_with('s') || word == "lay") return false;
  return lemmatize(word, Pos::kVerb) != word;
}

/// "'s" before a participle is "has" or a passive "is". Only the first takes an object, or a verb
/// that has no passive.
bool is_perfect(const CliticContext& sentence, std::size_t clitic, std::size_t verb) {
  const std::string word = sentence.word(verb);
  if (is_any_of(word, {"been",     "got",      "gotten", "had",      "come",  "become",
                       "happened", "arrived",  "fallen", "risen",    "died",  "lived",
                       "seemed",   "appeared", "stayed", "remained", "begun", "grown",
                       "occurred", "existed",  "slept",  "gone"})) {
    return word != "gone" || sentence.tag(verb + 1) != Pos::kPunct;
  }
  const bool participle =
      is_past_form(word) || is_any_of(word, {"put", "set", "cut", "hit", "run", "read", "let"});
  if (!participle || sentence.tag(verb) != Pos::kVerb) return false;
  if (is_any_of(word, {"called", "named", "considered", "termed", "titled", "entitled", "deemed",
                       "spelled", "pronounced", "born", "supposed", "allowed", "expected",
                       "married", "worried", "based"})) {
    return false;
  }
  if (sentence.starts_object(verb + 1)) return true;
  const std::string next = sentence.word(verb + 1);
  if (next == "to" &&
      is_any_of(word, {"decided", "tried", "wanted", "agreed", "failed", "managed", "promised",
                       "refused", "started", "continued", "learned", "chosen"})) {
    return true;
  }
  // People mostly act, and things are mostly acted on: "she's eaten", but "it's eaten".
  const bool person = clitic > 0 && is_any_of(sentence.word(clitic - 1), {"he", "she", "who"});
  return person && !is_any_of(next, {"by", "to", "as", "in", "with"});
}

}  // namespace

bool English::needs_context(std::string_view form) const {
  constexpr std::size_t kLongest = 4;
  return form.size() <= kLongest && is_any_of(ascii_lower(plain_spelling(form)), {"'s", "'d"});
}

std::string_view English::spell_out(std::span<const std::string_view> forms, std::span<Pos> tags,
                                    std::size_t index) const {
  const std::string_view clitic = forms[index];
  const CliticContext sentence{forms, tags};
  std::size_t verb = sentence.skip_adverbs(index + 1);
  if (tags[index] == Pos::kPart && to_ascii_lower(clitic.back()) == 's') {
    // "John's taken them" is no possessive, though "John's broken leg" is.
    const Pos after = sentence.tag(verb + 1);
    const bool has_object = after == Pos::kDet || after == Pos::kPron;
    if (!is_any_of(sentence.word(verb), {"been", "got"}) &&
        !(has_object && is_perfect(sentence, index, verb)))
      return clitic;
    tags[index] = Pos::kAux;
  }
  if (tags[index] != Pos::kAux && tags[index] != Pos::kVerb) return clitic;
  const bool asks = index > 0 &&
                    is_any_of(sentence.word(index - 1), {"what", "where", "how", "why", "when"}) &&
                    is_any_of(sentence.word(verb), {"i", "you", "he", "she", "it", "we", "they"});
  if (asks) verb = sentence.skip_adverbs(verb + 1);
  const std::string word = sentence.word(verb);
  if (to_ascii_lower(clitic.back()) == 's') {
    if (asks && is_past_form(word) && sentence.word(index - 1) == "what")
      return word == "called" ? clitic : "has";
    return is_perfect(sentence, index, verb) ? "has" : clitic;
  }
  // "Would" takes a bare infinitive and nothing else.
  const Pos pos = sentence.tag(verb);
  if (word == "better" || pos == Pos::kDet) return "had";
  if ((pos == Pos::kVerb || pos == Pos::kAux || pos == Pos::kAdj) && is_past_form(word))
    return "had";
  return asks && !is_any_of(word, {"like", "be", "have"}) ? "did" : clitic;
}

}  // namespace pds
