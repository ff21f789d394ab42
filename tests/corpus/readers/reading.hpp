#pragma once

#include <fmt/core.h>

#include "corpus/prepare/prepare.hpp"
#include "corpus/store/corpus_file.hpp"
#include "tests/support/support.hpp"

// What the tests of the readers share.
namespace pds::test::readers {

using Strings = std::vector<std::string>;
using enum InputFormat;

inline CorpusSettings every_word(InputFormat format = kText, bool tagging = true) {
  return {.format = format, .min_count = 1, .tagging = tagging};
}
inline const CorpusSettings kUntagged = every_word(kText, false);

struct Warnings : Observer {
  void warning(std::string_view message) override { text += message; }
  void note(std::string_view message) override { notes.append(message).append("\n"); }
  std::string text;
  std::string notes;
};

inline PreparedCorpus prepare_file(const std::filesystem::path& path,
                                   const CorpusSettings& settings, const Runtime& runtime = {}) {
  return prepare_corpus(std::span(&path, 1), settings, runtime);
}

inline PreparedCorpus prepare(std::string_view text, const CorpusSettings& settings,
                              const Runtime& runtime = {}) {
  const TempDir dir;
  return prepare_file(dir.write("in.txt", text), settings, runtime);
}

inline std::string exported(const Corpus& corpus) {
  std::string text;
  export_corpus(corpus, [&](std::string_view piece) { text += piece; });
  return text;
}

inline std::string tokens_of(std::string_view text, const CorpusSettings& settings = every_word()) {
  return exported(prepare(text, settings).corpus);
}

inline std::string refusal(std::string_view text, const CorpusSettings& settings = every_word()) {
  return error_of([&] { prepare(text, settings); });
}

/// "line: text"
inline std::string source(const Sources& sources, std::uint64_t number) {
  const SourceSentence sentence = sources.sentence(number);
  return fmt::format("{}: {}", sentence.line, sentence.text);
}

inline std::string repeated(std::string_view text, int times) {
  std::string result;
  while (times-- > 0) result += text;
  return result;
}

}  // namespace pds::test::readers
