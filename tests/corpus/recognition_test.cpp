#include <sys/stat.h>

#include <string>
#include <thread>
#include <utility>

#include "corpus/languages/language.hpp"
#include "corpus/languages/recognition.hpp"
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
  std::string tokens;
  Documents documents;
};

/// Each text is a file: "0.txt", "1.txt" and so on.
Recognised recognise(const std::vector<std::string>& texts, CorpusSettings settings = {},
                     int threads = 1, std::string_view extension = "txt") {
  const TempDir dir;
  std::vector<std::filesystem::path> files;
  for (const std::string& text : texts)
    files.push_back(dir.write(fmt::format("{}.{}", files.size(), extension), text));
  settings.min_count = 1;
  Recognised found;
  const PreparedCorpus prepared =
      prepare_corpus(files, settings, {.threads = threads, .observer = &found.said});
  const Corpus& corpus = prepared.corpus;
  found.tokens = readers::exported(corpus);
  found.documents = prepared.documents;
  found.language = corpus.language().code();
  found.fingerprint = corpus.fingerprint();
  return found;
}

TEST(Recognition, ReadsGermanAsGermanAndSaysSo) {
  const Recognised found = recognise({german_prose()});
  EXPECT_EQ(found.language, "de");
  EXPECT_EQ(found.fingerprint, recognise({german_prose()}, {.language = "de"}).fingerprint);
  EXPECT_TRUE(contains(found.said.notes, "language: German (de), by the text's commonest words"));
  EXPECT_FALSE(contains(found.said.notes, "reading again"));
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
    const auto sentences = read_treebank(files);
    std::string text;
    for (const auto& sentence : std::span(sentences).first(60)) text += sentence.text + '\n';
    EXPECT_EQ(recognise({text}).language, name.substr(0, 2));
  }
}

TEST(Recognition, TellsCloseRelativesFromTheLanguagesThatHaveTaggers) {
  for (const auto& [code, text] :
       {std::pair("ca",
                  "El moliner va portar la farina al poble amb els seus fills, però no hi havia "
                  "ningú a la plaça i això és el que més el va sorprendre."),
        std::pair("gl",
                  "O muiñeiro levou unha saca de fariña á vila polo camiño, pero xa non había "
                  "ninguén coa súa nai e tamén volveu máis cedo cando chovía."),
        std::pair("af",
                  "Die meulenaar het die meel na die dorp toe geneem, maar hy het nie geweet "
                  "dat hulle nie vir ons sal wag nie."),
        std::pair("bg",
                  "Мелничарят каза, че ще занесе брашното в града, но той се върна, като "
                  "видя, че децата са си у дома и ще го чакат.")}) {
    EXPECT_EQ(recognise_language(text), code);
  }
  // Zeelandic has no list, and shares its commonest words with Dutch.
  const std::string zeelandic =
      "De meulenaer van het durp is mee een zak op de kaore nae de stad, mae er was gin mens in de "
      "straete en hij is met dat meel naar huis gegaan. ";
  EXPECT_EQ(recognise_language(zeelandic), "nl");
  const Recognised together = recognise(std::vector(12, zeelandic));
  EXPECT_EQ(together.language, "und");
  EXPECT_EQ(together.said.text, "");
}

