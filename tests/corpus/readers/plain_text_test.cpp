#include "base/random.hpp"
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

TEST(RawText, InMemoryAgreesWithAFileOfRandomLines) {
  constexpr std::string_view kLines[] = {"",
                                         " ",
                                         "A Title",
                                         "It rained all day. We left",
                                         "early, and came back late to the house.",
                                         "Then it stopped.",
                                         "and so on.",
                                         "\"Why?\"",
                                         "cafe\u0301 soft\u00ad"};
  Random random(1);
  for (int trial = 0; trial < 300; ++trial) {
    std::string text;
    for (std::uint64_t lines = random.below(9); lines > 0; --lines) {
      text.append(kLines[random.below(std::size(kLines))]).append(trial % 2 == 0 ? "\n" : "\r\n");
    }
    Reading file = read_as("in.txt", text);
    for (Passage& passage : file.passages)
      passage.text.erase(passage.text.find_last_not_of('\n') + 1);
    Reading given;
    append_plain_text(text, start_of({"given"}), LineEnds::kAuto, given.passages);
    EXPECT_EQ(given.texts(), file.texts()) << text;
  }
}

TEST(RawText, TheShortCutOfTheWrappingTestChangesNoAnswer) {
  constexpr std::string_view kLines[] = {"",
                                         "A Title",
                                         "It rained all day and all night. We left",
                                         "early, and came back late to the house.",
                                         "Then it stopped.",
                                         "and so on"};
  Random random(2);
  int wrapped = 0;
  for (int trial = 0; trial < 2000; ++trial) {
    // A space at a line's end hides its sentence mark from the short cut alone.
    Strings padded(random.below(7));
    std::vector<std::string_view> lines;
    for (std::string& line : padded)
      line = std::string(lines.emplace_back(kLines[random.below(std::size(kLines))])) + ' ';
    const bool expected =
        is_hard_wrapped(std::vector<std::string_view>(padded.begin(), padded.end()));
    EXPECT_EQ(is_hard_wrapped(lines), expected) << trial;
    wrapped += expected ? 1 : 0;
  }
  EXPECT_GT(wrapped, 100);
}

TEST(RawText, AByteOrderMarkNamesTheEncodingFileByFile) {
  using std::string_view_literals::operator""sv;
  EXPECT_EQ(read_fault("utf-16.txt").texts(), Strings{"1: The ferry sails at noon."});
  const TempDir dir;
  dir.write("1.txt", "\xFE\xFF\0\xE9\0\r\0\n"sv);
  dir.write("2.txt", "\xE9");
  dir.write("3.txt", "\uFEFFé");
  dir.write("4", "\xFF\xFE\0\0\xE9\0\0\0"sv);
  EXPECT_EQ(read_input(dir.path(), {.encoding = "windows-1252"}).texts(), Strings(4, "1: é"));
}

TEST(RawText, WarnsOfMarkupAFewTimesOnly) {
  for (const std::string_view text :
       {"Fine.\n\n<p>A dog.</p>", "Fine.\n\nR&amp;D", "Fine.\n\n{\"a\": 1}"}) {
    EXPECT_TRUE(contains(read_as("in.txt", text).said.text,
                         "in.txt:3: the text holds what looks like markup"));
  }
  EXPECT_TRUE(contains(read_as("in.csv", "text\nA <pet>dog</pet>.").said.text, "markup"));
  EXPECT_EQ(read_as("in.txt", "If a < b & c > d; AT&T is fine.").said.text, "");
  EXPECT_EQ(read_as("in.txt", repeated("It is prose.\n", 1000) + "It ends in </p>.").said.text, "");
  const TempDir dir;
  for (int file = 1; file <= 9; ++file) dir.write(fmt::format("{}.txt", file), "<b>x</b>");
  const std::string warnings = read_input(dir.path()).said.text;
  EXPECT_TRUE(contains(warnings, "3.txt") && !contains(warnings, "4.txt"));
  EXPECT_TRUE(contains(warnings, "in all there are 9 files"));
}

TEST(WikiExtractor, GivesArticlesWithoutMarkup) {
  const Reading tagged = read_fault("extracted-wiki.txt");
  EXPECT_EQ(tagged.texts(), Strings{"4: Herons wade in lakes & rivers. They eat fish."});
  EXPECT_EQ(tagged.documents(),
            Strings{"1 id=12 url=https://example.org/wiki?curid=12 title=Heron"});
  const Reading json = read_fault("extracted-wiki.jsonl");
  EXPECT_EQ(json.texts(), (Strings{"1: Herons wade in lakes.", "1: They eat fish at the café.",
                                   "2: Storks nest on roofs."}));
  EXPECT_EQ(json.documents(), (Strings{"1 id=12 title=Heron", "2 id=13 title=Stork"}));

  const std::string text =
      "&lt;templatestyles src=&quot;a&quot; /&gt;If x&lt;y and y&gt;z,&lt;br&gt;5&amp;#8211;6. "
      "__NOTOC__";
  const Reading quoted =
      read_as("wiki_00", "<doc id=\"1\" title=\"The \"Ark\"\">\nThe \"Ark\"\n" + text + "\n</doc>");
  EXPECT_EQ(quoted.texts(), Strings{"3: If x<y and y>z, 5–6. "});
  EXPECT_EQ(quoted.documents(), Strings{"1 id=1 title=The \"Ark\""});
  EXPECT_EQ(
      read_as("wiki_00", R"({"id": "1", "title": "Ark", "text": "Ark\n\n)" + text + "\"}").texts(),
      Strings{"1: If x<y and y>z, 5–6. "});
  EXPECT_TRUE(
      contains(error_reading("wiki_00", "<doc id=\"1\" title=\"A\">\nCut sh"), "wiki_00:1: "));
}

TEST(Gutenberg, GivesTheBookAlone) {
  const Reading tale = read_fault("gutenberg.txt");
  EXPECT_EQ(tale.texts(), Strings{"7: She was very tired, and would not go."});
  EXPECT_EQ(tale.documents(), Strings{"1 title=A Short Tale"});
  EXPECT_TRUE(contains(tale.said.notes, "between START and END"));

  const std::string book =
      "The Project Gutenberg EBook of Emma\r\nTitle: Emma\r\nAuthor: Jane Austen\r\n"
      "***START OF THIS PROJECT GUTENBERG EBOOK EMMA, IN\r\nTHREE VOLUMES***\r\n\r\nProduced by "
      "Al\r\n\r\n"
      "Mr. B__ was _so\r\nvery_ late.\r\n\r\nEnd of the Project Gutenberg EBook of Emma\r\n"
      "*** END OF THIS PROJECT GUTENBERG EBOOK EMMA ***\r\nThe licence.\r\n";
  const Reading joined = read_as("books.txt", book + book);
  EXPECT_EQ(joined.texts(),
            (Strings{"9: Mr. B__ was so\nvery late.", "23: Mr. B__ was so\nvery late."}));
  EXPECT_TRUE(contains(joined.documents().at(1), "title=Emma author=Jane Austen"));
  EXPECT_TRUE(
      contains(read_as("cut.txt", book.substr(0, book.find("late"))).said.text, "no END line"));
  EXPECT_TRUE(
      contains(read_as("book.txt", book, {.format = kText}).texts().back(), "The licence."));
}

}  // namespace
}  // namespace pds::test::readers
