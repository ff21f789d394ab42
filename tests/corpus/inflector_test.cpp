#include "corpus/languages/english/inflector.hpp"

#include <fmt/ranges.h>

#include "corpus/languages/english/english.hpp"
#include "tests/support/support.hpp"

namespace pds {
namespace {

TEST(Inflector, GivesEachFormOfAWord) {
  const std::pair<Pos, std::string_view> cases[] = {
      {Pos::kVerb, "take takes took taken taking"},
      {Pos::kVerb, "undergo undergoes underwent undergone undergoing"},
      {Pos::kVerb, "behave behaves behaved behaving"},
      {Pos::kVerb, "stop stops stopped stopping"},
      {Pos::kVerb, "visit visits visited visiting"},
      {Pos::kVerb, "carry carries carried carrying"},
      {Pos::kVerb, "put puts putting"},
      {Pos::kVerb, "tie ties tied tying"},
      {Pos::kVerb, "work works worked working"},
      {Pos::kVerb, "agree agrees agreed agreeing"},
      {Pos::kNoun, "leaf leaves"},
      {Pos::kNoun, "nucleus nuclei"},
      {Pos::kNoun, "box boxes"},
      {Pos::kNoun, "woman women"},
      {Pos::kNoun, "analysis analyses"},
      {Pos::kAdj, "big bigger biggest"},
      {Pos::kAdj, "happy happier happiest"},
      {Pos::kAdj, "good better best"},
      {Pos::kAdj, "brilliant"},
      {Pos::kAdj, "more"},
      {Pos::kAdv, "too"},
      {Pos::kNoun, "news"}};
  for (const auto& [pos, forms] : cases) {
    EXPECT_EQ(
        fmt::to_string(fmt::join(english().forms_of(forms.substr(0, forms.find(' ')), pos), " ")),
        forms);
  }
  EXPECT_EQ(inflect("brilliant", Pos::kAdj, Inflection::kComparative), "more brilliant");
}

TEST(Inflector, TellsAParticipleFromAPastByTheWordsBeforeIt) {
  EXPECT_EQ(inflection_of("bought", "buy", Pos::kVerb, "she "), Inflection::kPast);
  EXPECT_EQ(inflection_of("bought", "buy", Pos::kVerb, "she has not yet really "),
            Inflection::kParticiple);
  EXPECT_EQ(inflection_of("sold", "sell", Pos::kVerb, "has it ", " well?"),
            Inflection::kParticiple);
  EXPECT_EQ(inflection_of("taken", "take", Pos::kVerb, "the road "), Inflection::kParticiple);
  EXPECT_EQ(inflection_of("put", "put", Pos::kVerb, "to "), Inflection::kNone);
  EXPECT_EQ(inflection_of("indices", "index", Pos::kNoun, ""), Inflection::kS);
}

}  // namespace
}  // namespace pds
