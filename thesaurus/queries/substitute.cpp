#include <algorithm>
#include <map>
#include <numbers>
#include <tuple>

#include "base/text.hpp"
#include "corpus/characters.hpp"
#include "corpus/languages/language.hpp"
#include "corpus/languages/tagger/letters.hpp"
#include "corpus/spelling.hpp"
#include "lm/kernel/dense_ops.hpp"
#include "methods/substitution.hpp"
#include "similarity/steps/weighted_sum.hpp"
#include "thesaurus/queries/lookup.hpp"
#include "thesaurus/queries/pair_score.hpp"
#include "thesaurus/queries/uses/uses.hpp"

namespace pds {
namespace {

WrittenSlot cut_at_brackets(std::string_view sentence) {
  const std::size_t open = sentence.find('[');
  const std::size_t close = sentence.find(']');
  if (std::ranges::count(sentence, '[') != 1 || std::ranges::count(sentence, ']') != 1 ||
      close < open || trim(sentence.substr(open + 1, close - open - 1)).empty()) {
    throw UsageError(
        "put exactly one word in square brackets, as in \"The firm [acquired] its rival.\"");
  }
  return {std::string(sentence.substr(0, open)),
          std::string(sentence.substr(open + 1, close - open - 1)),
          std::string(sentence.substr(close + 1))};
}

/// The word as it was tagged in its sentence; failing that, its likeliest reading.
WordId word_in_slot(const ThesaurusIndex& index, const Slot& slot, std::string_view typed,
                    std::string_view pos) {
  if (slot.end == slot.begin + 1 && pos.empty() && index.has(slot.sentence[slot.begin]))
    return slot.sentence[slot.begin];
  if (split_words(typed).size() > 1 && find_readings(index, typed, pos).empty()) {
    throw UsageError(
        "'{}' is more than one word, and no term of this thesaurus; put just one in the brackets",
        typed);
  }
  return require_readings(index, typed, pos).front();
}

SlotGate slot_gate(const ThesaurusIndex& index, WordId word) {
  const StoredOutside outside = index.outside();
  if (!outside.is_used()) return {};
  return {outside.word(word).trust, [outside](WordId b) { return outside.word(b).trust; },
          [&index, word](WordId b) {
            std::vector<WordId> nearest;
            for (const StoredNeighbor& neighbor : index.neighbors(b)) {
              if (nearest.size() == SlotGate::kStandIns) break;
              if (neighbor.word != word) nearest.push_back(neighbor.word);
            }
            return nearest;
          }};
}

/// The whole shortlist, with scores that sum to 1.
std::vector<Substitute> substitutes_of(const StoredThesaurus& thesaurus, WordId word,
                                       const Slot& slot) {
  const ThesaurusIndex& index = thesaurus.index();
  std::vector<const SlotModel*> models = {&model_for_new_text(thesaurus, "substitute")};
  if (const SlotModel* own = thesaurus.own_model(); own != nullptr && own != models.front())
    models.push_back(own);
  std::vector<WordId> words = index.headwords();
  std::erase_if(words, [&](WordId other) {
    return other == word || index.vocabulary().pos(other) != index.vocabulary().pos(word);
  });
  const auto likeness = [&](WordId other) {
    const auto score = static_cast<float>(pair_score(thesaurus, word, other, /*roughly=*/true));
    return thesaurus.scores_are_logarithms() ? score : finite_log(score);
  };
  std::vector<Substitute> ranked = rank_substitutes(
      words, fits_in_slot(models, slot, words, index.vocabulary(), slot_gate(index, word)),
      neighbor_ids(index, word), likeness, thesaurus.runtime().threads);
  std::vector<double> shares;
  for (const Substitute& one : ranked) shares.push_back(one.score * std::numbers::log10e);
  normalize_log10(shares);
  for (std::size_t i = 0; i < ranked.size(); ++i) ranked[i].score = shares[i];
  return ranked;
}

/// What a form has after the beginning that it shares with its lemma.
std::string_view ending_of(std::string_view form, std::string_view lemma) {
  return form.substr(std::ranges::mismatch(form, lemma).in1 - form.begin());
}

/// How often the word's first occurrences have each written form.
std::map<std::string, int> written_forms(const StoredThesaurus& thesaurus, WordId word) {
  constexpr int kOccurrences = 1000;
  const StoredCorpus& corpus = thesaurus.corpus();
  std::map<std::string, int> forms;
  int seen = 0;
  thesaurus.find({&word, 1}, [&](WordId, Span span) {
    ++forms[corpus.quote(span.start, span.length, 0).text.inside];
    return ++seen < kOccurrences;
  });
  return forms;
}

/// Whether `form` is `whole` without a stretch of its middle, and keeps an ending of three letters.
bool is_clipped(std::string_view form, std::string_view whole) {
  const std::string_view ending = ending_of(form, whole);
  return form.size() < whole.size() && letter_count(ending) >= 3 && whole.ends_with(ending) &&
         !whole.ends_with(form);
}

/// Whether the form is written once, and is a common one clipped: a misprint or dialect, as "vait"
/// beside "voyait". To end alike is not enough, since "gerufen" is no slip for "rufen".
bool is_slip(const std::string& form, const std::map<std::string, int>& counts) {
  constexpr int kCommon = 30;
  return counts.at(form) == 1 && std::ranges::any_of(counts, [&](const auto& other) {
           return other.second >= kCommon && is_clipped(form, other.first);
         });
}

std::string attested_form(const StoredThesaurus& thesaurus, WordId word, std::string_view like,
                          bool is_lemma) {
  const std::string lemma = thesaurus.index().word(word).lemma;
  const std::map<std::string, int> forms = written_forms(thesaurus, word);
  const auto likeness = [&](const std::pair<const std::string, int>& entry) {
    const std::string form = to_lower(entry.first);
    const auto shared = std::mismatch(form.rbegin(), form.rend(), like.rbegin(), like.rend());
    return std::tuple(is_lemma ? 0 : shared.first - form.rbegin(),
                      ending_of(form, lemma).empty() == is_lemma, entry.second);
  };
  return forms.empty() ? lemma : std::ranges::max_element(forms, {}, likeness)->first;
}

/// `word` in the form that `original` has in the sentence. If the language has no rule for
/// that, it is the one of the word's forms in the corpus that ends most like the original.
std::string inflect_like(const StoredThesaurus& thesaurus, WordId word, WordId original,
                         const WrittenSlot& sentence) {
  const Vocabulary& vocabulary = thesaurus.index().vocabulary();
  const std::string_view typed = trim(sentence.inside);
  const std::string written = to_lower(split_token(typed).lemma);
  const std::string lemma = thesaurus.index().word(word).lemma;
  const std::string original_lemma = thesaurus.index().word(original).lemma;
  const auto by_rule = thesaurus.index().preprocessor().language().inflect_like(
      lemma, vocabulary.pos(word), original_lemma, {sentence.left, written, sentence.right}, [&] {
        // The commoner of two spellings comes first.
        const std::map<std::string, int> counts = written_forms(thesaurus, word);
        std::vector<std::string> forms;
        for (const auto& [form, count] : counts) {
          if (!is_slip(form, counts)) forms.push_back(form);
        }
        std::ranges::stable_sort(forms, std::greater(), [&](auto& one) { return counts.at(one); });
        return forms;
      });
  std::string form =
      by_rule ? *by_rule : attested_form(thesaurus, word, written, written == original_lemma);
  const bool all_capitals = typed.size() > 1 && std::ranges::all_of(typed, is_upper);
  for (std::size_t i = 0; i < form.size() && (i == 0 || all_capitals); ++i) {
    if (is_upper(typed[0]) && is_lower(form[i])) form[i] = static_cast<char>(form[i] - 'a' + 'A');
  }
  return form;
}

}  // namespace

WordList Thesaurus::substitute(const SubstituteOptions& options) const {
  const auto& [sentence, top, pos] = options;
  stored_->leading_model("substitute");
  const ThesaurusIndex& index = stored_->index();
  const WrittenSlot text = cut_at_brackets(sentence);
  const Slot slot = encode_slot(text, index.preprocessor(), index.vocabulary());
  const WordId word = word_in_slot(index, slot, text.inside, pos);
  WordList list{index.word(word)};
  for (const auto [other, score] : substitutes_of(*stored_, word, slot)) {
    if (list.entries.size() == top) break;
    list.entries.push_back({index.word(other), score});
    list.entries.back().inflected = inflect_like(*stored_, other, word, text);
  }
  return list;
}

}  // namespace pds
