#include <map>

#include "corpus/readers/input_walk.hpp"
#include "tests/corpus/readers/reading.hpp"

namespace pds::test::readers {
namespace {

TEST(Formats, OneCollectionGivesTheSameTokensInEach) {
  const Strings texts = {"Herons wade in lakes, and eat fish. They nest in trees.",
                         "Storks nested on 12 roofs; we saw them!"};
  const auto both = [&](const std::string& pattern) {
    return fmt::format(fmt::runtime(pattern), texts[0], texts[1]);
  };
  const std::map<std::string, std::string> files = {
      {"a.txt", both("{}\n\n{}\n")},
      {"a.jsonl", both("{{\"text\": \"{}\"}}\n{{\"text\": \"{}\"}}\n")},
      {"a.json", both(R"([{{"id": 1, "body": "{}"}}, {{"id": 2, "body": "{}"}}])")},
      {"a.csv", both("id,text\n1,\"{}\"\n2,{}\n")},
      {"a.TSV", both("id\ttext\n1\t{}\n2\t{}\n")},
      {"tei.xml",
       both("<TEI><teiHeader><p>No</p></teiHeader><text><p>{}</p><p>{}</p></text></TEI>")},
      {"rcv1.xml", both("<newsitem><text><p>{}</p><p>{}</p></text></newsitem>")},
      {"a.html", both("<title>No</title><p>{}<p>{}")},
      {"a.md", both("> {}\n\n**{}**\n")},
      {"a.docx",
       docx_of(both("<w:p><w:r><w:t>{}</w:t></w:r></w:p><w:p><w:r><w:t>{}</w:t></w:r></w:p>"))},
      {"a.pdf", pdf_of(texts)},
      {"wiki_00", both("<doc id=\"1\" title=\"A\">\nA\n\n{}\n{}\n</doc>\n")},
      {"wiki_01", both(R"({{"id": "1", "title": "A", "text": "{}\n{}"}})")},
      {"book.txt", both("*** START OF THE PROJECT GUTENBERG EBOOK A ***\n{}\n\n_{}_\n*** END OF "
                        "THE PROJECT GUTENBERG EBOOK A ***\nNo")}};
  const TempDir dir;
  const auto tokens_in = [&](const std::string& name) {
    return exported(prepare_file(dir / name, every_word(kAuto)).corpus);
  };
  const std::string expected = tokens_of(files.at("a.txt"));
  ASSERT_TRUE(contains(expected, "eat/VERB fish/NOUN ./PUNCT\n"));
  for (const auto& [name, bytes] : files) {
    dir.write(name, bytes);
    EXPECT_EQ(tokens_in(name), expected) << name;
  }
  run_in(dir, "zip all.zip *; gzip -k *; tar cf all.tar *.gz; zstd -q all.tar");
  EXPECT_EQ(tokens_in("all.tar.zst"), repeated(expected, 2 * static_cast<int>(files.size())));
  EXPECT_EQ(tokens_in("all.zip"), repeated(expected, static_cast<int>(files.size())));
}

TEST(Formats, AFolderMayMixThemAndWhatIsNoTextIsCounted) {
  const TempDir dir;
  dir.write("a.md", "*One*");
  dir.write("b", "*Two*");
  dir.write("c.png", std::string("\x89PNG\0", 5));
  dir.write("d.unknown", std::string(9, '\0'));
  dir.write("e.css", "p {}");
  dir.write("f.json", "");
  const Reading reading = read_input(dir.path());
  EXPECT_EQ(reading.texts(), (Strings{"1: One", "1: *Two*"}));
  EXPECT_TRUE(contains(reading.said.notes,
                       "read 1 file as text, 1 as json, 1 as markdown; left out 3 not text"));
  EXPECT_EQ(read_input(dir.path(), {.format = kText}).texts(),
            (Strings{"1: *One*", "1: *Two*", "1: p {}"}));
  EXPECT_TRUE(contains(error_of([&] { read_input(dir / "e.css"); }), "not a kind of file"));
  EXPECT_TRUE(contains(error_of([&] {
                         expand_inputs(Strings{dir / "a.md", dir / "c.png"});
                       }),
                       "not a kind of file"));
}

TEST(Archives, NameTheirMembersAndLeaveOutLitter) {
  const Reading reading = read_fault("texts.zip");
  EXPECT_EQ(reading.documents().size(), 2);
  EXPECT_TRUE(reading.passages.at(1).document->file.ends_with("/texts.zip/texts/b.txt"));
  EXPECT_TRUE(contains(reading.said.notes, "read 2 files as text; left out 1 hidden"));
  const TempDir dir;
  dir.write("été.txt", "One.");
  run_in(dir,
         "zip a.zip *.txt; ln -s *.txt link; tar --format=pax -cJf a.tar.xz ./*.txt link; tar cjf "
         "b *.txt");
  for (const std::string name : {"a.zip", "a.tar.xz", "b"}) {
    const Reading members = read_input(dir / name);
    ASSERT_EQ(members.passages.size(), 1);
    EXPECT_EQ(members.passages[0].file, dir / name / "été.txt");
  }
}

TEST(Archives, DamageIsAnErrorAndNeverLessText) {
  const TempDir dir;
  dir.write("a.txt", "Herons wade in lakes.");
  dir.write("b.txt", "Storks nest on roofs.");
  run_in(dir,
         "zip a.zip *.txt; tar -b1 -cf a.tar *.txt; gzip -k a.tar; xz -k a.tar; zstd -q a.tar");
  for (const std::string name : {"a.zip", "a.tar", "a.tar.gz", "a.tar.xz", "a.tar.zst"}) {
    const std::string whole = read_file(dir / name);
    const Strings expected = read_as(name, whole).texts();
    ASSERT_EQ(expected.size(), 2);
    const auto check = [&](const std::string& bytes) {
      Reading reading;
      if (error_of([&] { reading = read_input(dir.write("damaged-" + name, bytes)); }) !=
          "no error")
        return true;
      // A member's name has no checksum in a zip.
      return reading.texts() == expected ||
             reading.said.notes.find("left out") != std::string::npos;
    };
    const bool plain_tar = name == "a.tar";
    for (std::size_t at = 0; at < whole.size(); at += plain_tar ? 64 : 3) {
      EXPECT_TRUE(check(whole.substr(0, at))) << name << " cut at " << at;
      std::string changed = whole;
      changed[at] ^= 0x10;
      // A tar has a checksum for its headers only.
      EXPECT_TRUE((plain_tar && at % 1024 == 512) || check(changed))
          << name << " changed at " << at;
    }
  }
}

TEST(Archives, OpenWithTheLongestWindowOfZstd) {
  // A frame with a window of 2^31 bytes, and one raw block.
  EXPECT_EQ(read_as("a.txt.zst", std::string("\x28\xb5\x2f\xfd\0\xa8\x21\0\0One.", 13)).texts(),
            Strings{"1: One."});
}

TEST(Archives, AreRefusedJustPastTheirLimits) {
  const TempDir dir;
  dir.write("0", "One.");
  run_in(dir, "zip 1 0; tar cf 2 1; zip 3 2; tar cf 4 3; gzip <0 | xz >twice; gzip <twice >thrice");
  EXPECT_EQ(read_input(dir / "3").texts(), Strings{"1: One."});
  EXPECT_TRUE(contains(error_of([&] { read_input(dir / "4"); }), "limit of 3"));
  EXPECT_EQ(read_input(dir / "twice").texts(), Strings{"1: One."});
  EXPECT_TRUE(contains(error_of([&] { read_input(dir / "thrice"); }), "limit of 2"));

  EXPECT_FALSE(InputWalk::expands_too_far(5, (1 << 30) + 5000));
  EXPECT_TRUE(InputWalk::expands_too_far(5, (1 << 30) + 5001));
  // Each frame repeats one byte 128 KB times.
  InputWalk bomb(
      dir.write("bomb", repeated(std::string("\x28\xb5\x2f\xfd\0\x38\x03\0\x10 ", 10), 10'000)));
  EXPECT_TRUE(contains(error_of([&] {
                         while (!bomb.bytes().read_some().empty()) {
                         }
                       }),
                       "expands beyond the limit"));
}

}  // namespace
}  // namespace pds::test::readers
