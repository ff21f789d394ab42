#include "corpus/languages/spelling_table.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "base/error.hpp"
#include "base/io/sheet.hpp"
#include "base/text.hpp"
#include "corpus/characters.hpp"
#include "corpus/languages/language.hpp"
#include "corpus/spelling.hpp"

namespace pds {
namespace {

constexpr std::size_t kMostPartsOfSpelling = 5;
constexpr std::size_t kMostBytesOfSpelling = 100;

bool continues_character(std::string_view text, std::size_t at) {
  return at < text.size() && (text[at] & 0xc0) == 0x80;
}

/// The letters in which two words differ, with the one before them or else the one after.
std::pair<std::string, std::string> change_between(const std::string& a, const std::string& b) {
  std::size_t begin = std::ranges::mismatch(a, b).in1 - a.begin();
  while (continues_character(a, begin)) --begin;
  std::size_t kept = 0;
  while (begin + kept < std::min(a.size(), b.size()) &&
         a[a.size() - 1 - kept] == b[b.size() - 1 - kept])
    ++kept;
  if (begin > 0) {
    for (--begin; continues_character(a, begin);) --begin;
  } else if (kept > 0) {
    --kept;
  }
  while (continues_character(a, a.size() - kept)) --kept;
  return {a.substr(begin, a.size() - kept - begin), b.substr(begin, b.size() - kept - begin)};
}

}  // namespace

SpellingTable SpellingTable::load(const std::filesystem::path& file, const Language& language) {
  SpellingTable table("", language);
  const Sheet sheet(file, {"variant", "standard"});
  std::map<std::string, std::pair<std::string, std::uint64_t>> rows;
  for (const Record& row : sheet.rows()) {
    const std::string_view variant = sheet.cell(row, "variant");
    const std::string_view standard = sheet.cell(row, "standard");
    const auto wrong = [&](const std::string& problem) {
      return error_at(file.string(), row.line, problem);
    };
    if (variant.empty() && standard.empty()) continue;
    for (const std::string_view cell : {variant, standard}) {
      if (cell.empty()) throw wrong("a cell is empty; give a variant and its standard spelling");
      if (cell.size() > kMostBytesOfSpelling)
        throw wrong(fmt::format("a spelling is over the limit of {} bytes", kMostBytesOfSpelling));
      if (cell.find_first_of(" ,;") != std::string_view::npos)
        throw wrong(fmt::format("'{}' is not one word; give each variant its own row", cell));
    }
    const std::pair target(table.key_of(standard), row.line);
    if (table.key_of(variant) == target.first) continue;
    const auto& [earlier, line] = rows.emplace(table.key_of(variant), target).first->second;
    if (earlier != target.first) {
      throw wrong(fmt::format("'{}' has another standard spelling on line {}; keep one of the rows",
                              variant, line));
    }
  }
  if (rows.empty())
    throw Error("{}: there are no spellings in it; write a variant and its standard in each row",
                file.string());
  // A standard spelling may be the variant of another.
  for (auto& [variant, target] : rows) {
    for (std::size_t steps = 0; rows.contains(target.first); ++steps) {
      if (target.first == variant || steps > rows.size()) {
        throw error_at(file.string(), target.second,
                       fmt::format("the rows lead from '{}' in a circle; remove one", variant));
      }
      target.first = rows.at(target.first).first;
    }
    table.add(variant, target.first);
  }
  return table;
}

SpellingTable::SpellingTable(std::string_view text, const Language& language)
    : language_(&language) {
  for (const std::string_view line : split(text, '\n')) {
    if (const auto cells = split(line, '\t'); cells.size() == 2)
      add(std::string(cells[0]), std::string(cells[1]));
  }
}

std::string SpellingTable::text() const {
  std::string lines;
  for (const auto& [variant, standard] : standards_)
    lines.append(variant).append("\t").append(standard).append("\n");
  return lines;
}

std::string SpellingTable::key_of(std::string_view word) const {
  return make_token(language_->fold(word), Pos::kNone);
}

void SpellingTable::add(const std::string& variant, const std::string& standard) {
  standards_.emplace(variant, standard);
  const auto [from, to] = change_between(variant, standard);
  changes_[from][to].insert(standard);
  longest_change_ = std::max(longest_change_, from.size());
  for (const std::string& spelling : {variant, standard}) {
    if (spelling.find_first_of("-'./") != std::string::npos) compounds_.insert(spelling);
  }
}

void SpellingTable::join(std::vector<std::string_view>& words) const {
  if (compounds_.empty()) return;
  std::size_t kept = 0;
  for (std::size_t first = 0, end = 0; first < words.size(); first = end) {
    end = first + 1;
    for (std::size_t last = first + 1;
         last < std::min(words.size(), first + kMostPartsOfSpelling) &&
         words[last - 1].end() == words[last].begin();
         ++last) {
      if (compounds_.contains(key_of(text_of(std::span(words).subspan(first, last + 1 - first)))))
        end = last + 1;
    }
    words[kept++] = text_of(std::span(words).subspan(first, end - first));
  }
  words.resize(kept);
}

bool SpellingTable::inflects_standard(std::string_view form, std::string_view changed,
                                      const std::set<std::string, std::less<>>& standards,
                                      const Lemmatiser& lemmatise) const {
  bool found = false;
  for (const Pos pos : {Pos::kNoun, Pos::kVerb, Pos::kAdj}) {
    // Where the lemma is a listed variant anyway, the form is left to tell its own tag: "analyses"
    // is also the plural of "analysis".
    const std::vector<std::string> own = lemmatise(form, pos);
    if (own.size() == 1 && standards_.contains(split_token(own[0]).lemma)) return false;
    for (const std::string& token : lemmatise(changed, pos))
      found = found || standards.contains(split_token(token).lemma);
  }
  return found;
}

std::string SpellingTable::respell(std::string_view word, const Lemmatiser& lemmatise) const {
  if (empty() || word.size() > kMostBytesOfSpelling) return std::string(word);
  const std::string key = key_of(word);
  if (const auto listed = standards_.find(key); listed != standards_.end())
    return in_case_of(listed->second, word);
  for (std::size_t begin = 0; begin < key.size(); ++begin) {
    for (std::size_t size = 1; size <= std::min(longest_change_, key.size() - begin); ++size) {
      const auto from = changes_.find(std::string_view(key).substr(begin, size));
      if (from == changes_.end()) continue;
      for (const auto& [to, standards] : from->second) {
        // Some changes only add letters, which the word may have already.
        if (to.size() > size && std::string_view(key).substr(begin).starts_with(to)) continue;
        const std::string changed = std::string(key).replace(begin, size, to);
        if (inflects_standard(key, changed, standards, lemmatise)) return in_case_of(changed, word);
      }
    }
  }
  return std::string(word);
}

std::string SpellingTable::standard_token(std::string_view token) const {
  const std::string_view lemma = split_token(token).lemma;
  const auto listed = standards_.find(lemma);
  return listed == standards_.end() ? std::string(token)
                                    : listed->second + std::string(token.substr(lemma.size()));
}

}  // namespace pds
