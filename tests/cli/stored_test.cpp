// tests/stored/ holds a small file of every stored format, as a release wrote it, with what that
// release printed for it. Never make them again: a new format version gets a new folder.

#include <algorithm>
#include <cstring>

#include "base/error.hpp"
#include "base/fingerprint.hpp"
#include "base/text.hpp"
#include "tests/support/support.hpp"

namespace pds::test {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

/// Works on a copy, since a report is written beside its cells.
class StoredFiles : public ::testing::Test {
 protected:
  StoredFiles() {
    fs::copy(source_path("tests/stored/1"), dir.path(), fs::copy_options::recursive);
  }

  ProgramResult pds(Words arguments) const {
    arguments.insert(arguments.begin(), {"env", "-C", dir.path(), pds_program()});
    return run_command(arguments);
  }
  std::string part(std::string_view kind) const {
    for (const auto& file : fs::directory_iterator(dir / "thesaurus")) {
      const std::string name = file.path().filename();
      if (name.starts_with(kind)) return "thesaurus/" + name;
    }
    return "";
  }

  TempDir dir;
};

/// Numbers may differ in their last digits, as sums do between instruction sets.
void expect_same_words(std::string_view actual, std::string_view expected, double tolerance) {
  const auto got = split_words(actual);
  const auto wanted = split_words(expected);
  ASSERT_EQ(got.size(), wanted.size()) << actual;
  for (std::size_t i = 0; i < got.size(); ++i) {
    if (got[i] == wanted[i]) continue;
    const auto number = parse_number<double>(wanted[i]);
    ASSERT_TRUE(number) << got[i] << " stands for " << wanted[i];
    EXPECT_NEAR(parse_number<double>(got[i]).value_or(1e99), *number,
                tolerance * std::abs(*number));
  }
}

/// A release may add columns after the others, so each line is cut to as many as it had.
std::string in_released_columns(std::string_view actual, std::string_view expected) {
  const auto columns = std::ranges::count(split(trim(expected), '\n').front(), '\t') + 1;
  std::string text;
  for (const std::string_view line : split(actual, '\n')) {
    auto cells = split(line, '\t');
    cells.resize(std::min<std::size_t>(cells.size(), columns));
    for (const std::string_view cell : cells) text.append(cell).push_back(' ');
  }
  return text;
}

TEST(StoredAnswers, AreThoseOfTheirRelease) {
  for (const auto& release : fs::directory_iterator(source_path("tests/stored"))) {
    const TempDir dir;
    fs::copy(release, dir.path(), fs::copy_options::recursive);
    const std::string answers = read_file(dir / "answers.txt");
    const auto cases = split(answers, '$');
    ASSERT_GT(cases.size(), 10);
    // Later folders have a pretrained model's long sums of floats.
    const double tolerance = release.path().filename() == "1" ? 1e-5 : 1e-4;
    for (const std::string_view text : std::span(cases).subspan(1)) {
      const std::string_view command = text.substr(0, text.find('\n'));
      const std::string_view expected = text.substr(command.size());
      const ProgramResult result =
          run_command({"env", "-C", dir.path(), "bash", "-ec",
                       fmt::format(R"(pds() {{ "$0" "$@"; }}; {})", command), pds_program()});
      SCOPED_TRACE(command);
      EXPECT_EQ(result.status, 0) << result.err;
      // The changelog withdraws this answer: those embeddings were not the thesaurus's.
      if (command.find("--format word2vec") != std::string_view::npos) continue;
      if (command.find("--format solr") == std::string_view::npos) {
        expect_same_words(in_released_columns(result.out, expected), expected, tolerance);
        continue;
      }
      // A release may add the inflected forms of the same words.
      for (const std::string_view rule : split(trim(expected), '\n'))
        EXPECT_TRUE(contains('\n' + result.out, fmt::format("\n{}", rule)));
      for (const std::string_view rule : split(trim(result.out), '\n'))
        EXPECT_TRUE(contains(expected, fmt::format("\n{}", rule.substr(0, 1)))) << rule;
    }
  }
}

TEST(StoredCorpora, AnswerPatternsAndAreUpgradedByABuild) {
  const TempDir dir;
  const std::string script = R"(pds() { "$0" "$@"; }; cd "$2"; old=$1/thesaurus
      pds build $old/corpus.*.pds -o upgraded --method ifv --terms none
      for thesaurus in $old upgraded; do
        pds concordance $thesaurus '[word="[A-Z].*"] []? [pos="NOUN"]' --top 0 --format tsv >>lines
      done
      od -An -j12 -N4 -tu4 upgraded/corpus.*.pds)";
  const ProgramResult result = run_command(
      {"bash", "-ec", script, pds_program(), source_path("tests/stored/3"), dir.path()});
  ASSERT_EQ(result.status, 0) << result.err;
  EXPECT_EQ(trim(result.out), "3");
  const std::string lines = read_file(dir / "lines");
  EXPECT_GT(std::ranges::count(lines, '\n'), 20);
  EXPECT_EQ(lines.substr(0, lines.size() / 2), lines.substr(lines.size() / 2));
}