TEST(Recognition, FollowsADeclarationUnlessTheWordsContradictIt) {
  const auto page = [](std::string_view language, const std::string& text) {
    return recognise({fmt::format("<html lang='{}'><p>{}", language, text)}, {}, 1, "html");
  };
  const Recognised declared = page("de-AT", "Guten Morgen!");
  EXPECT_EQ(declared.language, "de");
  EXPECT_TRUE(contains(declared.said.notes, "German (de), as the documents declare"));
  EXPECT_EQ(page("en", german_prose()).language, "de");
  EXPECT_EQ(page("de", std::string(kEnglishProse)).language, "en");
  EXPECT_EQ(page("fo", "Mylnarin bar mjølið til býin.").language, "fo");
  EXPECT_EQ(recognise({"---\nlang: French\n---\nBonjour!"}, {}, 1, "md").language, "fr");
  EXPECT_EQ(recognise({R"({"text": "Buongiorno!", "language": "ita"})"}, {}, 1, "jsonl").language,
            "it");
  EXPECT_EQ(recognise({R"({"text": "Hello!", "language": "Python"})"}, {}, 1, "jsonl").language,
            "en");
  const std::string docx = readers::docx_of(
      "<w:p><w:r><w:rPr><w:lang w:val='nl-NL'/></w:rPr><w:t>Goedemorgen!</w:t></w:r></w:p>");
  EXPECT_EQ(recognise({docx}, {}, 1, "docx").language, "nl");
  for (const char* name : {"de", "DE_de", "deu", "ger", "German", "Deutsch"})
    EXPECT_EQ(language_code(name), "de") << name;
  EXPECT_EQ(language_code("NA"), "");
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

TEST(Recognition, FindsTheLanguageOfUntaggedTextToo) {
  EXPECT_EQ(recognise({german_prose()}, {.tagging = false}).language, "de");
  EXPECT_EQ(recognise({german_prose()}, {.format = InputFormat::kTokens}).language, "de");
  const Recognised told = recognise({german_prose()}, {.language = "en"});
  EXPECT_EQ(told.language, "en");
  EXPECT_EQ(told.said.text, "");
}

TEST(Recognition, LeavesForeignDocumentsUntaggedAndCountsThemAtAnyThreadCount) {
  // The first document is several batches long.
  const std::vector texts = {times(80, german_prose()), times(4000, kEnglishProse), german_prose(),
                             std::string("Amen.")};
  const Recognised alone = recognise(texts);
  for (const Recognised& found : {alone, recognise(texts, {}, 3)}) {
    EXPECT_EQ(found.language, "en");
    EXPECT_EQ(found.fingerprint, alone.fingerprint);
    EXPECT_TRUE(contains(found.said.text, "% of the text, in 2 documents, first at"));
    EXPECT_TRUE(contains(found.said.text, "/0.txt:1. The language of 1 more cannot be told"));
    EXPECT_TRUE(contains(found.said.text, "--where text_language=en"));
  }
  EXPECT_TRUE(contains(alone.tokens, " das "));
  EXPECT_FALSE(contains(alone.tokens, " das/"));
  EXPECT_TRUE(contains(alone.tokens, "miller/NOUN"));
  for (const std::string condition : {"text_language=de", "language=de"}) {
    EXPECT_EQ(alone.documents.select(parse_conditions(std::vector{condition})),
              (std::vector{true, false, true, false}));
    const Recognised german = recognise(texts, {.where = {condition}});
    EXPECT_EQ(german.fingerprint, recognise({texts[0], texts[2]}, {.language = "de"}).fingerprint);
    EXPECT_EQ(german.said.text, "");
    EXPECT_EQ(std::ranges::count(german.documents.field_names(), "text_language"), 0);
  }
}

TEST(Recognition, ReadsAgainIfTheStartMisleads) {
  // Many short lines fill the room for waiting text soon.
  const Recognised found = recognise(
      {times(20'000, "It is the one.\n\n"), times(110, german_prose())}, {.tagging = false});
  EXPECT_EQ(found.language, "de");
  EXPECT_TRUE(contains(found.said.notes, "reading again"));
}

TEST(Recognition, JudgesShortDocumentsTogether) {
  EXPECT_EQ(
      recognise({"Er trug das Mehl.", "Wir liefen nicht mit.", "Wer brachte den Hut?"}).language,
      "de");
}

TEST(Recognition, GivesPlainWordsToProseInALanguageWithoutAList) {
  const Recognised found = recognise({times(
      10, "Umphathi wesigayo uthwale ufulawa waya edolobheni, kodwa izingane zahlala ekhaya.\n")});
  EXPECT_EQ(found.language, "und");
  EXPECT_TRUE(found.tokens.starts_with("umphathi wesigayo uthwale"));
  EXPECT_TRUE(contains(found.said.notes, "--tagger"));
}

TEST(Recognition, WorksFromAPipeAndFromRecords) {
  const TempDir dir;
  const std::vector files = {dir / "pipe"};
  ASSERT_EQ(mkfifo(files[0].c_str(), 0600), 0);
  const std::jthread writer([&] { dir.write("pipe", german_prose()); });
  EXPECT_EQ(prepare_corpus(files, {.min_count = 1}).corpus.fingerprint(),
            recognise({german_prose()}).fingerprint);
  const std::string line = R"({"text": "Er trug das Mehl nicht in die Stadt, und sie lachte."})";
  const PreparedCorpus records = prepare_records(
      [rest = std::string_view(line)]() mutable { return std::exchange(rest, {}); }, {});
  EXPECT_EQ(records.corpus.language().code(), "de");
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
