#include "thesaurus/edits/quotes.hpp"

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <utility>

#include "base/text.hpp"
#include "corpus/characters.hpp"
#include "corpus/spelling.hpp"
#include "thesaurus/queries/uses/uses.hpp"

namespace pds {
namespace {

/// Of letters and digits: so much context tells a use from nearly all others.
constexpr std::size_t kTellingBytes = 24;
/// On each side of a use.
constexpr std::size_t kComparedTokens = 40;

std::string letters_and_digits(std::string_view text) {
  const std::string lower = to_lower(to_nfc(plain_spelling(text)));
  Skeleton skeleton;
  skeleton.assign(lower);
  std::string kept;
  for (std::size_t i = 0; i < skeleton.text.size(); ++i) {
    if (is_alphanumeric(skeleton.text[i]))
      kept.append(lower, skeleton.offsets[i], skeleton.offsets[i + 1] - skeleton.offsets[i]);
  }
  return kept;
}

/// Each side runs away from the word.
struct QuoteSides {
  QuoteSides(std::string_view before, std::string_view after)
      : left(letters_and_digits(before)), right(letters_and_digits(after)) {
    std::ranges::reverse(left);
  }
  std::size_t size() const { return left.size() + right.size(); }

  std::string left;
  std::string right;
};

/// The use's side may be the shorter one, where a build has ended its sentence earlier.
bool fits_quote(const QuoteSides& use, const QuoteSides& quote, bool has_source) {
  const std::size_t left = std::min(use.left.size(), quote.left.size());
  const std::size_t right = std::min(use.right.size(), quote.right.size());
  if (use.left.compare(0, left, quote.left, 0, left) != 0 ||
      use.right.compare(0, right, quote.right, 0, right) != 0)
    return false;
  if (left + right >= kTellingBytes) return true;
  // A short quote of one line is a whole sentence, such as a heading.
  return left + right == quote.size() && (!has_source || use.size() == quote.size());
}

/// How many of their last folders and names two paths share.
std::size_t shared_ending(const std::filesystem::path& a, const std::filesystem::path& b) {
  std::size_t shared = 0;
  for (auto x = a.end(), y = b.end(); x != a.begin() && y != b.begin() && *--x == *--y;) ++shared;
  return shared;
}

std::vector<Span> nearest_to_source(const StoredThesaurus& thesaurus, std::vector<Span> uses,
                                    std::string_view source) {
  if (source.empty() || uses.size() < 2) return uses;
  const std::size_t colon = source.rfind(':');
  const auto line = parse_number<std::int64_t>(source.substr(colon + 1));
  const std::filesystem::path file = line ? source.substr(0, colon) : source;
  std::vector<Span> nearest;
  std::pair<std::size_t, std::int64_t> best{1, INT64_MIN};
  for (const Span use : uses) {
    const ConcordanceLine found = line_at(thesaurus, use);
    const std::pair closeness(
        shared_ending(file, found.file),
        line > 0 ? -std::abs(*line - static_cast<std::int64_t>(found.line)) : 0);
    if (closeness > best) nearest.clear();
    if (closeness >= best) nearest.push_back(use);
    best = std::max(best, closeness);
  }
  return nearest;
}

}  // namespace

bool is_marked_quote(std::string_view text) {
  return std::ranges::count(text, '[') == 1 && std::ranges::count(text, ']') == 1 &&
         text.find('[') < text.find(']');
}

QuotedUse quote_use(const StoredThesaurus& thesaurus, Span use) {
  constexpr std::size_t kQuotedTokens = 8;
  WrittenSlot quoted = thesaurus.corpus().quote(use.start, use.length, kQuotedTokens).text;
  // A quote that is too short to tell is found again only as a whole sentence.
  if (QuoteSides(quoted.left, quoted.right).size() < kTellingBytes)
    quoted = thesaurus.corpus().quote(use.start, use.length, kComparedTokens).text;
  auto& [left, word, right] = quoted;
  for (std::string* text : {&left, &word, &right}) {
    std::ranges::replace(*text, '[', '(');
    std::ranges::replace(*text, ']', ')');
  }
  const ConcordanceLine line = line_at(thesaurus, use);
  return {fmt::format("{}[{}]{}", left, word, right), fmt::format("{}:{}", line.file, line.line)};
}

std::vector<std::vector<Span>> find_quoted(const Subject& subject,
                                           std::span<const QuotedUse> quotes) {
  constexpr std::size_t kUsesAtOnce = 256;
  if (quotes.empty()) return {};
  const StoredThesaurus& thesaurus = subject.thesaurus();
  std::vector<QuoteSides> wanted;
  for (const QuotedUse& one : quotes) {
    const std::string_view text = one.quote;
    wanted.emplace_back(text.substr(0, text.find('[')), text.substr(text.find(']') + 1));
  }
  std::vector<std::vector<Span>> found(quotes.size());
  Progress progress(thesaurus.runtime(), "finding the edited lines", subject.occurrences().size());
  for (std::size_t read = 0; const Span use : subject.occurrences()) {
    const WrittenSlot text = thesaurus.corpus().quote(use.start, use.length, kComparedTokens).text;
    const QuoteSides around(text.left, text.right);
    for (std::size_t i = 0; i < quotes.size(); ++i) {
      if (fits_quote(around, wanted[i], !quotes[i].source.empty())) found[i].push_back(use);
    }
    if (++read % kUsesAtOnce == 0) progress.advance(kUsesAtOnce);
  }
  for (std::size_t i = 0; i < quotes.size(); ++i)
    found[i] = nearest_to_source(thesaurus, std::move(found[i]), quotes[i].source);
  return found;
}

}  // namespace pds
