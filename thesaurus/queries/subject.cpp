#include "thesaurus/queries/subject.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <map>

#include "base/text.hpp"
#include "corpus/search/search.hpp"
#include "similarity/on_demand/ranking.hpp"
#include "similarity/pds/evidence.hpp"
#include "thesaurus/queries/lookup.hpp"
#include "thesaurus/queries/on_demand.hpp"

namespace pds {
namespace {

std::shared_ptr<const CorpusPart> part_meeting(const StoredThesaurus& thesaurus,
                                               const std::vector<std::string>& where) {
  if (where.empty()) return nullptr;
  return std::make_shared<CorpusPart>(thesaurus.corpus(), parse_conditions(where));
}

[[noreturn]] void refuse_too_few(std::string_view pattern, std::size_t count,
                                 const std::vector<std::string>& where, std::string_view hint) {
  throw UnknownWord("'{}' is too rare: it occurs {} time{}{}, and an answer needs {}{}", pattern,
                    count, count == 1 ? "" : "s",
                    where.empty() ? "" : " where " + conjunction_of(where), Subject::kFewestUses,
                    hint);
}

template <class Key>
std::pair<Key, std::size_t> commonest_key(const std::map<Key, std::size_t>& counts) {
  return *std::ranges::max_element(counts, {}, &std::pair<const Key, std::size_t>::second);
}

/// That of the last word, unless the slots of a phrase ask for another, as those of "take place"
/// do for a verb.
Pos tag_of_matches(const StoredThesaurus& thesaurus, std::span<const Span> sample) {
  constexpr std::size_t kWordsOfTag = 300;
  // Other tags must fit so many times better.
  constexpr double kLeadOfLast = 4;
  const TokenPages& tokens = thesaurus.corpus().tokens();
  std::map<Pos, std::size_t> counts;
  for (const Span span : sample)
    ++counts[tokens.lexicon().lemma_of(tokens.token(span.start + span.length - 1)).pos];
  const Pos last = commonest_key(counts).first;
  const auto words = static_cast<std::size_t>(std::ranges::count(sample, 1, &Span::length));
  if (2 * words > sample.size() || last == Pos::kNone || last == Pos::kPropn) return last;

  const std::array tags = {Pos::kNoun, Pos::kVerb, Pos::kAdj, Pos::kAdv};
  std::vector<std::vector<WordId>> fillers;
  std::vector<double> priors;
  for (const Pos tag : tags) {
    const std::span<const WordId> all = words_of_tag(thesaurus, tag);
    const auto common = all.first(std::min(kWordsOfTag, all.size()));
    fillers.emplace_back(common.begin(), common.end());
    priors.push_back(tag == last ? kLeadOfLast : 1);
  }
  if (std::ranges::all_of(fillers, &std::vector<WordId>::empty)) return last;
  return tags[best_fitting(evidence_on_demand(thesaurus).model(), thesaurus.joined(), sample,
                           fillers, priors)];
}

/// The word of the vocabulary that nearly all the matches are, or else kUnknownWord.
WordId word_of_matches(const StoredThesaurus& thesaurus, std::span<const Span> sample) {
  std::map<WordId, std::size_t> counts;
  for (const Span span : sample)
    ++counts[span.length == 1 ? thesaurus.corpus().tokens()[span.start] : kUnknownWord];
  const auto [word, count] = commonest_key(counts);
  return thesaurus.index().vocabulary().is_word(word) && 10 * count >= 9 * sample.size()
             ? word
             : kUnknownWord;
}

}  // namespace

Subject::Subject(const StoredThesaurus& thesaurus, WordId entry)
    : thesaurus_(&thesaurus),
      word_(thesaurus.index().word(entry)),
      id_(entry),
      tag_(thesaurus.index().vocabulary().pos(entry)) {}

Subject::Subject(const StoredThesaurus& thesaurus, std::string_view pattern, Pos pos, Part part,
                 BigVector<Span> matches)
    : thesaurus_(&thesaurus),
      word_{std::string(trim(pattern)),
            std::string(split_token(trim(pattern)).pos == pos ? "" : pos_name(pos)),
            matches.size()},
      part_(std::move(part)) {
  const std::vector<Span> sample = evenly_spread<Span>(matches, kUsesOfCandidate);
  tag_ = tag_of_matches(thesaurus, sample);
  // An entry that the pattern does not name, and only matches, has other answers stored.
  if (is_plain_words(pattern)) id_ = word_of_matches(thesaurus, sample);
  if (is_stored()) id_ = kUnknownWord;
  occurrences_->get([&] { return std::move(matches); });
}

std::vector<Subject> Subject::readings(const StoredThesaurus& thesaurus, std::string_view pattern,
                                       std::string_view pos,
                                       const std::vector<std::string>& where) {
  const ThesaurusIndex& index = thesaurus.index();
  const Part part = part_meeting(thesaurus, where);
  std::vector<Subject> found;
  for (const WordId entry : find_readings(index, pattern, pos)) {
    const Subject whole(thesaurus, entry);
    found.push_back(part == nullptr ? whole : whole.restricted_to(part));
    if (part != nullptr && found.back().word().frequency < kFewestUses) found.pop_back();
  }
  if (!found.empty()) return found;

  const Pos tag = pos.empty() ? Pos::kNone : parse_typed_pos(pos);
  const CorpusPart whole(thesaurus.corpus());
  const Runtime& runtime = thesaurus.runtime();
  BigVector<Span> matches =
      Search(part == nullptr ? whole : *part, pattern, runtime, tag).first(kMostUses + 1);
  if (matches.size() > kMostUses) {
    throw UsageError(
        "'{}' occurs over {} times, which is too often; narrow the pattern, or add a condition",
        pattern, kMostUses);
  }
  if (matches.size() >= kFewestUses)
    return {Subject(thesaurus, pattern, tag, part, std::move(matches))};
  if (matches.empty() && (part == nullptr || Search(whole, pattern, runtime, tag).first(1).empty()))
    refuse_unknown(index, pattern, pos);
  refuse_too_few(pattern, matches.size(), where,
                 part == nullptr ? other_words(index, pattern) : "; widen the condition");
}

std::vector<std::pair<Subject, Subject>> Subject::pairs(const StoredThesaurus& thesaurus,
                                                        const ScoreOptions& options) {
  const std::vector<Subject> of_a = readings(thesaurus, options.a, options.pos, options.where);
  const std::vector<Subject> of_b = readings(thesaurus, options.b, options.pos, options.where);
  std::vector<std::pair<Subject, Subject>> found;
  for (const Subject& a : of_a) {
    for (const Subject& b : of_b) {
      if (a.tag() == b.tag()) found.emplace_back(a, b);
    }
  }
  // The tag of a pattern is only the likeliest one.
  if (found.empty() && (!of_a[0].is_entry() || !of_b[0].is_entry())) return {{of_a[0], of_b[0]}};
  if (found.empty()) {
    const auto listed = [](const std::vector<Subject>& subjects) {
      std::vector<std::string> tokens(subjects.size());
      std::ranges::transform(subjects, tokens.begin(), &Word::token, &Subject::word);
      return fmt::to_string(fmt::join(tokens, ", "));
    };
    throw Error("only words of one part of speech are compared, and '{}' is {} while '{}' is {}",
                options.a, listed(of_a), options.b, listed(of_b));
  }
  const auto likelihood = [&](const Subject& subject, std::string_view typed) {
    return subject.is_entry() ? reading_likelihood(thesaurus.index(), subject.id(), typed) : 1;
  };
  std::ranges::stable_sort(found, std::greater(), [&](const auto& pair) {
    return likelihood(pair.first, options.a) * likelihood(pair.second, options.b);
  });
  return found;
}

Subject Subject::within(const std::vector<std::string>& where) const {
  if (where.empty()) return *this;
  Subject some = restricted_to(part_meeting(*thesaurus_, where));
  if (some.word_.frequency < kFewestUses)
    refuse_too_few(word_.token(), some.word_.frequency, where, "; widen the condition");
  return some;
}

Subject Subject::restricted_to(Part part) const {
  BigVector<Span> kept;
  std::span<const Span> rest = occurrences();
  for (const auto [begin, end] : part->ranges()) {
    const auto first = std::ranges::lower_bound(rest, begin, {}, &Span::start);
    const auto last = std::ranges::lower_bound(first, rest.end(), end, {}, &Span::start);
    kept.insert(kept.end(), first, last);
    rest = {last, rest.end()};
  }
  Subject some = *this;
  some.word_.frequency = kept.size();
  some.part_ = std::move(part);
  some.occurrences_ = std::make_shared<Lazy<BigVector<Span>>>();
  some.occurrences_->get([&] { return std::move(kept); });
  return some;
}

std::span<const Span> Subject::occurrences() const {
  return occurrences_->get([&] {
    BigVector<Span> spans;
    thesaurus_->find({&id_, 1}, [&](WordId, Span span) {
      spans.push_back(span);
      return true;
    });
    thesaurus_->index().file().require(!spans.empty(), "a word is not in the corpus");
    return spans;
  });
}

}  // namespace pds
