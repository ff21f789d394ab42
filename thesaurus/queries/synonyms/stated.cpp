// The query for the synonyms that the text states.

#include "thesaurus/queries/synonyms/stated.hpp"

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "corpus/spelling.hpp"
#include "thesaurus/queries/lookup.hpp"
#include "thesaurus/queries/query.hpp"

namespace pds {
namespace {

/// A pair, and whether it was sought by its second name.
using NamedPair = std::pair<const StatedPair*, bool>;

/// The pairs by the key of each name's lemma. The letters of an abbreviation that mostly mean
/// something else name nothing.
struct PairsByName {
  Vocabulary keys;
  std::vector<std::vector<NamedPair>> pairs;
};

std::vector<NamedPair> pairs_named(const StoredThesaurus& thesaurus, std::string_view lemma) {
  const auto& [keys, pairs] = thesaurus.kept<PairsByName>([&] {
    PairsByName made;
    const auto add = [&](const StatedName& name, NamedPair pair) {
      const WordId key = made.keys.add(phrase_key(word_of_name(thesaurus, name).lemma));
      made.pairs.resize(made.keys.size());
      made.pairs[key].push_back(pair);
    };
    for (const StatedPair& pair : stated_pairs(thesaurus).pairs) {
      add(pair.first, {&pair, false});
      if (pair.kind != StatedKind::kRareAbbreviation) add(pair.second, {&pair, true});
    }
    return made;
  });
  const auto key = keys.find(phrase_key(lemma));
  return key && *key < pairs.size() ? pairs[*key] : std::vector<NamedPair>();
}

}  // namespace

const StatedPairs& stated_pairs(const StoredThesaurus& thesaurus) {
  return thesaurus.kept<StatedPairs>([&] {
    const ThesaurusIndex& index = thesaurus.index();
    if (StatedPairs::is_in(index.file()))
      return StatedPairs::read(index.file(), index.vocabulary().size());
    const PhraseReader reader(thesaurus.corpus());
    return find_stated_pairs(NounEntries(reader, index));
  });
}

QuotedSentence quote_sentence(const StoredCorpus& corpus, Span span) {
  constexpr std::size_t kReach = 60;
  auto [text, file, line] = corpus.quote(span.start, span.length, kReach);
  return {text.left + text.inside + text.right, std::move(file), line};
}

Word word_of_name(const StoredThesaurus& thesaurus, const StatedName& name) {
  const std::string text(stated_pairs(thesaurus).text(name));
  if (name.entry == kUnknownWord) return {to_lower(text), "NOUN", name.frequency, text};
  Word word = thesaurus.index().word(name.entry);
  word.display = text;
  return word;
}

StatedSynonym stated_synonym(const StoredThesaurus& thesaurus, const StatedPair& pair,
                             bool is_reversed) {
  // Lists need only the index.
  QuotedSentence quoted = thesaurus.has_corpus()
                              ? quote_sentence(thesaurus.corpus(), pair.first.span)
                              : QuotedSentence();
  return {word_of_name(thesaurus, is_reversed ? pair.second : pair.first),
          word_of_name(thesaurus, is_reversed ? pair.first : pair.second),
          pair.kind == StatedKind::kSynonym ? "synonym"
          : is_reversed                     ? "full form"
                                            : "abbreviation",
          std::move(quoted.sentence),
          std::move(quoted.file),
          quoted.line};
}

void add_stated_synonyms(const StoredThesaurus& thesaurus, std::size_t top, WordList& list) {
  const auto pos = parse_pos(list.word.pos);
  if (!StatedPairs::is_in(thesaurus.index().file()) || !pos || !is_nominal(*pos)) return;
  std::vector<ScoredWord> entries;
  for (const auto& [pair, is_second] : pairs_named(thesaurus, list.word.lemma)) {
    StatedSynonym stated = stated_synonym(thesaurus, *pair, is_second);
    if (stated.word.token() != list.word.token() &&
        (is_second ? pair->second : pair->first).entry != kUnknownWord)
      continue;
    entries.push_back({.word = std::move(stated.synonym),
                       .score = list.entries.empty() ? 0 : list.entries[0].score,
                       .relation = "stated",
                       .statement = std::move(stated.sentence)});
    if (thesaurus.index().has_confidences()) entries.back().confidence = kStatedConfidence;
  }
  const auto stated = std::ssize(entries);
  for (ScoredWord& entry : list.entries) {
    const auto same = std::find_if(entries.begin(), entries.begin() + stated, [&](const auto& one) {
      return one.word.lemma == entry.word.lemma;
    });
    if (same != entries.begin() + stated) {
      same->support = entry.support;
    } else {
      entries.push_back(std::move(entry));
    }
  }
  entries.resize(std::min(top, entries.size()));
  list.entries = std::move(entries);
}

std::vector<StatedSynonym> Thesaurus::stated(const StatedOptions& options) const {
  stored_->corpus();  // The sentences are the answer.
  std::set<NamedPair> named;
  if (options.word.empty()) {
    for (const StatedPair& pair : stated_pairs(*stored_).pairs) named.emplace(&pair, false);
  } else {
    std::vector<std::string> tokens = tokens_of(stored_->index(), options.word, "");
    tokens.push_back(options.word);
    for (const std::string& token : tokens) {
      for (const NamedPair& pair : pairs_named(*stored_, split_token(token).lemma))
        named.insert(pair);
    }
  }
  std::vector<StatedSynonym> found;
  for (const auto& [pair, is_second] : named) {
    if (found.size() < options.top) found.push_back(stated_synonym(*stored_, *pair, is_second));
  }
  return found;
}

namespace queries {

Query stated() {
  const auto given = std::make_shared<StatedOptions>();
  return {
      .name = "stated",
      .help = "List the synonyms and acronyms that the text itself states, with their sentences",
      .options = {{"word", &given->word, "WORD", "Only those of this word or term, however rare",
                   kPositional},
                  long_top_option(given->top, "How many pairs to show")},
      .gives = "stated",
      .is_slow = true,
      .answer = [given](const Thesaurus& thesaurus) {
        return list_answer("stated", thesaurus.stated(*given));
      }};
}

}  // namespace queries
}  // namespace pds
