#include "tests/corpus/readers/reading.hpp"

namespace pds::test::readers {
namespace {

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

TEST(Conllu, FollowsDeclaredColumns) {
  EXPECT_EQ(read_fault("plus.conllup").texts(), Strings{"2: dog/NOUN bark/VERB"});
  EXPECT_EQ(read_as("a.conllup", "# global.columns = FORM MY:NE UPOS\n#\t*\tSYM\nDogs\t*\tNOUN\n")
                .texts(),
            Strings{"2: #/SYM Dogs/NOUN"});
  EXPECT_TRUE(
      contains(error_reading("a.conllup", "# global.columns = ID UPOS\n"), "a.conllup:1: "));
}

TEST(Conllu, NewdocStartsADocument) {
  const std::string word = "1\ta\ta\tDET\n\n";
  EXPECT_EQ(read_as("a.conllu", word +
                                    "# newdoc id = d1\n# meta::title = A = B\n# year = 1999\n# "
                                    "sent_id = 1\n# speaker = Al\n" +
                                    word + "# sent_id = 2\n" + word + "# newdoc\n" + word)
                .documents(),
            (Strings{"1", "3 id=d1 title=A = B year=1999", "13"}));
  EXPECT_EQ(read_as("a.conllu", "1\ta\ta\tDET\n# newdoc\n\n# a = b\n" + word).passages.size(), 2);
}

TEST(Vertical, DecidesItsColumnsOnceAFile) {
  const Reading four = read_fault("four-columns.vert");
  EXPECT_EQ(four.texts(), Strings{"2: the/DET dog/NOUN bark/VERB"});
  EXPECT_TRUE(contains(four.said.notes, "the tag from column 3 and the lemma from column 4"));
  EXPECT_EQ(read_fault("lemma-like-a-tag.vert").texts(),
            (Strings{"1: two/NUM CD/NOUN play/VERB ./PUNCT", "5: we/PRON dance/VERB ./PUNCT"}));
  EXPECT_EQ(read_fault("declared-columns.vert").texts(), Strings{"3: dog/NOUN bark/VERB"});
  for (const std::string_view text : {
           "Dogs\t1\tdog\tNOUN\t2\tnsubj\nran\t2\trun\tVERB\t0\troot\n",
           "Dogs\tdogs\tNNS\tdog-n\nran\tran\tVVD\trun-v\n",
           "Dogs\tNN\tdog\nran\tVVFIN\trun\n",
           "<!-- #vrt positional-attributes: ref word pos lemma/ "
           "-->\n1\tDogs\tNOUN\t|dog|\n2\tran\tVERB\t|run|ran|\n",
       }) {
    EXPECT_TRUE(contains(read_as("a.vrt", text).texts().at(0), ": dog/NOUN run/VERB")) << text;
  }
  EXPECT_EQ(read_as("a.vrt", "Dogs\tNNS\tNOUN\n").texts(), Strings{"1: Dogs/NOUN"});
}

TEST(Vertical, KnowsTheTaggersSigns) {
  EXPECT_EQ(read_fault("ambiguous-lemma.vert").texts(),
            Strings{"1: the/DET leaf/NOUN fall/VERB ./PUNCT"});
  EXPECT_EQ(
      read_as("a.vert",
              "12\tCD\t[number]\nType-As\tNNS\ttype-a\n's\tZ\t__UNDEF__\ndid\tVDD\tdo\n|\tSYM\t|\n."
              "\t.\t.\n''\t''\t''\nGo\tVB\tgo")
          .texts(),
      (Strings{"1: 12/NUM type-a/NOUN 's/PART do/VERB |/SYM ./PUNCT ''/PUNCT", "8: go/VERB"}));
  EXPECT_EQ(read_as("a.vert", "12\tCD\t[number]-m\nType-As\tNNS\ttype-a-n\ndid\tVDD\tdo-v").texts(),
            Strings{"1: 12/NUM type-a/NOUN do/VERB"});
}

TEST(Vertical, DocAndTextGiveFields) {
  const std::string word = "a\tDT\ta\n";
  EXPECT_EQ(
      read_as("a.vert", "<doc id=\"1\" title='R&amp;D > all'>\n" + word + "<text id=\"2\" n=3>\n" +
                            word + "</text>\n</doc>\n<text year=\"1999\" empty=\"\">\n" + word)
          .documents(),
      (Strings{"1 id=1 title=R&D > all", "3 id=2 n=3 title=R&D > all", "7 year=1999"}));
}

}  // namespace
}  // namespace pds::test::readers
