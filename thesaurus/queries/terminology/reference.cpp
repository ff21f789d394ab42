#include "thesaurus/queries/terminology/reference.hpp"

#include <filesystem>

#include "corpus/languages/language.hpp"
#include "corpus/prepare/prepare.hpp"
#include "corpus/store/corpus_file.hpp"
#include "thesaurus/builder/build_plan.hpp"
#include "thesaurus/store/folder.hpp"

namespace pds {

LemmaCounts reference_counts(const StoredThesaurus& thesaurus,
                             const std::vector<std::string>& inputs) {
  const auto counts_of = [](const Vocabulary& vocabulary) {
    return LemmaCounts(vocabulary, vocabulary.size());
  };
  const Runtime& runtime = thesaurus.runtime();
  if (inputs.size() == 1 && std::filesystem::exists(index_path(inputs[0])))
    return counts_of(Vocabulary::read(StoredThesaurus(inputs[0], runtime).corpus().file()));
  const std::vector<std::filesystem::path> files = expand_inputs(inputs, runtime);
  if (files.size() == 1 && std::filesystem::is_regular_file(files[0]) &&
      Container::kind_of(files[0]))
    return counts_of(Vocabulary::read(Container(files[0], kCorpusFile)));
  const CorpusSettings settings{
      .min_count = 2,
      .tagging = thesaurus.index().vocabulary().pos(kFirstWord) != Pos::kNone,
      .keep_sources = false,
      .language = thesaurus.index().preprocessor().language().code()};
  return counts_of(prepare_corpus(files, settings, runtime).corpus.vocabulary());
}

}  // namespace pds
