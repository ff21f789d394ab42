#include "thesaurus/queries/counting/counting.hpp"

#include <algorithm>
#include <map>
#include <memory>
#include <mutex>
#include <utility>

#include "base/text.hpp"
#include "corpus/fields/names.hpp"
#include "corpus/languages/language.hpp"
#include "thesaurus/queries/lookup.hpp"

namespace pds {
namespace {

/// The occurrences of the terms that the pattern names, rising.
BigVector<Span> spans_of_terms(const ThesaurusIndex& index, std::string_view pattern,
                               std::string_view pos) {
  BigVector<Span> spans;
  if (!is_plain_words(pattern)) return spans;
  for (const std::string& token : tokens_of(index, pattern, pos)) {
    const std::optional<WordId> id = index.vocabulary().find(token);
    if (!id || !index.terms().is_term(*id)) continue;
    const std::span<const Span> own = index.terms().occurrences(*id);
    const auto added = spans.insert(spans.end(), own.begin(), own.end());
    std::inplace_merge(spans.begin(), added, spans.end());
  }
  return spans;
}

struct FieldTables {
  std::mutex mutex;
  /// By the field's place and its notation.
  std::map<std::pair<std::size_t, std::string>, Lazy<FieldTable>> tables;
};

}  // namespace

Matches matches_of(const StoredThesaurus& thesaurus, CorpusPart part, std::string_view pattern,
                   std::string_view pos) {
  const Runtime& runtime = thesaurus.runtime();
  BigVector<Span> spans = spans_of_terms(thesaurus.index(), pattern, pos);
  const Pos tag = pos.empty() ? Pos::kNone : parse_typed_pos(pos);
  if (spans.empty()) return {Search(std::move(part), pattern, runtime, tag), runtime};
  if (tag == Pos::kNone && pattern.find('/') == std::string_view::npos) {
    const BigVector<Span> found = Search(part, pattern, runtime).first();
    const auto added = spans.insert(spans.end(), found.begin(), found.end());
    std::inplace_merge(spans.begin(), added, spans.end());
    // As in a search, no match is inside another.
    Position end = 0;
    std::size_t kept = 0;
    for (const Span span : spans) {
      if (span.start + span.length <= end) continue;
      if (kept > 0 && spans[kept - 1].start == span.start) --kept;
      spans[kept++] = span;
      end = span.start + span.length;
    }
    spans.resize(kept);
  }
  return {std::move(part), spans, runtime};
}

void require_known(const StoredThesaurus& thesaurus, const CorpusPart& part,
                   std::string_view pattern, std::string_view pos) {
  if (!is_plain_words(pattern)) return;
  if (!part.is_whole() &&
      !matches_of(thesaurus, CorpusPart(part.corpus()), pattern, pos).first(1).empty())
    return;
  try {
    require_readings(thesaurus.index(), pattern, pos);
  } catch (const UnknownWord& unknown) {
    if (part.corpus().has_sources()) throw;
    throw UnknownWord("{}; to search for rare words too, build it without --no-sources",
                      unknown.what());
  }
}

const WordTable& word_table(const StoredThesaurus& thesaurus) {
  return thesaurus.kept<WordTable>([&] {
    return WordTable(thesaurus.corpus(),
                     thesaurus.index().preprocessor().language().function_words());
  });
}

const FieldTable& field_table(const StoredThesaurus& thesaurus, std::string_view field) {
  const Documents& documents = thesaurus.corpus().documents();
  if (documents.field_names().empty())
    throw Error(
        "the documents have no fields; build the thesaurus from several files, or with --metadata");
  const FieldRef named = FieldRef::parse(field);
  const std::size_t place = find_field(documents.field_names(), named.name);
  FieldTables& kept =
      *thesaurus.kept<std::shared_ptr<FieldTables>>([] { return std::make_shared<FieldTables>(); });
  std::unique_lock lock(kept.mutex);
  const Lazy<FieldTable>& table = kept.tables[{place, named.notation}];
  lock.unlock();
  return table.get([&] {
    return FieldTable(documents, {documents.field_names()[place], named.notation});
  });
}

Word word_of_lemma(const StoredThesaurus& thesaurus, LemmaId lemma, std::uint64_t frequency) {
  const Lexicon& lexicon = thesaurus.corpus().tokens().lexicon();
  return {std::string(lexicon.lemma_text(lemma)),
          std::string(pos_name(lexicon.lemmas()[lemma].pos)), frequency,
          thesaurus.corpus().usual_form(lemma)};
}

}  // namespace pds
