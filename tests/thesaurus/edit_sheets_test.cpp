// The sheets in which a thesaurus folder keeps the reader's edits.

#include <filesystem>
#include <string>

#include "base/parallel.hpp"
#include "tests/support/support.hpp"
#include "thesaurus/edits/sheets.hpp"

namespace pds::test {
namespace {

void add_noted_row(const TempDir& dir, const std::string& word) {
  change_edits(dir.path(), "words", {"word"}, [&](Sheet& sheet) {
    Record& row = sheet.rows().emplace_back();
    sheet.set(row, "word", word);
    sheet.set(row, "mark", "new");
  });
}

TEST(EditSheets, KeepWhatTheUserWroteAroundOurColumns) {
  const TempDir dir;
  EXPECT_TRUE(edits_file(dir.path(), "words").empty());
  std::filesystem::create_directory(dir / "edits");
  const auto file =
      dir.write("edits/words.csv", "My list\r\n\r\nNote;WORD\r\n\"a, b\";bank;aside\r\n");
  const auto before = state_of_edits(dir.path(), "words");
  add_noted_row(dir, "=sum");
  EXPECT_EQ(read_file(file), "\ufeffMy list\nNote,WORD,,mark\n\"a, b\",bank,aside,\n,'=sum,,new\n");
  EXPECT_NE(state_of_edits(dir.path(), "words"), before);
}

TEST(EditSheets, StayAsTheyWereAfterAFailure) {
  const TempDir dir;
  add_noted_row(dir, "bank");
  const auto before = state_of_edits(dir.path(), "words");
  const auto fail = [](Sheet& sheet) {
    sheet.rows().clear();
    throw Error("no");
  };
  EXPECT_THROW(change_edits(dir.path(), "words", {"word"}, fail), Error);
  EXPECT_EQ(state_of_edits(dir.path(), "words"), before);
}

TEST(EditSheets, LoseNoneOfConcurrentChanges) {
  const TempDir dir;
  parallel_for(12, 4, [&](std::size_t i, int) { add_noted_row(dir, std::to_string(i)); });
  EXPECT_EQ(Sheet(edits_file(dir.path(), "words"), {"word"}).rows().size(), 12);
}

}  // namespace
}  // namespace pds::test
