#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "corpus/corpus.hpp"

namespace pds::test {

/// A fresh folder, removed with everything in it when the test ends.
class TempDir {
 public:
  TempDir();
  TempDir(const TempDir&) = delete;
  TempDir& operator=(const TempDir&) = delete;
  ~TempDir();

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(std::string_view name) const { return path_ / name; }
  /// Makes a file in the folder and returns its path.
  std::filesystem::path write(std::string_view name, std::string_view contents) const;

 private:
  std::filesystem::path path_;
};

std::string read_file(const std::filesystem::path& path);

/// A path below the project's root.
std::filesystem::path source_path(std::string_view relative);
/// A path below the folder of reference values and data that cannot be part of the project:
/// $PDS_SHARED, or "shared" beside the project's root.
std::filesystem::path shared_path(std::string_view relative);

#define SKIP_WITHOUT_SHARED()                                          \
  if (!std::filesystem::exists(::pds::test::shared_path("reference"))) \
  GTEST_SKIP() << "needs the reference data; set PDS_SHARED to its folder"

/// Passes if `text` holds `part`: EXPECT_TRUE(contains(text, "part")).
::testing::AssertionResult contains(std::string_view text, std::string_view part);
/// The message of the pds::Error that `action` throws, or "no error".
std::string error_of(const std::function<void()>& action);

struct CorpusShape {
  int words = 30;
  int sentences = 200;
  int longest_sentence = 12;
};
/// Seeded sentences of the tokens "w0/NOUN", "w1/VERB", "w2/ADJ", "w3/NOUN"..., with skewed
/// frequencies and repeated phrases, so that long n-grams recur.
std::vector<std::string> random_sentences(std::uint64_t seed, const CorpusShape& shape = {});
Corpus random_corpus(std::uint64_t seed, const CorpusShape& shape = {});

struct ProgramResult {
  int status;
  std::string out;
  std::string err;
  /// The most bytes that it held.
  std::uint64_t peak_memory = 0;
};
/// The path of the built pds.
std::string pds_program();
/// Runs the built pds with these arguments and this standard input.
ProgramResult run_pds(const std::vector<std::string>& arguments, std::string_view input = "");
/// The same for any program; `command[0]` is looked up in PATH.
ProgramResult run_command(const std::vector<std::string>& command, std::string_view input = "");

/// Does the `work` within a memory budget that has nothing to spare: every large array goes to a
/// scratch file, and every demand is refused.
void without_spare_memory(const std::function<void()>& work, const std::string& scratch = "");

}  // namespace pds::test
