#include "base/text.hpp"

#include "base/io/line_reader.hpp"
#include "base/table.hpp"
#include "tests/support/support.hpp"

namespace pds::test {
namespace {

using Lines = std::vector<std::string>;
using namespace std::string_view_literals;

Lines lines_of(std::string_view bytes, const std::string& encoding = "UTF-8") {
  const TempDir dir;
  LineReader reader(dir.write("in.txt", bytes), encoding);
  Lines lines;
  for (std::string_view line; reader.next(line);) lines.emplace_back(line);
  return lines;
}

TEST(LineReader, GivesTheCleanLinesHoweverTheyWereSaved) {
  const Lines clean = {"café", "", "two"};
  EXPECT_EQ(lines_of("café\n\ntwo\n"), clean);
  EXPECT_EQ(lines_of("café\r\n\r\ntwo"), clean);
  EXPECT_EQ(lines_of("café\r\rtwo\r"), clean);
  EXPECT_EQ(lines_of("\uFEFFcafe\u0301\n\n\uFEFFtwo\n"), clean);
  EXPECT_EQ(lines_of("caf\xE9\n\ntwo\n", "latin1"), clean);
  EXPECT_EQ(lines_of("\xFF\xFEh\0i\0\r\0\n\0"sv, "UTF-16"), Lines{"hi"});
  EXPECT_EQ(lines_of(""), Lines{});
}

TEST(LineReader, JoinsCharactersAndLineEndsAcrossBlocks) {
  std::string text;
  for (int i = 0; i < 300'000; ++i) text += "€\r\n";
  EXPECT_TRUE(lines_of(text) == Lines(300'000, "€"));
}

TEST(LineReader, NamesTheLineOfBadBytesAndTheFlag) {
  for (const auto bytes : {"one\ncaf\xE9 noir\n"sv, "one\ncut \xC3"sv, "one\nt\0w\0o\0"sv}) {
    const std::string message = error_of([&] { lines_of(bytes); });
    EXPECT_TRUE(contains(message, "in.txt:2: "));
    EXPECT_TRUE(contains(message, "--encoding"));
  }
  EXPECT_TRUE(contains(error_of([] { lines_of("", "klingon"); }), "unknown encoding"));
}

TEST(LineReader, ReadsJoinedGzipMembersAndRefusesCutOnes) {
  const std::string member = run_command({"gzip"}, "one\ntwo\n").out;
  EXPECT_EQ(lines_of(member + member), (Lines{"one", "two", "one", "two"}));
  EXPECT_EQ(lines_of(run_command({"gzip"}, "").out), Lines{});
  EXPECT_TRUE(contains(error_of([&] { lines_of(member.substr(0, 15)); }), "cut short"));
}

TEST(LineReader, NeverTakesDamagedGzipForText) {
  std::string text;
  for (int i = 0; i < 40; ++i) text += "line " + std::to_string(i * i) + "\n";
  const std::string member = run_command({"gzip"}, text).out;
  const Lines clean = lines_of(text + text);
  EXPECT_EQ(lines_of(member + member + std::string(9, '\0')), clean);
  for (std::size_t at = 0; at < 2 * member.size(); ++at) {
    std::string damaged = member + member;
    damaged[at] ^= 4;
    // A few bytes of the header, such as the date, mean nothing to the text.
    error_of([&] { EXPECT_EQ(lines_of(damaged), clean) << at; });
  }
}

TEST(LineReader, CutsALongLineAtSpaces) {
  const TempDir dir;
  std::string text;
  for (int i = 0; i < 700'000; ++i) text += "word ";
  LineReader reader(dir.write("in.txt", text));
  std::string joined;
  int pieces = 0;
  bool ends_line = false;
  for (std::string_view piece; reader.next_piece(piece, ends_line); ++pieces) {
    EXPECT_TRUE(piece.ends_with("word") || ends_line);
    joined += piece;
  }
  EXPECT_GE(pieces, 3);
  EXPECT_TRUE(joined == text);
  EXPECT_EQ(reader.line_number(), 1U);
}

TEST(Text, SplitsAndFolds) {
  EXPECT_EQ(split("a,,b,", ','), (std::vector{"a"sv, ""sv, "b"sv, ""sv}));
  EXPECT_EQ(split_words(" a\t b "), (std::vector{"a"sv, "b"sv}));
  EXPECT_EQ(to_lower("ÉTÉ I"), "été i");
  EXPECT_EQ(edit_distance("widnow", "windows"), 2U);
  EXPECT_EQ(nearest_spelling("sed", Lines{"name", "seed"}), "seed");
}

TEST(Text, ReadsAndWritesAmountsOfMemory) {
  EXPECT_EQ(format_bytes(parse_bytes("1.5g")), "1.5 GB");
  EXPECT_EQ(parse_bytes("500 MiB"), 500U << 20);
  for (const char* size : {"16", "G", "-1G", "0G", "3 apples"}) {
    EXPECT_TRUE(contains(error_of([&] { parse_bytes(size); }), "16G"));
  }
}

TEST(Table, WritesEachFormat) {
  const auto written = [](TableFormat format) {
    std::string text;
    TableWriter table({"word", "score"}, format, [&](std::string_view piece) { text += piece; });
    table.add_row({"=1+1é", 0.25});
    table.add_row({"\"", std::monostate()});
    table.finish();
    return text;
  };
  EXPECT_EQ(written(TableFormat::kTable), "word   score\n=1+1é   0.25\n\"         NA\n");
  EXPECT_EQ(written(TableFormat::kTsv), "word\tscore\n'=1+1é\t0.25\n\"\"\"\"\tNA\n");
  EXPECT_EQ(written(TableFormat::kJson),
            "[\n  {\"word\":\"=1+1é\",\"score\":0.25},\n"
            "  {\"word\":\"\\\"\",\"score\":null}\n]\n");
  EXPECT_EQ(tsv_field("--/PUNCT"), "--/PUNCT");
  EXPECT_EQ(tsv_field("a\tb\r\nc \"d\"\ne\r"), "a b c \"d\" e ");
}

}  // namespace
}  // namespace pds::test
