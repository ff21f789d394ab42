#pragma once

#include <filesystem>

#include "base/runtime.hpp"
#include "base/store/container.hpp"
#include "corpus/corpus.hpp"
#include "corpus/prepare/prepare.hpp"
#include "corpus/store/documents.hpp"
#include "corpus/store/token_pages.hpp"

// The parts of a corpus of an earlier version, in today's form. Each is made only when it is read,
// since that can take seconds and many queries need none.
namespace pds {

/// Versions 1 and 2 stored the words of the vocabulary. Their ids are not checked.
BigVector<WordId> upgraded_words(const Container& file, const Runtime& runtime);
/// They kept the sentences' text apart, if at all. `corpus` is the file's.
TokenPages upgraded_pages(const Container& file, const Corpus& corpus, const Runtime& runtime);
/// Version 1 has no documents. It gets one for each file that its sources name, or a single one.
Documents upgraded_documents(const Container& file);

/// `save_corpus`, with the provenance of another file.
void write_corpus(const PreparedCorpus& prepared, const std::filesystem::path& path,
                  const Provenance& provenance, const Runtime& runtime);

/// Writes the corpus anew at `path`, unless it is of today's version. Returns where that version
/// is.
std::filesystem::path upgrade_corpus(const Container& file, const std::filesystem::path& path,
                                     const Runtime& runtime);

}  // namespace pds
