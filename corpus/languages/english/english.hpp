#pragma once

#include "corpus/languages/language.hpp"

namespace pds {

/// Each member is defined beside its rules, in this folder.
class English final : public Language {
 public:
  English() : Language("en") {}

  /// Appends the tokens of UTF-8 text, as views of it, split as the English Web Treebank splits:
  /// "don't" is "do" and "n't", most hyphens and slashes stand alone, and numbers, addresses and
  /// abbreviations stay whole. Footnote markers are left out. Takes time in proportion to the text.
  static void tokenize(std::string_view text, std::vector<std::string_view>& tokens);
  void split(std::string_view text, std::vector<std::string_view>& words,
             std::vector<std::size_t>& lengths) const override;
  std::vector<std::string_view> words(std::string_view text) const override;
  /// Spells out the "'d" of an old past form: "lov'd" is "loved".
  std::string fold(std::string_view word) const override;

  /// Trained on the English Web Treebank.
  const Tagger& tagger() const override;
  bool has_tagger() const override { return true; }
  /// "Shines" as a verb is "shine/VERB". Auxiliary be, have and do count as VERB.
  std::vector<std::string> tokens(std::string_view form, Pos pos) const override;
  bool is_fragment(std::string_view form) const override;
  /// True for "'s" and "'d", with any kind of apostrophe.
  bool needs_context(std::string_view form) const override;
  /// By what follows the clitic: "has" in "he's taken the keys", "had" in "she'd eaten", "did" in
  /// "where'd you go". Else the clitic itself, which is lemmatised as "be" or "would". Corrects its
  /// tag if it was taken for a possessive.
  std::string_view spell_out(std::span<const std::string_view> forms, std::span<Pos> tags,
                             std::size_t index) const override;
  /// The tagger takes capitals for a sign of a name, and so splits a term such as "RNA". The corpus
  /// as a whole shows that these are one word, while "Bush" and "bush" are two.
  std::map<std::size_t, std::string> merge_names(
      std::span<const SpelledToken> words) const override;

  /// The lemma comes first.
  std::vector<std::string> forms_of(std::string_view lemma, Pos pos) const override;
  /// Only the head of a term inflects.
  std::optional<std::string> inflect_like(std::string_view lemma, Pos pos,
                                          std::string_view model_lemma, const WrittenSlot& model,
                                          const AttestedForms& of_lemma) const override;

  /// By WordNet: direct if their synsets are antonyms, and indirect if one or both belong to a
  /// synset just below an antonym, or to an adjective's satellite. Nouns also count in their senses
  /// as verbs, as "rise" and "drop" do. Words that are on one side of an opposition more directly
  /// than they are on both are not opposed.
  Antonymy antonymy(std::string_view a, std::string_view b, Pos pos) const override;
  const LemmaCounts& general_counts() const override;
  const FunctionWords& function_words() const override;
  const Contrasts& contrasts() const override;
};

inline const Language& english() {
  static const English language;
  return language;
}

}  // namespace pds
