// The usual case of lemmas, the dictionary form of terms, and a user's table of spellings.

#include <optional>
#include <string>
#include <vector>

#include "base/text.hpp"
#include "corpus/search/search.hpp"
#include "corpus/spelling.hpp"
#include "corpus/terms/dictionary_form.hpp"
#include "tests/corpus/readers/reading.hpp"

namespace pds::test {
namespace {

class WrittenCorpus {
 public:
  explicit WrittenCorpus(std::string_view text, CorpusSettings settings = {},
                         std::string_view spellings = "") {
    const std::vector files = {dir_.write("in.txt", text)};
    if (!spellings.empty()) settings.spellings = dir_.write("spellings.csv", spellings);
    const PreparedCorpus prepared = prepare_corpus(files, settings);
    save_corpus(prepared, dir_ / "corpus");
    stored_.emplace(Container(dir_ / "corpus", kCorpusFile), Runtime());
  }

  const Preprocessor& preprocessor() const { return stored_->preprocessor(); }
  std::string usual(std::string_view pattern) const {
    return stored_->usual_form(search(pattern).lemmas().at(0));
  }
  std::string term(std::string_view pattern) const {
    return dictionary_form(*stored_, search(pattern).first());
  }
  /// The matches as they were written.
  std::string quotes(std::string_view pattern) const {
    std::string all;
    for (const Span span : search(pattern).first())
      all += stored_->quote(span.start, span.length, 0).text.inside + '|';
    return all;
  }

 private:
  Search search(std::string_view pattern) const { return {CorpusPart(*stored_), pattern, {}}; }

