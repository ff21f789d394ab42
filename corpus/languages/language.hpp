#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/runtime.hpp"
#include "corpus/languages/cues.hpp"
#include "corpus/occurrence.hpp"
#include "corpus/pos.hpp"

namespace pds {

class LemmaCounts;
class Tagger;

/// How a dictionary opposes two lemmas, in the senses where it does so most.
enum class Antonymy : std::uint8_t {
  kNone,
  /// One or both are only near the opposites: "huge" and "tiny".
  kIndirect,
  kDirect,
};

/// How often a spelling was given a token.
struct SpelledToken {
  std::string_view spelling;  ///< Empty if unknown, as for a word that came with its tag.
  std::string_view token;
  std::uint64_t count = 0;
};

/// A word of a corpus as its tagger saw it.
struct TaggedForm {
  std::string_view form;
  Pos pos;
  std::string_view particle = {};  ///< Of a verb, if that stands apart from it.
  std::uint64_t count = 1;
};

/// "fängt" and "an" in "Er fängt damit an", by their places in the sentence.
struct SeparatedVerb {
  std::size_t verb;
  std::size_t particle;
};

/// Gives the forms in which a corpus has a word. A call, since it has to search the corpus.
using AttestedForms = std::function<std::vector<std::string>()>;

/// All that depends on the language of a text. This class knows a language as far as ICU does: its
/// words, its sentences and its lower case. To know more of one, train it from a treebank
/// (TrainedLanguage), or derive from it and override what is known. Safe to share between threads.
class Language {
 public:
  explicit Language(std::string code) : code_(std::move(code)) {}
  virtual ~Language() = default;

  /// "en", "de" or "pt_BR".
  const std::string& code() const { return code_; }

  /// Replaces `words` with the words and punctuation marks of the text, as views of it, and
  /// `lengths` with how many of them each sentence has. A line end counts as a space. A
  /// contraction, as German "zum", is the same view once for each of its words.
  virtual void split(std::string_view text, std::vector<std::string_view>& words,
                     std::vector<std::size_t>& lengths) const;
  /// The words alone.
  virtual std::vector<std::string_view> words(std::string_view text) const;
  /// The words of a contraction that `split` gave `count` times: "zu" and "dem".
  virtual std::vector<std::string> parts_of(std::string_view word, std::size_t count) const {
    return {count, std::string(word)};
  }
  /// Applies what is peculiar in the language's lower case, such as Turkish "ı" for "I", ahead of
  /// `make_token`.
  virtual std::string fold(std::string_view word) const;

  /// The built-in tagger, loaded by the first call. Only if `has_tagger`.
  virtual const Tagger& tagger() const;
  virtual bool has_tagger() const { return false; }
  /// The token of a word with this tag or, where its spelling leaves the lemma open ("routing"),
  /// each that it may have, the likeliest first.
  virtual std::vector<std::string> tokens(std::string_view form, Pos pos) const;
  /// Whether any lemma may depend on the corpus's other forms, so that only `tokens_in_corpus`
  /// can tell it.
  virtual bool needs_corpus() const { return false; }
  /// The token of each of a corpus's forms.
  virtual std::vector<std::string> tokens_in_corpus(std::span<const TaggedForm> forms,
                                                    const Runtime& runtime) const;
  virtual std::vector<SeparatedVerb> separated_verbs(std::span<const std::string_view> /*forms*/,
                                                     std::span<const Pos> /*tags*/) const {
    return {};
  }
  /// Whether the form has some of its lemmas only as a piece of a longer word, as "na" of "gonna".
  virtual bool is_fragment(std::string_view /*form*/) const { return false; }
  /// Whether only its sentence tells which word a form stands for, as with "'s".
  virtual bool needs_context(std::string_view /*form*/) const { return false; }
  /// The word that such a form stands for. May correct its tag.
  virtual std::string_view spell_out(std::span<const std::string_view> forms,
                                     std::span<Pos> /*tags*/, std::size_t index) const {
    return forms[index];
  }
  /// Where a tagger has split one word between NOUN and PROPN: the new token of each of `words`
  /// that is to have another, by its index.
  virtual std::map<std::size_t, std::string> merge_names(
      std::span<const SpelledToken> /*words*/) const {
    return {};
  }

  /// The forms that a lemma has by rule, in lower case.
  virtual std::vector<std::string> forms_of(std::string_view /*lemma*/, Pos /*pos*/) const {
    return {};
  }
  /// The word or term `lemma` in the form that `model_lemma` has in the slot of `model`, whose
  /// inside is in lower case. Nothing if the language has no rules for that.
  virtual std::optional<std::string> inflect_like(std::string_view /*lemma*/, Pos /*pos*/,
                                                  std::string_view /*model_lemma*/,
                                                  const WrittenSlot& /*model*/,
                                                  const AttestedForms& /*of_lemma*/) const {
    return std::nullopt;
  }

  virtual Antonymy antonymy(std::string_view /*a*/, std::string_view /*b*/, Pos /*pos*/) const {
    return Antonymy::kNone;
  }
  /// Of general text.
  virtual const LemmaCounts& general_counts() const;
  virtual const FunctionWords& function_words() const;
  /// Those of English without its prompts, since many languages share its marks and its affixes.
  virtual const Contrasts& contrasts() const;

 private:
  std::string code_;
};

/// From a code such as "de" or "pt-BR"; empty is English. A language that is not built in gets
/// plain words. Throws UsageError for an unknown code. Lasts as long as the program.
const Language& language_of(std::string_view code);
/// The same without what was learned from treebanks: English by its rules, and any other as far as
/// ICU knows it. "und" is a language that is not known.
const Language& plain_language(std::string_view code);

/// The text from the first word to the last, which are views of one text.
inline std::string_view text_of(std::span<const std::string_view> words) {
  return {words.front().data(), words.back().data() + words.back().size()};
}

/// Appends a run of letters as one word or, if it has any of a script that is written without
/// spaces (Chinese, Japanese, Thai, Lao, Khmer, Burmese), as the words of ICU's dictionaries.
void split_unspaced(std::string_view letters, std::vector<std::string_view>& words);

}  // namespace pds
