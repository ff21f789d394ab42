#include "thesaurus/corpus_info.hpp"

#include <algorithm>
#include <unordered_map>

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
  const Documents documents = Documents::read(file);
  file.require(documents.first_sentence(documents.size()) == corpus.sentence_count(),
               "the documents do not fit the tokens");
  const std::vector<std::uint64_t> tokens = tokens_by_document(corpus, documents);

  CorpusInfo info{documents.size(), corpus.sentence_count(), corpus.word_count()};
  for (const std::string& name : documents.field_names()) {
    std::vector<FieldValue> values;
    std::unordered_map<std::string, std::size_t> places;
    documents.for_each_value(info.fields.size(), [&](std::size_t index, std::string_view value) {
      const auto [place, is_new] = places.try_emplace(std::string(value), values.size());
      if (is_new) values.push_back({place->first});
      ++values[place->second].documents;
      values[place->second].tokens += tokens[index];
    });
    std::ranges::sort(values, is_listed_before, &FieldValue::value);
    info.fields.push_back({name, std::move(values)});
  }
  return info;
}

}  // namespace pds
