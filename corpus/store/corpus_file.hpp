#pragma once

#include <cstdint>
#include <filesystem>

#include "base/store/container.hpp"
#include "base/table.hpp"
#include "corpus/prepare/prepare.hpp"
#include "corpus/store/token_pages.hpp"

// A stored corpus. Its other parts are read alone, from Container(path, kCorpusFile), by
// Vocabulary::read, Preprocessor::read, RareWords::read and Citations::read.
namespace pds {

inline constexpr FileKind kCorpusFile{"corpus", 3};

/// `inputs` is the fingerprint of the input files, for the file's provenance.
void save_corpus(const PreparedCorpus& prepared, const std::filesystem::path& path,
                 std::uint64_t inputs = 0, const Runtime& runtime = {});

/// Reads the vocabulary and the tokens.
Corpus load_corpus(const std::filesystem::path& path, const Runtime& runtime = {});
Corpus load_corpus(const Container& container, const Runtime& runtime = {});

/// These parts come in today's form from a file of any version.
TokenPages stored_pages(const Container& container, const Runtime& runtime);
Documents stored_documents(const Container& container);
/// If not, its documents have only the fields that their files' names give.
bool keeps_fields(const Container& container);

/// The `min_count` that a stored corpus was made with.
std::uint64_t stored_min_count(const Container& container);

/// Writes a sentence a line, its tokens separated by spaces, without <s> and </s>.
void export_corpus(const Corpus& corpus, const TextSink& sink);

}  // namespace pds
