#include "corpus/search/corpus_part.hpp"

#include <utility>

namespace pds {

CorpusPart::CorpusPart(const StoredCorpus& corpus, std::span<const Condition> conditions)
    : CorpusPart(corpus, conditions.empty() ? std::vector<bool>()
                                            : corpus.documents().select(conditions)) {}

CorpusPart::CorpusPart(const StoredCorpus& corpus, std::vector<bool> selected)
    : corpus_(&corpus), selected_(std::move(selected)) {
  if (is_whole()) {
    const TokenPages& all = corpus.tokens();
    ranges_ = {{0, static_cast<Position>(all.size())}};
    tokens_ = all.size() - 2 * std::uint64_t{all.lexicon().tokens()[kSentenceStart].count};
    return;
  }
  const Documents& documents = corpus.documents();
  const std::span<const Position> starts = corpus.document_starts();
  for (std::size_t number = 0; number < documents.size(); ++number) {
    const Range own{starts[number], starts[number + 1]};
    if (!selected_[number] || own.begin == own.end) continue;
    if (ranges_.empty() || ranges_.back().end != own.begin) ranges_.push_back(own);
    ranges_.back().end = own.end;
    tokens_ += own.end - own.begin -
               2 * (documents.first_sentence(number + 1) - documents.first_sentence(number));
  }
}

}  // namespace pds
