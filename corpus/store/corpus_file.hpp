#pragma once

#include <cstdint>
#include <filesystem>

#include "base/store/container.hpp"
#include "base/table.hpp"
#include "corpus/prepare/prepare.hpp"

// A stored corpus. Its other parts are read alone, from Container(path, kCorpusFile), by
// Vocabulary::read, Preprocessor::read, RareWords::read, Sources::read and `layout_of`.
namespace pds {

inline constexpr FileKind kCorpusFile{"corpus", 2};

/// `inputs` is the fingerprint of the input files, for the file's provenance.
void save_corpus(const PreparedCorpus& prepared, const std::filesystem::path& path,
                 std::uint64_t inputs = 0, const Runtime& runtime = {});

/// Reads the vocabulary and the tokens.
Corpus load_corpus(const std::filesystem::path& path, const Runtime& runtime = {});
Corpus load_corpus(const Container& container, const Runtime& runtime = {});

/// The `min_count` that a stored corpus was made with.
std::uint64_t stored_min_count(const Container& container);

/// Writes a sentence a line, its tokens separated by spaces, without <s> and </s>.
void export_corpus(const Corpus& corpus, const TextSink& sink);

}  // namespace pds
