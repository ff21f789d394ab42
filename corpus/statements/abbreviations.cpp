#include <algorithm>

#include "base/text.hpp"
#include "corpus/characters.hpp"
#include "corpus/languages/language.hpp"
#include "corpus/languages/lemma_counts.hpp"
#include "corpus/spelling.hpp"
#include "corpus/statements/statements.hpp"
#include "corpus/terms/variants.hpp"

namespace pds {
namespace {

constexpr Position kLongestFullForm = 12;
constexpr std::size_t kLongestPlainAcronym = 5;
/// A word in lower case that general language has more often is no acronym.
constexpr double kMostShareOfPlainAcronym = 5e-7;

bool is_mark(const PhraseReader& reader, Position at) {
  return reader.is_boundary(at) ||
         (!reader.is_link(at) &&
          (reader.is_stop(at) || is_any_of(reader.folded(at), {"(", "\"", "“", "”", "/"})));
}

/// Those that the acronym stands for, in lower case; none if it does not look like one. Text in
/// lower case has them too: "free fatty acids (ffa)".
std::string acronym_letters(const PhraseReader& reader, Span brief) {
  const std::string written = reader.written(brief);
  Skeleton shape;
  shape.assign(written);
  const LemmaCounts& general = reader.corpus().preprocessor().language().general_counts();
  const bool is_plain = written.size() <= kLongestPlainAcronym && general.tokens() > 0 &&
                        std::ranges::all_of(written, is_lower) &&
                        general.share(reader.lemma(brief.start)) < kMostShareOfPlainAcronym;
  if (std::ranges::count_if(shape.text, is_upper) < 2 && !is_plain) return "";
  std::string letters = to_lower(singular_acronym(written));
  std::erase_if(letters, [](char byte) { return is_any_of(byte, ".-"); });
  return letters;
}

bool stands_for(const PhraseReader& reader, std::string_view letters, Span brief, Span full) {
  // "the penny may be heads (PH)"
  for (Position at = full.start; at < end_of(full); ++at) {
    if (reader.pos(at) == Pos::kAux || reader.function_words().copulas.has(reader.lemma(at)))
      return false;
  }
  const Pos first = reader.pos(full.start);
  const bool starts_well = reader.is_link(full.start + 1) ||
                           (first != Pos::kDet && first != Pos::kAdp && first != Pos::kCconj);
  const std::string written = reader.written(brief);
  return starts_well && (full.length > 1 || to_lower(written) != written) &&
         abbreviates(letters, to_lower(reader.written(full)));
}

}  // namespace

std::string_view singular_acronym(std::string_view written) {
  const bool is_plural =
      written.size() > 2 && written.ends_with('s') && !is_lower(written[written.size() - 2]);
  return written.substr(0, written.size() - (is_plural ? 1 : 0));
}

std::optional<ShortForm> abbreviation_at(const PhraseReader& reader, Span cue) {
  const Position right = end_of(cue);
  if (is_mark(reader, right) || is_mark(reader, cue.start - 1)) return std::nullopt;
  Position end = right + 1;
  while (!is_mark(reader, end) && end - right < kLongestFullForm) ++end;
  if (!reader.is_stop(end)) return std::nullopt;
  const Span inside = span_between(right, end);
  Position word = cue.start - 1;
  while (!reader.is_spaced(word) && !is_mark(reader, word - 1)) --word;

  if (const std::string letters = acronym_letters(reader, inside);
      !letters.empty() && letters.find(' ') == std::string::npos) {
    // The nearest start that fits, unless a farther one gives more of the letters a word of their
    // own: DID is "dissociative identity disorder", though "disorder" has those letters too.
    std::optional<ShortForm> found;
    std::size_t words = 0;
    for (Position at = word; !is_mark(reader, at) && cue.start - at <= kLongestFullForm; --at) {
      if (reader.is_link(at) || reader.is_link(at - 1)) continue;
      if (++words > letters.size() && found) break;
      const Span full = span_between(at, cue.start);
      if (stands_for(reader, letters, inside, full)) found = {full, inside};
    }
    if (found) return found;
  }
  const Span brief = span_between(word, cue.start);
  const std::string letters = acronym_letters(reader, brief);
  if (letters.empty() || !stands_for(reader, letters, brief, inside)) return std::nullopt;
  return ShortForm{inside, brief};
}

}  // namespace pds
