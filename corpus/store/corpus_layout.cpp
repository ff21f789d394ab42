#include "corpus/store/corpus_layout.hpp"

#include <string>
#include <utility>
#include <vector>

#include "corpus/fields/path_fields.hpp"
#include "corpus/store/corpus_file.hpp"
#include "corpus/store/sources.hpp"

namespace pds {
namespace {

/// A document for each file that the sources name, or a single one if there are none.
Documents documents_of_files(const Container& container) {
  const Sources sources = Sources::read(container);
  std::vector<std::string> files;
  std::vector<std::uint32_t> ends;
  for (const auto& [file, end] : sources.files()) {
    files.push_back(file);
    ends.push_back(static_cast<std::uint32_t>(end));
  }
  DocumentsBuilder builder;
  const PathFields paths(files);
  for (const std::string& file : files) builder.add(file, 1, paths.of(file));
  if (files.empty()) {
    builder.add("", 0, {});
    ends = {static_cast<std::uint32_t>(Vocabulary::read(container).count(kSentenceStart))};
  }
  return builder.finish(std::move(ends));
}

/// Its tokens are one compressed section without an index, and it has no documents.
constexpr CorpusLayout kFirstLayout{
    .tokens =
        [](const Container& file, const Runtime& runtime) {
          return file.read_compressed<WordId>("tokens", runtime.threads);
        },
    .pages = [](const Container& file,
                const Runtime& runtime) { return TokenPages(load_corpus(file, runtime), runtime); },
    .documents = documents_of_files,
    .keeps_fields = false};

constexpr CorpusLayout kPresentLayout{
    .tokens = [](const Container& file,
                 const Runtime& runtime) { return TokenPages(file).unpack(runtime); },
    .pages = [](const Container& file, const Runtime& /*runtime*/) { return TokenPages(file); },
    .documents = Documents::read,
    .keeps_fields = true};

}  // namespace

const CorpusLayout& layout_of(const Container& file) {
  return file.version() == 1 ? kFirstLayout : kPresentLayout;
}

}  // namespace pds
