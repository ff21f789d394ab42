#include "base/io/delimited.hpp"

#include <fmt/ranges.h>

#include "base/random.hpp"
#include "tests/support/support.hpp"

namespace pds::test {
namespace {

/// The records as "line:cell|cell;", or the error.
std::string records_of(std::string_view contents, const RecordFormat& format = {}) {
  const TempDir folder;
  LineReader lines(folder.write("t.csv", contents));
  RecordReader reader(lines, format);
  std::string text;
  const std::string error = error_of([&] {
    for (Record record; reader.next(record);) {
      text += fmt::format("{}:{};", record.line, fmt::join(record.cells, "|"));
    }
  });
  return error == "no error" ? text : error;
}

TEST(Records, QuotesHoldSeparatorsLineBreaksAndQuotes) {
  EXPECT_EQ(records_of("a,\"b,\r\n\r\n\"\"c\"\"\" ,d\r\n,,\r\n\r\n,e,\r\n"),
            "1:a|b,\n\n\"c\"|d;6:|e;");
  EXPECT_EQ(records_of("# a, \"b\nc;\"d\n# e\"\n", {.separator = ';', .comments = true}),
            "2:c|d\n# e;");
}

TEST(Records, QuotesAroundPartOfACellAreText) {
  EXPECT_EQ(records_of("\"Hello,\" she said\t5\" nails\n", {.separator = '\t'}),
            "1:\"Hello,\" she said|5\" nails;");
  EXPECT_EQ(split_cells("\"\tquote\t1", '\t'), (std::vector<std::string>{"\"", "quote", "1"}));
}

TEST(Records, AnUnclosedQuoteIsAnErrorAtItsRecordsFirstLine) {
  for (const char* text : {"a\n\"b", "a\n\"b\nc\n", "a\nx,\"b\n\"c\",d\n"}) {
    EXPECT_TRUE(contains(records_of(text), "t.csv:2: a cell opens a quote that it does not close"));
  }
}

TEST(Records, LimitsHoldExactly) {
  EXPECT_EQ(records_of("abcde\n\"a\nb\"\n", {.max_bytes = 5}), "1:abcde;2:a\nb;");
  EXPECT_TRUE(contains(records_of("a\nabcdef\n", {.max_bytes = 5}),
                       "t.csv:2: this row is longer than the limit of 5 bytes"));
  EXPECT_TRUE(contains(records_of("a\n\"a\nbc\"\n", {.max_bytes = 5}),
                       "t.csv:2: a quoted cell makes this row longer than the limit of 5 bytes"));
  EXPECT_EQ(records_of("a" + std::string(16'383, ',')), "1:a;");
  EXPECT_TRUE(contains(records_of("a" + std::string(16'384, ',')), "the limit of 16384"));
}

TEST(Records, RandomTablesReadBackAfterAnyPreview) {
  Random random(1);
  for (int trial = 0; trial < 100; ++trial) {
    std::vector<std::vector<std::string>> table(1 + random.below(6));
    std::string text;
    for (auto& row : table) {
      for (row.resize(1 + random.below(4)); std::string & cell : row) {
        for (cell = "x"; random.below(4) > 0;) cell += "a;,\"\n "[random.below(6)];
        cell += 'x';
        text += '"';
        for (const char byte : cell) text.append(byte == '"' ? 2 : 1, byte);
        text += &cell == &row.back() ? "\"\n" : "\";";
      }
    }
    const TempDir folder;
    LineReader lines(folder.write("t.csv", text));
    RecordReader reader(lines, {.separator = ';'});
    Record record;
    for (const auto& row : table) {
      reader.preview(',', random.below(3));
      ASSERT_EQ(reader.preview(';', 1 + random.below(2)).at(0).cells, row) << text;
      ASSERT_TRUE(reader.next(record));
      ASSERT_EQ(record.cells, row) << text;
    }
    EXPECT_FALSE(reader.next(record));
  }
}

}  // namespace
}  // namespace pds::test
