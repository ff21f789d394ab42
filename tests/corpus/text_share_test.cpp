#include "corpus/prepare/text_share.hpp"

#include <fmt/format.h>

#include "base/random.hpp"
#include "corpus/prepare/prepare.hpp"
#include "corpus/store/corpus_file.hpp"
#include "tests/support/support.hpp"

namespace pds::test {
namespace {

class TextShares : public ::testing::Test {
 protected:
  /// Returns how often the shares read the input before their last reading.
  int expect_one_process_bytes(const std::vector<std::filesystem::path>& files,
                               const CorpusSettings& settings, int shares) {
    std::vector<Container> saved;
    for (int share = 0; share < shares; ++share) {
      const auto path = dir_ / fmt::format("share{}", share);
      prepare_share(files, settings, share, shares, {.threads = 1 + share % 2}).save(path, {});
      saved.emplace_back(path, kTextShareFile);
    }
    save_corpus(prepare_from_shares(files, settings, saved, {.threads = 2}), dir_ / "joined");
    save_corpus(prepare_corpus(files, settings, {.threads = 1}), dir_ / "alone");
    EXPECT_TRUE(read_file(dir_ / "joined") == read_file(dir_ / "alone")) << describe(settings);
    return StoredTextShare::reading_of(saved.front());
  }

  /// Of so many batches, with words that are broken or whose lemma the corpus decides.
  std::filesystem::path write_prose(std::uint64_t seed, std::size_t batches) {
    std::vector<std::string> paragraphs;
    for (const char* name : {"hyphens", "ocr-hyphens", "lemmas", "acronym-case", "clitics"})
      paragraphs.push_back(read_file(source_path(fmt::format("tests/faults/{}.txt", name))));
    Random random(seed);
    std::string text;
    while (text.size() < batches << 17) {
      text += fmt::format("The ship Nr{} came in.\n\n{}\n\n", random.below(3000),
                          paragraphs[random.below(paragraphs.size())]);
    }
    return dir_.write("prose.txt", text);
  }

  TempDir dir_;
};

TEST_F(TextShares, GiveTheBytesOfOneProcess) {
  const CorpusSettings variants[] = {
      {}, {.keep_sources = false}, {.tagging = false, .drop_repeats = true}};
  for (int seed = 0; seed < 3; ++seed) {
    expect_one_process_bytes({write_prose(seed, 3), source_path("tests/faults/plus.conllup"),
                              source_path("tests/faults/german.txt")},
                             variants[seed], 2 + seed);
  }
}

TEST_F(TextShares, MayBeMoreThanTheBatches) {
  expect_one_process_bytes({source_path("tests/faults/speeches.vert")}, {}, 4);
}

TEST_F(TextShares, AreOfTheLastReading) {
  std::string records;
  for (int i = 0; i < 600; ++i) {
    const char* date = i % 2 == 0 ? "04/03/1901" : i < 599 ? "01/01/1950" : "23/01/1901";
    records += fmt::format(R"({{"date": "{}", "text": "{}{}"}})", date, std::string(900, 'x'), i);
    records += '\n';
  }
  const CorpusSettings early{.where = {"date<1901-04"}};
  EXPECT_EQ(expect_one_process_bytes({dir_.write("late.jsonl", records)}, early, 2), 1);
}

}  // namespace
}  // namespace pds::test
