#include <sys/stat.h>

#include <string>
#include <thread>
#include <utility>

#include "corpus/languages/language.hpp"
#include "corpus/languages/tagger/treebank.hpp"
#include "tests/corpus/readers/reading.hpp"

namespace pds::test {
namespace {

constexpr std::string_view kEnglishProse =
    "The miller carried the flour to the town, and the children ran into the yard with their "
    "dog.\n";

std::string times(int count, std::string_view text) {
  std::string all;
  while (count-- > 0) all += text;
  return all;
}

std::string german_prose() {
  return read_file(source_path("tests/faults/german.txt"));
}

struct Recognised {
  std::string language;
  readers::Warnings said;
  std::uint64_t fingerprint;
};

/// Each text is a file: "0.txt", "1.txt" and so on.
Recognised recognise(const std::vector<std::string>& texts, CorpusSettings settings = {},
                     int threads = 1) {
  const TempDir dir;
  std::vector<std::filesystem::path> files;
  for (const std::string& text : texts)
    files.push_back(dir.write(fmt::format("{}.txt", files.size()), text));
  settings.min_count = 1;
  Recognised found;
  const Corpus corpus =
      prepare_corpus(files, settings, {.threads = threads, .observer = &found.said}).corpus;
  found.language = corpus.language().code();
  found.fingerprint = corpus.fingerprint();
  return found;
}

TEST(Recognition, ReadsGermanAsGermanAndSaysSo) {
  const Recognised found = recognise({german_prose()});
  EXPECT_EQ(found.language, "de");
  EXPECT_EQ(found.fingerprint, recognise({german_prose()}, {.language = "de"}).fingerprint);
  EXPECT_TRUE(contains(found.said.notes, "--language de"));
  EXPECT_TRUE(contains(found.said.notes, "German (de): 100% of the words, in 1 document"));
  EXPECT_EQ(found.said.notes.find("read 1 file"), found.said.notes.rfind("read 1 file"));
  EXPECT_EQ(found.said.text, "");
}

TEST(Recognition, KnowsOtherScripts) {
  for (const auto& [code, text] :
       {std::pair("el", "Ο μυλωνάς πήγε το αλεύρι στην πόλη και γύρισε σπίτι."),
        std::pair("he", "הטוחן לקח את הקמח אל העיר וחזר הביתה."),
        std::pair("hi", "किसान आटा लेकर शहर गया और शाम को घर लौट आया।"),
        std::pair("ko", "방앗간 주인은 밀가루를 들고 마을에 갔다."),
        std::pair("zh", "我们今天去商店买东西。他们明天去学校。"),
        std::pair("ja", "私は昨日、友達と町の店で本を買いました。"),
        std::pair("uk", "Він сказав, що це його млин, але до міста не пішов і залишився вдома.")}) {
    EXPECT_EQ(recognise({text}).language, code);
  }
}

TEST(Recognition, KnowsTheLanguagesOfTreebanks) {
  SKIP_WITHOUT_SHARED();
  for (const std::string name :
       {"cs_cac", "de_gsd", "es_gsd", "fi_ftb", "fr_gsd", "it_twittiro", "la_llct", "nl_alpino",
        "pl_pud", "pt_bosque", "ru_taiga", "sv_pud", "tr_boun"}) {
    const std::vector files = {
        shared_path("data/languages/treebanks/" + name + "-ud-test.conllu.zst")};
    const std::vector<Passage> sentences = read_treebank(files);
    std::string text;
    for (const Passage& sentence : std::span(sentences).first(60)) text += sentence.text + '\n';
    EXPECT_EQ(recognise({text}).language, name.substr(0, 2));
  }
}

TEST(Recognition, RaisesNoAlarmOnOddEnglish) {
  for (const std::string_view text :
       {"Hello.\n", "De facto, et al. use it en route.\n",
        "Whan that Aprille with his shoures soote the droghte of March hath perced to the roote,\n",
        "Juan de la Cruz\nAnna van der Berg\nOtto von dem Busch\nLuis del Río\nLos Angeles\nIne "
        "ten Cate\n",
        "atorvastatin\nlevothyroxine\nrosuvastatin\nomeprazole, apixaban, sitagliptin, "
        "dulaglutide\n",
        "Let α, β, γ, δ ∈ ℝ; z = w + v, k = s − u, o = y e.\n",
        "BRCA1 TP53 mRNA siRNA qPCR upregulation assay, de novo, in vitro.\n",
        "AL AR DE LA MA ME MI NE OK PA VA\n", "apples pears plums flour sugar eggs\n",
        "Hegel wrote that the truth is the whole: \"das Wahre ist das Ganze\", and this has been "
        "the motto of his school.\n"}) {
    for (const int count : {1, 50}) {
      const Recognised found = recognise({times(count, text)});
      EXPECT_EQ(found.language, "en") << text;
      EXPECT_EQ(found.said.text, "") << text;
    }
  }
}

TEST(Recognition, LeavesAloneWhatIsNotTaggedAsEnglishByDefault) {
  for (const CorpusSettings& settings :
       {CorpusSettings{.tagging = false}, CorpusSettings{.language = "en"},
        CorpusSettings{.format = InputFormat::kTokens}}) {
    const Recognised found = recognise({german_prose()}, settings);
    EXPECT_EQ(found.language, "en");
    EXPECT_EQ(found.said.text, "");
  }
}

TEST(Recognition, NamesAFewForeignDocumentsAtAnyThreadCount) {
  // The first document is several batches long.
  const std::vector texts = {times(80, german_prose()), times(4000, kEnglishProse), german_prose()};
  const Recognised alone = recognise(texts);
  for (const Recognised& found : {alone, recognise(texts, {}, 3)}) {
    EXPECT_EQ(found.language, "en");
    EXPECT_EQ(found.fingerprint, alone.fingerprint);
    EXPECT_TRUE(
        contains(found.said.text, "German (de): 42% of the words, in 2 documents, first at"));
    EXPECT_TRUE(contains(found.said.text, "/0.txt:1."));
  }
  EXPECT_EQ(recognise({times(20, kEnglishProse), german_prose()}).language, "de");
}

TEST(Recognition, JudgesShortDocumentsTogether) {
  EXPECT_EQ(
      recognise({"Er trug das Mehl.", "Wir liefen nicht mit.", "Wer brachte den Hut?"}).language,
      "de");
}

TEST(Recognition, WarnsOfProseInALanguageWithoutAList) {
  const Recognised found = recognise({times(
      10, "Errotariak irina eraman zuen herrira, baina umeak etxean geratu ziren goiz osoan.\n")});
  EXPECT_EQ(found.language, "en");
  EXPECT_TRUE(contains(found.said.text, "an unknown language: 100% of the words"));
}

TEST(Recognition, RefusesWhatCannotBeReadAgain) {
  const TempDir dir;
  const std::vector files = {dir / "pipe"};
  ASSERT_EQ(mkfifo(files[0].c_str(), 0600), 0);
  const std::jthread writer([&] { dir.write("pipe", german_prose()); });
  EXPECT_TRUE(contains(error_of([&] { prepare_corpus(files, {}); }), "give --language de"));
}

TEST(Inputs, LeaveOutPipesAndDevicesUnlessTheyAreNamed) {
  const TempDir dir;
  const std::vector files = {dir.write("a.txt", "One.")};
  ASSERT_EQ(mkfifo((dir / "pipe.txt").c_str(), 0600), 0);
  std::filesystem::create_symlink(dir / "pipe.txt", dir / "to-pipe.txt");
  std::filesystem::create_symlink("/dev/null", dir / "to-device.txt");
  for (const std::string input : {dir.path(), dir / "*.txt"}) {
    readers::Warnings said;
    EXPECT_EQ(expand_inputs(std::vector{input}, {.observer = &said}), files);
    for (const std::string name : {"/pipe", "/to-pipe", "/to-device"})
      EXPECT_TRUE(
          contains(said.text, name + ".txt is a pipe, a socket or a device, and is left out"));
  }
  EXPECT_EQ(expand_inputs(readers::Strings{dir / "pipe.txt"}), std::vector{dir / "pipe.txt"});
}

}  // namespace
}  // namespace pds::test
