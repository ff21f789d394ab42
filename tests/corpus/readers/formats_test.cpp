#include "corpus/readers/format.hpp"
#include "tests/corpus/readers/reading.hpp"

namespace pds::test::readers {
namespace {

TEST(RawText, LineEndsFollowTheFileOrTheSetting) {
  const std::string unpunctuated = "the cat sat\nthe dog ran\n";
  EXPECT_EQ(tokens_of(unpunctuated, kUntagged), unpunctuated);
  EXPECT_EQ(tokens_of("A Title\nIt rained.\nWe left.\nAll was wet.\n", kUntagged),
            "a title\nit rained .\nwe left .\nall was wet .\n");
  const std::string wrapped = "Title\n\nIt rained all\nday. We left\nearly.\n";
  EXPECT_EQ(tokens_of(wrapped, kUntagged), "title\nit rained all day .\nwe left early .\n");
  CorpusSettings settings = kUntagged;
  settings.line_ends = LineEnds::kBreak;
  EXPECT_EQ(tokens_of(wrapped, settings), "title\nit rained all\nday .\nwe left\nearly .\n");
  settings.line_ends = LineEnds::kSpace;
  EXPECT_EQ(tokens_of(unpunctuated, settings), "the cat sat the dog ran\n");
}

TEST(RawText, WarnsOfWhatLooksLikeAnotherKindOfInput) {
  const auto warnings_of = [](const std::string& text) {
    Warnings warnings;
    prepare(text, kUntagged, {.observer = &warnings});
    return warnings.text;
  };
  EXPECT_TRUE(contains(warnings_of("the/DET dog/NOUN\n"), "--input-format tokens"));
  EXPECT_TRUE(contains(warnings_of("<s> a b </s>\n"), "--input-format tokens"));
  EXPECT_TRUE(contains(warnings_of("1\tA\ta\tDET\t_\t_\t0\t_\t_\t_\n"), "--input-format conllu"));
  const std::string lines = repeated("This sentence has a line to itself.\n", 1900);
  EXPECT_EQ(warnings_of(lines + lines), "");
  const std::string wrapped = repeated(
      "This one runs on past the end of\nits line. And this one does so as\nwell, and then it "
      "stops.\n",
      900);
  EXPECT_TRUE(contains(warnings_of(lines + wrapped), "looks hard-wrapped"));
}

constexpr std::string_view kGerman =
    "# text = Er ging zum Haus.\n"
    "1\tEr\ter\tPRON\n2\tging\tgehen\tVERB\n2.1\tging\tgehen\tVERB\n3-4\tzum\t_\t_\n"
    "3\tzu\tzu\tADP\n4\tdem\tder\tDET\n5\tHaus\tHaus\tNOUN\n6\t.\t.\tPUNCT\n\n"
    "1\t10 000\t_\tNUM\n2\tHäuser\tHaus\tNOUN\t_\t_\t_\t_\t_\tSpaceAfter=No\n3\t#\t#\tSYM";

TEST(Conllu, SkipsRangesAndEmptyNodes) {
  const PreparedCorpus prepared = prepare(kGerman, every_word(kConllu));
  EXPECT_EQ(exported(prepared.corpus),
            "er/PRON gehen/VERB zu/ADP der/DET haus/NOUN ./PUNCT\n10_000/NUM haus/NOUN #/SYM\n");
  EXPECT_EQ(source(prepared.sources, 0), "2: Er ging zum Haus.");
  EXPECT_EQ(source(prepared.sources, 1), "11: 10 000 Häuser#");
  EXPECT_EQ(tokens_of(kGerman, every_word(kConllu, false)),
            "er ging zu dem haus .\n10_000 häuser #\n");
}

TEST(Conllu, NamesTheLineOfAFault) {
  for (const std::string_view line :
       {"2 b b NOUN", "2\tb\tb\tNN", "1\tb\tb\tNOUN", "x\tb\tb\tNOUN"}) {
    EXPECT_TRUE(
        contains(refusal("1\ta\ta\tDET\n" + std::string(line), every_word(kConllu)), "in.txt:2: "));
  }
}

TEST(Vertical, ReadsTheUsualColumnsAndTags) {
  for (const std::string_view text : {
           "<doc "
           "id=\"1\">\n<s>\nDogs\tNOUN\tdog\nran\tVERB\trun\n<g/>\n.\tPUNCT\t.\n</"
           "s>\n<s>\nGo\tVERB\tgo\n</s>\n",
           "Dogs\tdog\tNNS\nran\trun\tVBD\n.\t.\t.\n\nGo\tgo\tVB\n",
           "Dogs\tNNS\tdog-n\nran\tVVD\trun-v\n.\tSENT\t.-x\nGo\tVV\t<unknown>\n",
       }) {
    EXPECT_EQ(tokens_of(text, every_word(kVertical)), "dog/NOUN run/VERB ./PUNCT\ngo/VERB\n")
        << text;
  }
  EXPECT_TRUE(contains(refusal("<s>\nThe\tAT0\tthe\n", every_word(kVertical)), "in.txt:2: "));
  EXPECT_EQ(tokens_of("<s>\nDer\tART\tdie\n<\n", every_word(kVertical, false)), "der <\n");
}

TEST(VerticalText, DecodesTheEntitiesOfTheCorpusWorkbench) {
  EXPECT_EQ(tokens_of("R&amp;D\tNN\tR&amp;D\n", every_word(kVertical)), "r&d/NOUN\n");
}

constexpr std::string_view kStory =
    "<?xml version=\"1.0\" encoding=\"iso-8859-1\" ?>\n<newsitem itemid=\"1\">\n"
    "<headline>\xC9\xC9\xC9\xC9\xC9\xC9\xC9\xC9\xC9\xC9\xC9\xC9 Not this</headline>\n<text>\n"
    "<p>Caf\xE9s rose.</p>\n<p>&quot;R&amp;D\nfell&quot;</p>\n</text>\n</newsitem>\n";

TEST(Rcv1, ReadsTheParagraphsOfStoriesInAnyArchive) {
  const TempDir dir;
  dir.write("1newsML.xml", kStory);
  dir.write("notes.txt", "no story");
  const std::string script =
      "cd \"$0\" && tar czf a.tgz 1newsML.xml notes.txt && python3 -m zipfile -c a.zip 1newsML.xml "
      "notes.txt";
  ASSERT_EQ(run_command({"sh", "-c", script, dir.path()}).status, 0);
  for (const std::string name : {"1newsML.xml", "a.tgz", "a.zip"}) {
    Warnings warnings;
    const auto prepared =
        prepare_file(dir / name, every_word(kRcv1, false), {.observer = &warnings});
    EXPECT_EQ(exported(prepared.corpus), "cafés rose .\n\" r&d fell \"\n");
    EXPECT_EQ(source(prepared.sources, 1), "6: \"R&D fell\"");
    EXPECT_TRUE(prepared.sources.sentence(1).file.ends_with("/1newsML.xml"));
    if (name.starts_with('1')) continue;
    EXPECT_TRUE(contains(warnings.notes, "notes.txt"));
    EXPECT_TRUE(
        contains(refusal(read_file(dir / name).substr(0, 150), every_word(kRcv1)), "cut short"));
  }
}

TEST(Rcv1, RefusesWhatIsNoStoryOrPastALimit) {
  const CorpusSettings settings = every_word(kRcv1);
  EXPECT_TRUE(contains(refusal("<newsitem>\n<text></p>", settings), "in.txt:2: not well-formed"));
  EXPECT_TRUE(contains(refusal("<html/>", settings), "<newsitem>"));
  EXPECT_TRUE(
      contains(refusal("<newsitem><text><p>\xE9</p></text></newsitem>", settings), "UTF-8"));
  EXPECT_TRUE(contains(
      refusal("<newsitem>" + repeated("<a>", 50000) + repeated("</a>", 50000) + "</newsitem>",
              settings),
      "deeper"));
  EXPECT_EQ(
      tokens_of(
          "<!DOCTYPE newsitem [<!ENTITY a \"b b b\">]><newsitem><text><p>&a;</p></text></newsitem>",
          every_word(kRcv1, false)),
      "& a ;\n");
}

TEST(RawText, InMemoryIsSplitAsAFileIs) {
  const auto passages = passages_of(
      {"given"}, "Title\r\n\r\nIt rained all\r\nday. We left\r\nearly.", LineEnds::kAuto);
  ASSERT_EQ(passages.size(), 2);
  EXPECT_EQ(passages[1].line, 3);
  EXPECT_EQ(passages[1].text, "It rained all\nday. We left\nearly.");
  EXPECT_EQ(passages[1].document->file, "given");
}

}  // namespace
}  // namespace pds::test::readers
