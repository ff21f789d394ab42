#pragma once

#include "similarity/senses/use_space.hpp"
#include "thesaurus/store/stored_thesaurus.hpp"

// What senses and comparisons share: a thesaurus's occurrences as slots, vectors and lines.
namespace pds {

/// The leading slot model. If it cannot read sentences here, an Error says what `query` needs,
/// since another model would give another answer.
const SlotModel& model_for_new_text(const StoredThesaurus& thesaurus, std::string_view query);

/// Refuses `--pretrained` for a thesaurus whose leading model is the corpus's own.
void require_outside_model(const StoredThesaurus& thesaurus);

/// The entries with this tag, commonest first.
std::vector<WordId> entries_of(const ThesaurusIndex& index, Pos pos);
std::vector<WordId> neighbor_ids(const ThesaurusIndex& index, WordId word);

/// The slots of the group's occurrences, which have been through `keep_near_text`.
std::vector<Slot> slots_of(const StoredThesaurus& thesaurus, const Group& group);

ConcordanceLine line_at(const StoredThesaurus& thesaurus, Span occurrence);
/// The lines of the `top` occurrences with the most merit, no two of the same sentence. One that is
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
  /// Where the last of those documents ends.
  Position end() const { return end_; }

 private:
  const StoredCorpus& corpus_;
  std::size_t document_ = 0;
  Position end_ = 0;
};

/// At most `most` of the occurrences, in the order of the text: the same ones on every run.
std::vector<Span> sample_of(std::span<const Span> occurrences, std::size_t most);

}  // namespace pds
