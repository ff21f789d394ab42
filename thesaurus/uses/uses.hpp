#pragma once

#include "similarity/senses/use_space.hpp"
#include "thesaurus/store/stored_thesaurus.hpp"

// What senses and comparisons share: a thesaurus's occurrences as slots, vectors and lines.
namespace pds {

/// The thesaurus's models. A pretrained one that cannot be run here, or is not `wanted`, gives way
/// to the corpus's own.
UseModels use_models(const StoredThesaurus& thesaurus, bool pretrained_wanted = true);

/// Refuses `--pretrained` for a thesaurus without such a model.
void require_pretrained(const StoredThesaurus& thesaurus);

/// The entries with this tag, commonest first.
std::vector<WordId> entries_of(const ThesaurusIndex& index, Pos pos);
std::vector<WordId> neighbor_ids(const ThesaurusIndex& index, WordId word);

/// Up to `most` of the occurrences, drawn at random but always the same, in their order.
std::vector<Span> sample_of(std::vector<Span> occurrences, std::size_t most);
/// Ready for a UseSpace.
std::vector<Slot> slots_of(const StoredThesaurus& thesaurus, const UseModels& models, WordId word,
                           std::span<const Span> occurrences, const Runtime& runtime);

ConcordanceLine line_at(const StoredThesaurus& thesaurus, Span occurrence);
/// The lines of the `top` occurrences with the most merit, no two of them the same. One that is
/// hard to read, being very long or very short, loses some merit.
std::vector<ConcordanceLine> best_lines(const StoredThesaurus& thesaurus,
                                        std::vector<std::pair<float, Span>> merits,
                                        std::size_t top);

/// Tells the document of each of some rising positions.
class DocumentCursor {
 public:
  explicit DocumentCursor(const StoredCorpus& corpus) : corpus_(corpus) {}

  std::size_t document_of(Position at) {
    if (at >= end_) {
      document_ = corpus_.document_of(at);
      end_ = corpus_.tokens().start_of_sentence(corpus_.documents().first_sentence(document_ + 1));
    }
    return document_;
  }

 private:
  const StoredCorpus& corpus_;
  std::size_t document_ = 0;
  Position end_ = 0;
};

}  // namespace pds
