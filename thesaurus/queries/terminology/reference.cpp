#include "thesaurus/queries/terminology/reference.hpp"

#include <filesystem>

#include "corpus/languages/language.hpp"
#include "corpus/prepare/prepare.hpp"
#include "corpus/store/corpus_file.hpp"
#include "corpus/terms/sentence_words.hpp"
#include "thesaurus/builder/build_plan.hpp"
#include "thesaurus/store/folder.hpp"

namespace pds {

LemmaCounts reference_counts(const StoredThesaurus& thesaurus,
                             const std::vector<std::string>& inputs) {
  const bool is_tagged = is_mostly_tagged(thesaurus.index().vocabulary());
  const auto counts_of = [&](const Vocabulary& vocabulary) {
    if (is_mostly_tagged(vocabulary) != is_tagged) {
      thesaurus.runtime().observer->warning(
          "of the corpus and the reference, only one has lemmas, so their counts differ for that "
          "reason too; make the reference by 'pds corpus prepare' with the corpus's options");
    }
    return LemmaCounts(vocabulary, vocabulary.size());
  };
  const Runtime& runtime = thesaurus.runtime();
  if (inputs.size() == 1 && std::filesystem::exists(index_path(inputs[0])))
    return counts_of(Vocabulary::read(StoredThesaurus(inputs[0], runtime).corpus().file()));
  const std::vector<std::filesystem::path> files = expand_inputs(inputs, runtime);
  if (files.size() == 1 && std::filesystem::is_regular_file(files[0]) &&
      Container::kind_of(files[0]))
    return counts_of(Vocabulary::read(Container(files[0], kCorpusFile)));
  const CorpusSettings settings{.min_count = 2,
                                .tagging = is_tagged,
                                .keep_sources = false,
                                .language = thesaurus.index().preprocessor().language().code()};
  return counts_of(prepare_corpus(files, settings, runtime).corpus.vocabulary());
}

}  // namespace pds
