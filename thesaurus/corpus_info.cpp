#include "thesaurus/corpus_info.hpp"

#include <algorithm>

#include "corpus/fields/field_values.hpp"
#include "corpus/store/corpus_file.hpp"
#include "thesaurus/store/stored_thesaurus.hpp"

namespace pds {
namespace {

std::vector<std::uint64_t> tokens_by_document(const Corpus& corpus, const Documents& documents) {
  std::vector<std::uint64_t> counts;
  auto at = corpus.tokens().begin();
  for (std::size_t index = 0; index < documents.size(); ++index) {
    const std::uint64_t sentences =
        documents.first_sentence(index + 1) - documents.first_sentence(index);
    const auto start = at;
    for (std::uint64_t left = sentences; left > 0; --left)
      at = std::find(at, corpus.tokens().end(), kSentenceEnd) + 1;
    counts.push_back(at - start - 2 * sentences);
  }
  return counts;
}

}  // namespace

CorpusInfo corpus_info(const std::filesystem::path& path, const Runtime& runtime) {
  const Container file = std::filesystem::is_directory(path)
                             ? StoredThesaurus(path, runtime).corpus().file()
                             : Container(path, kCorpusFile);
  const Corpus corpus = load_corpus(file, runtime);
  const Documents documents = stored_documents(file);
  file.require(documents.first_sentence(documents.size()) == corpus.sentence_count(),
               "the documents do not fit the tokens");
  const std::vector<std::uint64_t> tokens = tokens_by_document(corpus, documents);

  CorpusInfo info{documents.size(), corpus.sentence_count(), corpus.word_count()};
  for (const std::string& name : documents.field_names()) {
    const FieldValues found = values_of(documents, {name});
    std::vector<FieldValue> values;
    for (const auto& value : found.values) values.push_back({value.text, value.documents});
    for (std::size_t index = 0; index < documents.size(); ++index) {
      if (found.of_document[index] != FieldValues::kNone)
        values[found.of_document[index]].tokens += tokens[index];
    }
    info.fields.push_back({name, std::move(values)});
  }
  return info;
}

}  // namespace pds
