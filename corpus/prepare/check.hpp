#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "base/runtime.hpp"
#include "corpus/document.hpp"
#include "corpus/settings.hpp"
#include "corpus/store/sources.hpp"

namespace pds {

/// A word as it is written, which may be the sign of a wrong reading.
struct SuspiciousWord {
  std::string word;
  std::uint64_t count = 0;
  std::string reason;
  std::string place;  ///< Its first: "file:line".
};

/// What a sample of the files of one format is read as.
struct FormatSample {
  std::string format;
  std::uint64_t files = 0;
  std::uint64_t documents = 0;
  std::uint64_t tokens = 0;
  /// Each with its first value.
  Fields fields;
  std::vector<SourceSentence> sentences;
  /// The commonest first.
  std::vector<SuspiciousWord> suspicious;
};

struct InputCheck {
  std::vector<FormatSample> samples;
  /// The files that were not looked at, since enough others have their extension.
  std::uint64_t unopened = 0;
  /// Each would stop a build.
  std::vector<std::string> errors;
};

inline constexpr std::uint64_t kCheckedFilesOfAKind = 20;
inline constexpr std::uint64_t kCheckedBytesOfAFile = 256 << 10;

/// Reads the start of some files of each extension as `prepare_corpus` would, but without tags and
/// without conditions. The observer gets the readers' notes and warnings.
InputCheck check_inputs(std::span<const std::filesystem::path> files, CorpusSettings settings,
                        const Runtime& runtime = {});

}  // namespace pds
