#include "corpus/languages/english/english.hpp"

#include <algorithm>

#include "corpus/characters.hpp"
#include "corpus/languages/english/antonyms.hpp"
#include "corpus/languages/english/clitics.hpp"
#include "corpus/languages/english/embedded.hpp"
#include "corpus/languages/english/inflector.hpp"
#include "corpus/languages/english/lemmatizer.hpp"
#include "corpus/languages/english/names.hpp"
#include "corpus/languages/english/sentences.hpp"
#include "corpus/languages/english/tokenizer.hpp"
#include "corpus/languages/lemma_counts.hpp"
#include "corpus/languages/tagger/tagger.hpp"

namespace pds {
namespace {

/// A quick test that `sentence` alone would be split as it was inside `text`. The tokeniser looks
/// past a space only for footnote markers and for the number after "No.", and neither reaches back
/// over a word or on over a closing mark.
bool is_self_contained(std::string_view sentence, std::string_view text) {
  const std::size_t begin = sentence.data() - text.data();
  const std::size_t end = begin + sentence.size();
  const bool closed = is_any_of(sentence.back(), ".!?\"") || sentence.ends_with("”");
  return (begin == 0 || (is_blank(text[begin - 1]) && is_letter(sentence.front()))) &&
         (end == text.size() || (is_blank(text[end]) && closed));
}

class English final : public Language {
 public:
  English() : Language("en") {}

  void split(std::string_view text, std::vector<std::string_view>& words,
             std::vector<std::size_t>& lengths) const override {
    words.clear();
    lengths.clear();
    tokenize(text, words);
    for (std::span<const std::string_view> rest = words; !rest.empty();
         rest = rest.subspan(lengths.back())) {
      lengths.push_back(first_sentence_length(rest));
    }
  }
  std::vector<std::string_view> words(std::string_view text) const override {
    std::vector<std::string_view> found;
    tokenize(text, found);
    return found;
  }
  bool splits_alike(std::span<const std::string_view> found, std::string_view text,
                    bool is_whole) const override {
    return (is_whole && is_self_contained(text_of(found), text)) ||
           std::ranges::equal(found, words(text_of(found)), [](auto a, auto b) {
             return a.data() == b.data() && a.size() == b.size();
           });
  }

  /// Trained on the English Web Treebank.
  const Tagger& tagger() const override {
    static const Tagger tagger =
        Tagger::read(Container("the built-in tagger", std::as_bytes(std::span(embedded_tagger()))));
    return tagger;
  }
  bool has_tagger() const override { return true; }
  std::vector<std::string> tokens(std::string_view form, Pos pos) const override {
    return english_tokens(form, pos);
  }
  bool needs_context(std::string_view form) const override { return is_ambiguous_clitic(form); }
  std::string_view spell_out(std::span<const std::string_view> forms, std::span<Pos> tags,
                             std::size_t index) const override {
    return spell_out_clitic(forms, tags, index);
  }
  std::map<std::size_t, std::string> merge_names(
      std::span<const SpelledToken> words) const override {
    return merge_nouns_and_names(words);
  }

  std::vector<std::string> forms_of(std::string_view lemma, Pos pos) const override {
    return inflected_forms(lemma, pos);
  }
  std::optional<std::string> inflect_like(std::string_view lemma, Pos pos,
                                          std::string_view model_lemma,
                                          const WrittenSlot& model) const override {
    return inflect_term_like(lemma, pos, model_lemma, model);
  }

  Antonymy antonymy(std::string_view a, std::string_view b, Pos pos) const override {
    return antonymy_of(a, b, pos);
  }
  const LemmaCounts& general_counts() const override {
    static const LemmaCounts counts(embedded_frequencies());
    return counts;
  }
  const FunctionWords& function_words() const override { return english_function_words(); }
  const Contrasts& contrasts() const override { return english_contrasts(); }
};

}  // namespace

const Language& english() {
  static const English language;
  return language;
}

}  // namespace pds