  TempDir dir_;
  std::optional<StoredCorpus> stored_;
};

/// Of a language, from sentences of words "form:lemma:TAG", a line each.
WrittenCorpus annotated_corpus(const std::string& language, std::string_view lines) {
  std::string conllu;
  for (const std::string_view line : split(lines, '\n')) {
    for (int id = 0; const std::string_view word : split_words(line)) {
      const auto parts = split(word, ':');
      conllu += fmt::format("{}\t{}\t{}\t{}\t_\t_\t_\t_\t_\t{}\n", ++id, parts[0], parts[1],
                            parts[2], parts[0].ends_with('\'') ? "SpaceAfter=No" : "_");
    }
    conllu += '\n';
  }
  return WrittenCorpus(conllu,
                       {.format = InputFormat::kConllu, .min_count = 1, .language = language});
}

TEST(UsualCase, FollowsTheLettersOfAnotherForm) {
  EXPECT_EQ(in_case_of("arzt", "Ärzte"), "Arzt");
  EXPECT_EQ(in_case_of("mrna", "mRNAs"), "mRNA");
  EXPECT_EQ(in_case_of("city", "CITIES"), "CITY");
  EXPECT_EQ(in_case_of("izmir", "İzmir'de"), "İzmir");
  EXPECT_EQ(in_case_of("go", "went"), "go");
}

TEST(UsualCase, IsNotThatOfAStartOrAHeadline) {
  const WrittenCorpus corpus(
      "Water boils. Water freezes. They drink water.\n\nThe Price Of Cotton\n\nTHE PRICE OF "
      "COTTON\n\nThey grow cotton in Mexico. DNA holds genes. pH matters, and the pH falls.\n\n"
      "Aardvarks dig holes. She said: \"Otters swim there.\"");
  for (const std::string word : {"water", "Mexico", "DNA", "pH", "aardvark", "otter"})
    EXPECT_EQ(corpus.usual(word), word);
  EXPECT_EQ(corpus.usual("cotton/NOUN"), "cotton");
}

TEST(UsualCase, GoesByTheTagWhereNoOccurrenceTells) {
  const WrittenCorpus corpus =
      annotated_corpus("de",
                       "Liebe:Liebe:NOUN kennt:kennen:VERB keine:kein:DET Grenzen:Grenze:NOUN\n"
                       "Gehen:gehen:VERB wir:wir:PRON weiter:weiter:ADV");
  for (const std::string word : {"Liebe", "Grenze", "gehen"}) EXPECT_EQ(corpus.usual(word), word);
}

TEST(DictionaryForm, IsSingularUnlessThatIsRare) {
  const WrittenCorpus corpus(
      "Red blood cells carry oxygen. They count red blood cells. A red blood cell is small. The "
      "armed forces marched. Armed forces fight. They joined the United Nations. She gave up "
      "hope.");
  EXPECT_EQ(corpus.term("red blood cell"), "red blood cell");
  EXPECT_EQ(corpus.term("armed forces"), "armed forces");
  EXPECT_EQ(corpus.term("united nations"), "United Nations");
  EXPECT_EQ(corpus.term("give up"), "give up");
}

TEST(DictionaryForm, IsInTheCaseThatTheLanguageCites) {
  const WrittenCorpus german =
      annotated_corpus("de",
                       "nach:nach:ADP den:der:DET Vereinigten:vereinigt:ADJ Staaten:Staat:NOUN\n"
                       "nach:nach:ADP den:der:DET Vereinigten:vereinigt:ADJ Staaten:Staat:NOUN\n"
                       "gegen:gegen:ADP die:der:DET Vereinigten:vereinigt:ADJ Staaten:Staat:NOUN\n"
                       "über:über:ADP das:der:DET rote:rot:ADJ Blutkörperchen:Blutkörperchen:NOUN");
  EXPECT_EQ(german.term("vereinigt staat"), "Vereinigte Staaten");
  EXPECT_EQ(german.term("rot blutkörperchen"), "rotes Blutkörperchen");
  const WrittenCorpus russian =
      annotated_corpus("ru",
                       "по:по:ADP железной:железный:ADJ дороге:дорога:NOUN\n"
                       "по:по:ADP железной:железный:ADJ дороге:дорога:NOUN\n"
                       "Железная:железный:ADJ дорога:дорога:NOUN близко:близко:ADV");
  EXPECT_EQ(russian.term("железный дорога"), "железная дорога");
  EXPECT_EQ(
      annotated_corpus("fr", "les:le:DET droits:droit:NOUN de:de:ADP l':le:DET homme:homme:NOUN")
          .term("droit de le homme"),
      "droits de l'homme");
}

TEST(Spellings, ApplyToInflectedFormsAndQueriesButNotToQuotations) {
  const WrittenCorpus corpus(
      "The colours fade to-day. They shew a color. It was shewn today. Her analyses are long. "
      "A greyhound is grey.",
      {.min_count = 1},
      "Variant;Standard\ncolour;color\nto-day;today\nshew;show\nanalyse;analyze\ngrey;gray\n");
  for (const char* typed : {"colour", "Colours", "color"})
    EXPECT_EQ(corpus.quotes(typed), "colours|color|") << typed;
  for (const char* typed : {"to-day", "today"}) EXPECT_EQ(corpus.quotes(typed), "to-day|today|");
  EXPECT_EQ(corpus.quotes("[lemma=\"show\"]"), "shew|shewn|");
  EXPECT_EQ(corpus.quotes("[lemma=\"analysis\"]"), "analyses|");
  EXPECT_EQ(corpus.quotes("[lemma=\"gr.y.*\" & lemma!=\"greyhound\"]"), "grey|");
  EXPECT_EQ(corpus.preprocessor().analyze("The colours fade.")[1].token, "color/NOUN");
}

TEST(Spellings, ArePartOfTheKeyAndAreChecked) {
  const TempDir dir;
  const auto with = [&](std::string_view rows) {
    return CorpusSettings{.tagging = false, .spellings = dir.write("table.csv", rows)};
  };
  const std::string key = describe(with("variant,standard\na,b\n"));
  EXPECT_NE(describe(with("variant,standard\na,c\n")), key);
  EXPECT_EQ(Preprocessor(with("variant,standard\nb,c\na,b\n")).readings("A").at(0), "c");
  for (const auto& [rows, problem] :
       {std::pair("a,b\n", "add a header"),
        std::pair("variant,standard\na,b\na,c\n", ":3: 'a' has another"),
        std::pair("variant,standard\na,b\nb,a\n", "in a circle"),
        std::pair("variant,standard\na,\n", ":2: a cell is empty"),
        std::pair("variant,standard\nzu Hause,zuhause\n", "is not one word")}) {
    const CorpusSettings settings = with(rows);
    EXPECT_TRUE(contains(error_of([&] { Preprocessor{settings}; }), problem)) << rows;
  }
}

}  // namespace
}  // namespace pds::test
