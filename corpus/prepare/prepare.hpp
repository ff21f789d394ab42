#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/io/byte_source.hpp"
#include "base/runtime.hpp"
#include "corpus/corpus.hpp"
#include "corpus/preprocessor.hpp"
#include "corpus/settings.hpp"
#include "corpus/store/documents.hpp"
#include "corpus/store/rare_words.hpp"
#include "corpus/store/sources.hpp"

namespace pds {

class TextShare;

/// The files that these files, folders (at any depth, hidden entries left out) and glob patterns
/// stand for, sorted, each once. "-" is standard input. One that matches nothing is an error.
/// A pipe, a socket or a device is left out, with a warning, unless it is named itself.
std::vector<std::filesystem::path> expand_inputs(std::span<const std::string> inputs,
                                                 const Runtime& runtime = {});

/// Whether it is standard input, a pipe, a socket or a device.
bool is_read_only_once(const std::filesystem::path& file);

/// Of the files' bytes, in order. Nothing if one is standard input or a pipe, which can be read
/// only once: such a corpus must not be answered from a cache.
std::optional<std::uint64_t> fingerprint_inputs(std::span<const std::filesystem::path> files);

/// The same for all that a corpus is made of: also the files' names, which decide formats and
/// fields, and the metadata's bytes.
std::optional<std::uint64_t> fingerprint_collection(std::span<const std::filesystem::path> files,
                                                    const CorpusSettings& settings);

/// A corpus, and what queries need to know of the text behind it.
struct PreparedCorpus {
  Corpus corpus;
  /// As given, but `min_count` and `language` are those that were used.
  CorpusSettings settings;
  Preprocessor preprocessor;
  RareWords rare_words;
  /// Empty unless `settings.keep_sources`.
  Sources sources;
  Documents documents;
};

/// Reads, tokenises, tags and encodes `files`. The result does not depend on the thread count.
/// Unless it is given, the language is that of most of the text; of a pipe, that of its start.
PreparedCorpus prepare_corpus(std::span<const std::filesystem::path> files,
                              const CorpusSettings& settings, const Runtime& runtime = {});

/// The part of that work which one of several processes does; see text_share.hpp.
TextShare prepare_share(std::span<const std::filesystem::path> files,
                        const CorpusSettings& settings, int share, int shares,
                        const Runtime& runtime);
/// What `prepare_corpus` gives, from the saved and checked files of all the shares, in order.
PreparedCorpus prepare_from_shares(std::span<const std::filesystem::path> files,
                                   const CorpusSettings& settings,
                                   std::span<const Container> shares, const Runtime& runtime);

/// As `prepare_corpus`, for documents that are in no file, given as JSON Lines. The stream is read
/// only by the calling thread. They are cited as the lines of a file called "documents".
PreparedCorpus prepare_records(const ByteStream& json_lines, const CorpusSettings& settings,
                               const Runtime& runtime = {});

}  // namespace pds
