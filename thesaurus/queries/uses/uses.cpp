#include "thesaurus/queries/uses/uses.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "base/random.hpp"
#include "base/text.hpp"

namespace pds {

const SlotModel& model_for_new_text(const StoredThesaurus& thesaurus, std::string_view query) {
  const SlotModel& leading = thesaurus.leading_model(query);
  try {
    leading.check_can_read();
  } catch (const Error& error) {
    throw Error("{} must run {}, with which this thesaurus was built: {}", query,
                leading.outside_source(), error.what());
  }
  return leading;
}

void require_outside_model(const StoredThesaurus& thesaurus) {
  if (&thesaurus.leading_model("compare") != thesaurus.own_model()) return;
  throw UsageError(
      "this thesaurus has no pretrained model; leave --pretrained out, or build it with --model");
}

std::vector<WordId> entries_of(const ThesaurusIndex& index, Pos pos) {
  std::vector<WordId> entries = index.headwords_by_count();
  std::erase_if(entries, [&](WordId word) { return index.vocabulary().pos(word) != pos; });
  return entries;
}

std::vector<WordId> neighbor_ids(const ThesaurusIndex& index, WordId word) {
  std::vector<WordId> ids;
  for (const StoredNeighbor& neighbor : index.neighbors(word)) ids.push_back(neighbor.word);
  return ids;
}

std::vector<Span> sample_of(std::span<const Span> occurrences, std::size_t most) {
  const auto lot_of = [](Span span) { return mix_bits(span.start); };
  std::vector<Span> sample(std::min(most, occurrences.size()));
  std::ranges::partial_sort_copy(occurrences, sample, {}, lot_of, lot_of);
  std::ranges::sort(sample);
  return sample;
}

std::vector<Slot> slots_of(const StoredThesaurus& thesaurus, const Group& group) {
  const JoinedCorpus& text = thesaurus.joined();
  std::vector<Slot> slots;
  slots.reserve(group.size());
  for (std::size_t i = 0; i < group.size(); ++i)
    slots.push_back(text.slot_around(group[i], group.word));
  keep_near_text(slots);
  return slots;
}

ConcordanceLine line_at(const StoredThesaurus& thesaurus, Span occurrence) {
  constexpr std::size_t kShownTokens = 100;
  const StoredCorpus& corpus = thesaurus.corpus();
  const auto [text, file, line] = corpus.quote(occurrence.start, occurrence.length, kShownTokens);
  const Document document = corpus.documents().document(corpus.document_of(occurrence.start));
  return {std::string(trim(text.left)),        text.inside,
          std::string(trim(text.right)),       file.empty() ? document.file : file,
          file.empty() ? document.line : line, corpus.cited_fields(occurrence.start)};
}

std::vector<ConcordanceLine> best_lines(const StoredThesaurus& thesaurus,
                                        std::vector<std::pair<float, Span>> merits,
                                        std::size_t top) {
  constexpr float kBestTokens = 20;
  for (auto& [merit, span] : merits)
    merit -=
        0.08F *
        std::abs(std::log(static_cast<float>(thesaurus.corpus().slot(span.start).sentence.size()) /
                          kBestTokens));
  std::ranges::sort(merits, std::greater());
  std::vector<ConcordanceLine> lines;
  std::set<std::string> seen;
  for (const auto& [merit, span] : merits) {
    if (lines.size() == top) break;
    ConcordanceLine line = line_at(thesaurus, span);
    std::string sentence = line.left + line.word + line.right;
    std::erase(sentence, ' ');
    if (seen.insert(std::move(sentence)).second) lines.push_back(std::move(line));
  }
  return lines;
}

}  // namespace pds
