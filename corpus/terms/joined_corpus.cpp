#include "corpus/terms/joined_corpus.hpp"

#include <algorithm>

namespace pds {

Slot JoinedCorpus::slot(Position joined) const {
  const Span span = span_of(joined);
  return slot_around(span, span.length == 1
                               ? plain_.tokens()[span.start]
                               : std::ranges::lower_bound(joins_, joined, {}, &Join::joined)->term);
}

Slot JoinedCorpus::slot_around(Span span, WordId entry) const {
  Slot slot = plain_.slot(span.start, span.length);
  const Position first = span.start - slot.begin;
  auto join = std::ranges::lower_bound(joins_, Span{first, 0}, {}, &Join::plain);
  // How many fewer tokens the joined text has before the sentence.
  const Position saved = join == joins_.begin()
                             ? 0
                             : join[-1].plain.start + join[-1].plain.length - join[-1].joined - 1;

  std::size_t kept = 0;
  bool is_token = span.length == 1;
  for (std::size_t i = 0; i < slot.sentence.size(); ++kept) {
    const Position at = first + i;
    const bool starts_join = join != joins_.end() && join->plain.start == at;
    const bool overlaps =
        starts_join && at < span.start + span.length && span.start < at + join->plain.length;
    if (overlaps) is_token = join->plain == span && join->term == entry;
    if (at == span.start) slot.begin = kept;
    const bool joins = starts_join && !overlaps;
    slot.sentence[kept] = at == span.start ? entry : joins ? join->term : slot.sentence[i];
    i += at == span.start ? span.length : joins ? join->plain.length : 1;
    while (join != joins_.end() && join->plain.start < first + i) ++join;
  }
  slot.sentence.resize(kept);
  slot.end = slot.begin + 1;
  slot.position = is_token ? std::optional<Position>(first - saved + slot.begin) : std::nullopt;
  return slot;
}

}  // namespace pds
