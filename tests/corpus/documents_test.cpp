#include "corpus/store/documents.hpp"

#include <fmt/format.h>

#include "base/error.hpp"
#include "base/random.hpp"
#include "corpus/fields/path_fields.hpp"
#include "corpus/store/corpus_file.hpp"
#include "tests/support/support.hpp"

namespace pds::test {
namespace {

TEST(PathPattern, NamesPartsOfTheEndOfAPath) {
  const std::string path = "un.tar/Session 26 - 1971/AUS_26_1971.txt.gz";
  const Fields all = {{"country", "AUS"}, {"session", "26"}, {"year", "1971"}};
  for (const std::string ending : {"", ".txt", ".txt.gz"}) {
    EXPECT_EQ(PathPattern("{country}_{session}_{year}" + ending).match(path), all) << ending;
  }
  EXPECT_EQ(PathPattern("Session {n} - */{country}_*").match(path),
            (Fields{{"n", "26"}, {"country", "AUS"}}));
  EXPECT_EQ(PathPattern("{a}_{b}").match("x_y_z.txt"), (Fields{{"a", "x"}, {"b", "y_z"}}));
  EXPECT_FALSE(PathPattern("{country}_{year}.txt").match("a_b/README.txt"));
  EXPECT_FALSE(PathPattern("{a}/{b}").match("b.txt"));
  for (const std::string_view wrong : {"{a", "a}", "{}", "{a}{b}", "{a}_{a}", "*.txt"}) {
    EXPECT_THROW(PathPattern{wrong}, UsageError) << wrong;
  }
}

TEST(PathFields, AreTheNameTheFoldersAndALoneYear) {
  std::vector<std::string> files = {"/d/news/1999/a.txt.gz", "/d/books/old/b_1850.txt",
                                    "/d/1914-1918.txt"};
  const PathFields paths(files);
  EXPECT_EQ(paths.of(files[0]),
            (Fields{{"year", "1999"}, {"filename", "a"}, {"folder", "1999"}, {"folder2", "news"}}));
  EXPECT_EQ(paths.of(files[1]).front().second, "1850");
  EXPECT_EQ(paths.of(files[2]), (Fields{{"filename", "1914-1918"}, {"folder", "d"}}));
  files.clear();
  for (int number = 1; number < 2500; ++number) files.push_back(fmt::format("{}.txt", number));
  EXPECT_EQ(PathFields(files).of("1971.txt"), (Fields{{"filename", "1971"}}));
}

Documents through_a_file(const Documents& documents, const TempDir& dir) {
  ContainerWriter writer(dir / "corpus", kCorpusFile, {});
  documents.write(writer);
  writer.commit();
  return Documents::read(Container(dir / "corpus", kCorpusFile));
}

TEST(Documents, AgreeWithAPlainList) {
  Random random(7);
  std::vector<Document> plain;
  std::vector<std::uint32_t> ends;
  DocumentsBuilder builder;
  for (std::uint64_t index = 0; index < 3000; ++index) {
    Fields fields = {{"id", std::to_string(index)}};
    if (index == 0 || random.below(2) == 0)
      fields.emplace_back("n", std::to_string(random.below(20)));
    if (index > 1500 && random.below(200) == 0)
      fields.emplace_back("long", std::string(600'000, 'x'));
    builder.add(
        plain.emplace_back(Document{fmt::format("f{}", index / 700), index + 1, fields}).file,
        index + 1, fields);
    ends.push_back((ends.empty() ? 0 : ends.back()) + random.below(3));
  }
  const TempDir dir;
  const Documents documents = through_a_file(builder.finish(ends), dir);
  ASSERT_EQ(documents.size(), plain.size());
  const std::vector conditions = {Condition::parse("n<10"), Condition::parse("id>=900")};
  const std::vector<bool> chosen = documents.select(conditions);
  std::uint64_t sentence = 0;
  for (std::size_t index = 0; index < plain.size(); ++index) {
    const auto& [file, line, fields] = plain[index];
    const Document found = documents.document(index);
    ASSERT_TRUE(found.file == file && found.line == line && found.fields == fields) << index;
    ASSERT_EQ(chosen[index], index >= 900 && fields.size() > 1 && fields[1].second.size() == 1);
    for (; sentence < ends[index]; ++sentence) ASSERT_EQ(documents.of_sentence(sentence), index);
  }
  EXPECT_THROW(documents.of_sentence(sentence), DamagedFile);
  const auto refusal = [&](std::string_view condition) {
    return error_of([&] { documents.select(std::vector{Condition::parse(condition)}); });
  };
  EXPECT_TRUE(contains(refusal("m=1"), "id, n, long"));
  EXPECT_TRUE(contains(refusal("n=20"), "'8', '9', '10', '11'"));
}

TEST(Documents, HaveALimitOnFieldNames) {
  DocumentsBuilder builder;
  for (std::size_t field = 0; field < Documents::kMaxFields; ++field) {
    builder.add("a", 1, {{std::to_string(field), "x"}});
  }
  EXPECT_TRUE(contains(error_of([&] {
                         builder.add("a", 9, {{"more", "x"}});
                       }),
                       "a:9: with 'more', the documents have more than the limit of 2000"));
}

TEST(Documents, OfTheFirstVersionAreItsFiles) {
  const auto path = source_path("tests/stored/1/small.corpus");
  const Container file(path, kCorpusFile);
  const Documents documents = stored_documents(file);
  ASSERT_EQ(documents.size(), 1);
  EXPECT_EQ(documents.first_sentence(1), load_corpus(path).sentence_count());
  EXPECT_EQ(documents.document(0).fields.at(0),
            (std::pair<std::string, std::string>("filename", "small")));
}

}  // namespace
}  // namespace pds::test
