#include "tests/support/support.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cmath>
#include <cstdlib>

#include "base/budget.hpp"
#include "base/error.hpp"
#include "base/io/files.hpp"
#include "base/random.hpp"

namespace pds::test {

TempDir::TempDir() {
  std::string name = std::filesystem::temp_directory_path() / "pds-test-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw Error("cannot make {}", name);
  path_ = name;
}

TempDir::~TempDir() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path TempDir::write(std::string_view name, std::string_view contents) const {
  const auto file_path = path_ / name;
  std::filesystem::create_directories(file_path.parent_path());
  std::FILE* file = std::fopen(file_path.c_str(), "wb");
  if (file == nullptr) throw Error("cannot make {}", file_path.string());
  if (!contents.empty()) std::fwrite(contents.data(), 1, contents.size(), file);
  std::fclose(file);
  return file_path;
}

std::string read_file(const std::filesystem::path& path) {
  return std::string(MappedFile(path).text());
}

std::filesystem::path source_path(std::string_view relative) {
  return std::filesystem::path(PDS_SOURCE_DIR) / relative;
}

std::filesystem::path shared_path(std::string_view relative) {
  const char* folder = std::getenv("PDS_SHARED");
  return (folder != nullptr ? folder : source_path("../shared")) / relative;
}

::testing::AssertionResult contains(std::string_view text, std::string_view part) {
  const bool found = text.find(part) != std::string_view::npos;
  return ::testing::AssertionResult(found)
         << '"' << part << (found ? "\" is in:\n" : "\" is not in:\n") << text;
}

std::string error_of(const std::function<void()>& action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

std::vector<std::string> random_sentences(std::uint64_t seed, const CorpusShape& shape) {
  constexpr std::array kTags = {"NOUN", "VERB", "ADJ"};
  Random random(seed);
  std::vector<int> history;
  std::vector<std::string> sentences(shape.sentences);
  for (std::string& sentence : sentences) {
    const std::size_t end = history.size() + 1 + random.below(shape.longest_sentence);
    while (history.size() < end) {
      if (history.empty() || random.uniform() < 0.8) {
        history.push_back(static_cast<int>(std::pow(shape.words + 1, random.uniform())) - 1);
        sentence += fmt::format("w{}/{} ", history.back(), kTags[history.back() % kTags.size()]);
        continue;
      }
      // A phrase from before, most often from the start of the text.
      std::size_t from = random.below(1 + random.below(history.size()));
      for (auto left = 2 + random.below(8); left > 0 && history.size() < end; --left) {
        const int word = history[from++];
        history.push_back(word);
        sentence += fmt::format("w{}/{} ", word, kTags[word % kTags.size()]);
      }
    }
    sentence.pop_back();
  }
  return sentences;
}

Corpus random_corpus(std::uint64_t seed, const CorpusShape& shape) {
  return corpus_from_sentences(random_sentences(seed, shape));
}

ProgramResult run_command(const std::vector<std::string>& command, std::string_view input) {
  const TempDir dir;
  const auto in = dir.write("in", input);
  const auto out = dir.write("out", "");
  const auto err = dir.write("err", "");
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, in.c_str(), O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, out.c_str(), O_WRONLY, 0);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, err.c_str(), O_WRONLY, 0);
  std::vector<char*> arguments(command.size() + 1, nullptr);
  for (std::size_t i = 0; i < command.size(); ++i) {
    arguments[i] = const_cast<char*>(command[i].c_str());
  }
  pid_t child = 0;
  const int failure =
      posix_spawnp(&child, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (failure != 0) throw Error("cannot start {}", command[0]);
  int status = 0;
  rusage usage{};
  wait4(child, &status, 0, &usage);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), read_file(out),
          read_file(err), static_cast<std::uint64_t>(usage.ru_maxrss) << 10};
}

std::string pds_program() {
  return PDS_PROGRAM;
}

ProgramResult run_pds(const std::vector<std::string>& arguments, std::string_view input) {
  std::vector<std::string> command = {PDS_PROGRAM};
  command.insert(command.end(), arguments.begin(), arguments.end());
  return run_command(command, input);
}

// The headroom for so many threads takes up the limit, which the process never nears.
void without_spare_memory(const std::function<void()>& work, const std::string& scratch) {
  within_budget({.threads = 1 << 14, .memory = std::uint64_t{64} << 30, .scratch = scratch}, work);
}

}  // namespace pds::test
