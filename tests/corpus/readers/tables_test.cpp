#include "corpus/readers/format.hpp"
#include "tests/corpus/readers/reading.hpp"

namespace pds::test::readers {
namespace {

TEST(Json, RecordsBecomeDocumentsWithFlatFields) {
  const Reading reading = read_as(
      "a.jsonl",
      "\uFEFF{\"id\": 1, \"text\": \"One.\\r\\nCafe\\u0301 two.\\n\u0303\", \"by\": {\"name\": "
      "\"Al\", \"age\": 3.50}}\r\n\n"
      R"({"tags": ["a", "b"], "ok": true, "none": null, "text": ["It is one.", "Two"], "refs": [{"n": 1}]})"
      "\n"
      R"({"id": 3, "text": null})",
      {.line_ends = LineEnds::kBreak});
  EXPECT_EQ(reading.texts(),
            (Strings{"1: One.", "1: Café two.", "1: \u0303", "3: It is one.", "3: Two"}));
  EXPECT_EQ(reading.documents(),
            (Strings{"1 id=1 by.name=Al by.age=3.5", R"(3 tags=a; b ok=true refs=[{"n":1}])"}));
  EXPECT_TRUE(
      contains(reading.said.text, "a.jsonl:4: this record has nothing in the field 'text'"));
}

TEST(Json, AnArraysRecordsKnowTheirLines) {
  const std::string array =
      "[\n  {\n    \"text\": \"A \\\"}] b\\\\\"\n  },\n  {\"text\": \"C\"}, \"D\"\n]\n";
  for (const char* name : {"a.json", "a.jsonl"}) {
    EXPECT_EQ(read_as(name, array).texts(), (Strings{"2: A \"}] b\\", "5: C", "5: D"}));
  }
  EXPECT_EQ(read_as("a.json", "{\"text\": \"A\"}\n{\"text\": \"B\"}").texts(),
            (Strings{"1: A", "2: B"}));
  EXPECT_EQ(read_as("a.json",
                    "[" + repeated(R"({"text": "A b c d e f g h i j k."}, )", 50'000) + "\"Z\"]")
                .passages.size(),
            50'001);
}

TEST(Json, ABrokenRecordNamesItsLine) {
  for (const std::string broken : {R"({"text": "cut)", R"({"text": "a",})", R"({"text": "a"} x)",
                                   "7", R"({"text": "\x41"})"}) {
    EXPECT_TRUE(
        contains(error_reading("a.jsonl", "{\"text\": \"A\"}\n" + broken + "\n{}"), "a.jsonl:2: "))
        << broken;
    EXPECT_TRUE(contains(error_reading("a.json", "[{\"text\": \"A\"},\n" + broken + ",\n{}]"),
                         "a.json:2: "))
        << broken;
  }
  EXPECT_TRUE(contains(error_reading("a.json", "[{\"text\": \"A\"},"), "cut short"));
}

TEST(Json, IsRefusedJustPastItsLimits) {
  const auto nested = [](int depth) {
    return R"({"text": "A", "a": )" + repeated("{\"a\": ", depth - 1) + "1" + repeated("}", depth);
  };
  EXPECT_EQ(error_reading("a.jsonl", nested(kMaxNesting)), "no error");
  EXPECT_TRUE(contains(error_reading("a.jsonl", nested(kMaxNesting + 1)), "limit of 100"));
  std::string record = R"({"text": "A")";
  for (std::size_t field = 0; field < kMaxDocumentFields; ++field)
    record += fmt::format(", \"f{0}\": {0}", field);
  EXPECT_EQ(error_reading("a.jsonl", record + "}"), "no error");
  EXPECT_TRUE(contains(error_reading("a.jsonl", record + ", \"more\": 1}"), "limit of 1000"));
  const std::string longest(kMaxFieldBytes, 'x');
  const Reading reading = read_as("a.csv", fmt::format("text,a,b\nA,{0},{0}x", longest));
  EXPECT_EQ(reading.documents(), Strings{"2 a=" + longest});
  EXPECT_TRUE(
      contains(reading.said.text, "a.csv:2: the field 'b' is longer than the limit of 4096"));
}

TEST(Csv, GivesTheCleanResultHoweverItWasSaved) {
  for (const std::string_view table : {
           "year,text\n1999,\"Yes, \"\"we\"\"; can.\"\n2000,So it goes.\n",
           "\uFEFFyear;Text\r\n1999;\"Yes, \"\"we\"\"; can.\"\r\n;\r\n2000;So it goes.\r\n",
           "sep=;\nyear;text\n1999;\"Yes, \"\"we\"\"; can.\"\n2000;So it goes.\n",
           "Speeches, 1999\n\nyear\tspeech\t\n1999\tYes, \"we\"; can.\t\n2000\tSo it goes.\t\n",
           "When,,\nyear,speech,note\n1999,\"Yes, \"\"we\"\"; can.\",\n2000,So it goes.,\n",
           "Speeches,,\n,,\nyear,speech,\n1999,\"Yes, \"\"we\"\"; can.\",\n2000,So it goes.,\n",
       }) {
    const Reading reading = read_as("a.csv", table);
    ASSERT_EQ(reading.passages.size(), 2) << table;
    EXPECT_EQ(reading.passages[0].text, "Yes, \"we\"; can.");
    EXPECT_EQ(reading.passages[1].document->fields, (Fields{{"year", "2000"}}));
  }
  EXPECT_EQ(read_as("a.csv", "review\nYes, we can.\nNo, we cannot.").texts(),
            (Strings{"2: Yes, we can.", "3: No, we cannot."}));
}

TEST(Csv, CitesTheLinesInsideItsCells) {
  const Reading reading = read_as("a.csv", ",note,text\n0,\"a\nb\",\"One.\n\nTwo.\"\n1,,Three.");
  EXPECT_EQ(reading.texts(), (Strings{"3: One.", "5: Two.", "6: Three."}));
  EXPECT_EQ(reading.documents(), (Strings{"2 column1=0 note=a\nb", "6 column1=1"}));
}

TEST(Csv, ABrokenRowNamesItsLine) {
  EXPECT_TRUE(contains(error_reading("a.csv", "id,text\n1,A\n2,Yes, we can.\n"),
                       "a.csv:3: this row has 3 cells"));
  EXPECT_TRUE(contains(error_reading("a.csv", "id,text\n1,A\n2,\"Cut\nshort"), "a.csv:3: "));
  EXPECT_TRUE(contains(error_reading("a.csv", "1,We can do it.\n2,So it goes.\n"), "add a header"));
}

TEST(TextField, IsTheOneThatHoldsProse) {
  const std::string table = "title,body,reply\nThe life of the heron,Herons wade.,";
  EXPECT_EQ(read_as("a.csv", table).texts(), Strings{"2: Herons wade."});
  EXPECT_EQ(read_as("a.csv", table, {.text_field = "Title"}).texts(),
            Strings{"2: The life of the heron"});
  EXPECT_TRUE(contains(error_reading("a.csv", table + "They do."),
                       "several fields hold prose: body, reply; name the text's field with "
                       "--text-field, one of title, body, reply"));
  EXPECT_TRUE(contains(error_reading("a.csv", table, {.text_field = "bdy"}), "no field 'bdy'"));
  EXPECT_TRUE(
      contains(error_reading("a.csv", "id,name\n1,Acme Inc."), "no field seems to hold prose"));
}

TEST(Tables, WithoutProseAreLeftOutAndCanBeReadAsFields) {
  const TempDir dir;
  dir.write("a.txt", "Herons wade.");
  dir.write("list.csv", "text;title\na.txt;The life of the heron\n");
  dir.write("numbers.json", "[1, 2]");
  run_in(dir, "tar czf all.tgz a.txt list.csv numbers.json");
  const Reading reading = read_input(dir / "all.tgz");
  EXPECT_EQ(reading.texts(), Strings{"1: Herons wade."});
  EXPECT_TRUE(contains(reading.said.notes, "left out 2 without prose"));
  for (const char* name : {"list.csv", "all.tgz/list.csv"}) {
    const std::vector<Document> records = read_tables(dir / name).at(0);
    ASSERT_EQ(records.size(), 1);
    EXPECT_EQ(records[0].line, 2);
    EXPECT_EQ(records[0].fields, (Fields{{"text", "a.txt"}, {"title", "The life of the heron"}}));
  }
  EXPECT_TRUE(contains(error_of([&] { read_tables(dir / "all.tgz/other.csv"); }), "no such file"));
}

}  // namespace
}  // namespace pds::test::readers
