#pragma once

#include "base/random.hpp"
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
  /// Where the last of those documents ends.
  Position end() const { return end_; }

 private:
  const StoredCorpus& corpus_;
  std::size_t document_ = 0;
  Position end_ = 0;
};

/// At most `most` of the occurrences that it is offered: the same ones on every run.
class SampleOfSpans {
 public:
  explicit SampleOfSpans(std::size_t most) : most_(most) {}

  void offer(Span span) {
    if (lot_of(span) > too_high_) return;
    held_.push_back(span);
    if (held_.size() > 2 * most_) cut_back();
  }
  /// In the order of the text.
  std::vector<Span> take();

 private:
  /// Those with the lowest lots are drawn.
  static std::uint64_t lot_of(Span span) { return mix_bits(span.start); }
  void cut_back();

  std::size_t most_;
  std::uint64_t too_high_ = UINT64_MAX;
  std::vector<Span> held_;
};

}  // namespace pds
