#pragma once

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "base/store/container.hpp"
#include "corpus/languages/language.hpp"

namespace pds {

/// A language as `pds tagger train` learned it. Each part of its file is read when first needed.
class TrainedLanguage final : public Language {
 public:
  /// Whether the file's sections hold a whole language, and not a tagger alone.
  static bool is_in(const Container& container) { return container.has("tagger.language"); }
  /// That language. Files with the same one share it, and it lasts as long as the program.
  static const TrainedLanguage& of(const Container& container);

  /// `file` must stay as it is.
  explicit TrainedLanguage(const Container& file);
  ~TrainedLanguage() override;

  void split(std::string_view text, std::vector<std::string_view>& words,
             std::vector<std::size_t>& lengths) const override;
  std::vector<std::string> parts_of(std::string_view word, std::size_t count) const override;
  std::string fold(std::string_view word) const override;
  Antonymy antonymy(std::string_view a, std::string_view b, Pos pos) const override;

  const Tagger& tagger() const override;
  bool has_tagger() const override { return true; }
  std::vector<std::string> tokens(std::string_view form, Pos pos) const override;
  bool needs_corpus() const override { return true; }
  std::vector<std::string> tokens_in_corpus(std::span<const TaggedForm> forms,
                                            const Runtime& runtime) const override;
  std::vector<SeparatedVerb> separated_verbs(std::span<const std::string_view> forms,
                                             std::span<const Pos> tags) const override;
  /// A spelling that the tagger splits between NOUN and PROPN gets the commoner of the two, unless
  /// it is a name beside a noun in lower case, as "Pierre" and "pierre".
  std::map<std::size_t, std::string> merge_names(
      std::span<const SpelledToken> words) const override;

  std::vector<std::string> forms_of(std::string_view lemma, Pos pos) const override;
  std::optional<std::string> inflect_like(std::string_view lemma, Pos pos,
                                          std::string_view model_lemma, const WrittenSlot& model,
                                          const AttestedForms& attested) const override;

  /// Of the treebank.
  const LemmaCounts& general_counts() const override;
  const FunctionWords& function_words() const override;

  /// As the sections "tagger.*".
  void write(ContainerWriter& writer) const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace pds