/// Raises the kind's version, and keeps the checksums right. docs/formats.md has the offsets.
std::string of_a_newer_version(std::string bytes) {
  const std::string_view all = bytes;
  const std::size_t trailer = bytes.size() - 24;
  std::uint64_t table = 0;
  std::memcpy(&table, &bytes[trailer], 8);
  bytes[12] = 99;
  const std::uint64_t of_header = fingerprint(all.substr(0, 56));
  const std::uint64_t of_table = fingerprint(all.substr(table, trailer - table), of_header);
  std::memcpy(&bytes[56], &of_header, 8);
  std::memcpy(&bytes[trailer + 8], &of_table, 8);
  return bytes;
}

TEST_F(StoredFiles, EachKindNamesEachFault) {
  const Words explain = {"explain", "thesaurus", "buy", "sell"};
  const std::pair<std::string, Words> uses[] = {
      {"small.corpus", {"lm", "train", "small.corpus", "-o", "new.lm"}},
      {"small.lm", {"lm", "export", "small.lm"}},
      {"small.tagger", {"tagger", "test", "small.conllu", "--tagger", "small.tagger"}},
      {"small.lm.slots", {"verify", "small.lm.slots"}},
      {part("thesaurus"), explain},
      {part("corpus"), explain},
      {part("evidence"), explain},
      {part("embeddings"), explain}};
  for (const auto& [file, command] : uses) {
    SCOPED_TRACE(file);
    const std::string sound = read_file(dir / file);
    const std::string answer = pds(command).out;
    const std::string other = read_file(dir / (file == "small.lm" ? "small.corpus" : "small.lm"));
    const std::pair<std::string, const char*> faults[] = {
        {"", "the file is empty"},
        {sound.substr(0, sound.size() / 2), "the file is truncated"},
        {of_a_newer_version(sound), "a newer version of pds"},
        {other, "file is needed"}};
    for (const auto& [bytes, message] : faults) {
      if (command[0] == "verify" && bytes == other) continue;
      dir.write(file, bytes);
      const ProgramResult result = pds(command);
      EXPECT_EQ(result.status, 1);
      EXPECT_TRUE(contains(result.err, message));
    }
    for (std::size_t at = 64; at < sound.size(); at += sound.size() / 8) {
      std::string flipped = sound;
      flipped[at] ^= 4;
      dir.write(file, flipped);
      const ProgramResult result = pds(command);
      if (result.status == 0) {
        EXPECT_EQ(result.out, answer);
      } else {
        EXPECT_EQ(result.status, 1);
        EXPECT_TRUE(contains(result.err, "the file is damaged"));
      }
    }
    dir.write(file, sound);
  }
}

}  // namespace
}  // namespace pds::test
