// A wordnet of another language.

#include "eval/evaluation.hpp"
#include "tests/support/support.hpp"

namespace pds::test {
namespace {

using Lemmas = std::vector<std::string>;

class OtherWordnet : public testing::Test, public Observer {
 protected:
  void warning(std::string_view message) override { warnings += message; }

  Evaluation load(std::string_view rows) {
    folder.write("data.adj",
                 "00000100 00 a 01 large 0 002 & 00000200 a 0000 ! 00000301 a 0101 |\n"
                 "00000200 00 s 01 huge 0 001 & 00000100 a 0000 |\n"
                 "00000301 00 a 01 small 0 001 ! 00000100 a 0101 |\n");
    EvaluationSettings settings{.wordnet_folder = folder.path(),
                                .multilingual_wordnet = folder.write("fra.tab", rows)};
    SettingsReader reader({Setting::parse("pos=ADJ")});
    settings.tasks.push_back(make_task("wordnet", reader));
    return {std::move(settings), *this};
  }

  const TempDir folder;
  const std::string french =
      "# A name\tfra\n00000100-a\tfra:lemma\tgrand\n00000100-a\tlemma\tDe taille\n"
      "00000100-a\tfra:def\t0\t\"qui dépasse\n00000200-s\tfra:lemma\ténorme\n"
      "00000300-a\tfra:lemma\tpetit\n00000100-n\tfra:lemma\tchose\n";
  std::string warnings;
};

TEST_F(OtherWordnet, HasItsOwnWordsAndWordNetsLinks) {
  Evaluation evaluation = load(french);
  const WordNet& wordnet = evaluation.wordnet(Pos::kAdj);
  EXPECT_FALSE(wordnet.has("large") || wordnet.has("chose") || wordnet.has("0"));
  EXPECT_EQ(wordnet.gold("grand").synonyms, Lemmas{"de_taille"});
  EXPECT_EQ(wordnet.gold("grand").neighbors, (Lemmas{"de_taille", "énorme"}));
  EXPECT_EQ(wordnet.opposites("petit").direct, (Lemmas{"de_taille", "grand"}));
  EXPECT_EQ(wordnet.opposites("énorme").direct, Lemmas{});
  EXPECT_EQ(wordnet.opposites("énorme").indirect, Lemmas{"petit"});
  EXPECT_EQ(warnings, "");
  EXPECT_NE(load(french + "00000200-a\tlemma\tvaste\n").fingerprint(), evaluation.fingerprint());
}

TEST_F(OtherWordnet, MayComeFromASpreadsheet) {
  Evaluation evaluation =
      load("synset;type;word\r\n;;\r\n\"00000100-A\";Lemma;grand\r\n100-a;lemma;\"gros\"\r\n");
  EXPECT_EQ(evaluation.wordnet(Pos::kAdj).gold("grand").synonyms, Lemmas{"gros"});
}

TEST_F(OtherWordnet, LosesNoRowSilently) {
  const auto refusal = [&](const std::string& rows) { return error_of([&] { load(rows); }); };
  const std::string stray = "00000150-a\tlemma\tbleu\n";
  EXPECT_TRUE(contains(refusal("<html>\n"), "fra.tab: no words"));
  EXPECT_TRUE(contains(refusal(french + "grand\n"), "fra.tab:8: "));
  EXPECT_TRUE(contains(refusal(french + stray), "must be of WordNet 3.0"));
  load(french + french + french + stray);
  EXPECT_TRUE(contains(warnings, "fra.tab:22: 1 of 13 ADJ rows"));
}

// Most verbs and half of the adjectives are at other offsets in Debian's files than in Princeton's.
TEST(OtherWordnets, FindAllTheirSynsetsInTheInstalledWordNet) {
  SKIP_WITHOUT_SHARED();
  auto rows = read_multilingual_wordnet(shared_path("data/languages/wordnets/wn-wikt-spa.tab.zst"));
  WordNet verbs(wordnet_file(default_wordnet_folder(), Pos::kVerb));
  WordNet adjectives(wordnet_file(default_wordnet_folder(), Pos::kAdj));
  EXPECT_TRUE(verbs.translate(rows[Pos::kVerb]).empty());
  EXPECT_TRUE(adjectives.translate(rows[Pos::kAdj]).empty());
  EXPECT_EQ(std::ranges::count(verbs.opposites("comprar").direct, "vender"), 1);
  EXPECT_EQ(std::ranges::count(adjectives.opposites("rico").direct, "pobre"), 1);
}

}  // namespace
}  // namespace pds::test
