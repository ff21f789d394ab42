// Occurrences are found and sorted by their tokens, and only those that were asked for are
// read as text, which is the slow part.

#include <algorithm>
#include <utility>

#include "base/settings/setting.hpp"
#include "corpus/counting/line_order.hpp"
#include "thesaurus/queries/counting/counting.hpp"
#include "thesaurus/queries/lookup.hpp"
#include "thesaurus/queries/uses/word_study.hpp"

namespace pds {
namespace {

/// As LineRule::Order has them.
std::vector<std::string> line_orders() {
  return {"corpus", "left", "right", "random"};
}

LineRule rule_of_lines(const StoredThesaurus& thesaurus, const ConcordanceOptions& options) {
  const std::vector<std::string> orders = line_orders();
  const auto order = std::ranges::find(orders, options.sort);
  if (order == orders.end()) throw UsageError("{}", unknown_name("order", options.sort, orders));
  LineRule rule{static_cast<LineRule::Order>(order - orders.begin()), options.seed};
  if (rule.order == LineRule::Order::kLeft || rule.order == LineRule::Order::kRight ||
      !options.collocate.empty() || !options.relation.empty())
    rule.table = &word_table(thesaurus);
  if (!options.relation.empty()) rule.relation = relation_named(*rule.table, options.relation);
  if (options.collocate.empty()) return rule;
  rule.collocate = rule.table->find(options.collocate);
  for (const std::string& token : thesaurus.index().preprocessor().readings(options.collocate)) {
    if (!rule.collocate) rule.collocate = rule.table->find(split_token(token).lemma);
  }
  if (!rule.collocate) {
    throw UnknownWord("'{}' is no word of the corpus; give a collocate as its list spells it",
                      options.collocate);
  }
  return rule;
}

/// Reading a use for its sense is slow, so that ends with the page unless the total is asked for.
Concordance page_of_sense(const StoredThesaurus& thesaurus, const CorpusPart& part,
                          const LineRule& rule, const ConcordanceOptions& options,
                          BigVector<Span>& shown) {
  constexpr std::size_t kSpansAtOnce = 128;
  const auto study = WordStudy::of(thesaurus, options.word, options.pos);
  const std::size_t sense = options.sense.value_or(0);
  require_sense(study->word(), sense, study->sense_count());
  const LinePage all =
      page_of_lines({part, study->occurrences(), thesaurus.runtime()}, rule, 0, SIZE_MAX);
  Concordance page;
  std::uint64_t found = 0;
  std::span<const Span> unread = all.spans;
  Progress progress(thesaurus.runtime(), "reading the uses", unread.size());
  while (!unread.empty() && (options.count || !page.has_more)) {
    const auto some = unread.first(std::min(kSpansAtOnce, unread.size()));
    const std::vector<std::size_t> senses = study->senses_of(some);
    for (std::size_t i = 0; i < some.size(); ++i) {
      if (senses[i] + 1 != sense || found++ < options.offset) continue;
      page.has_more = shown.size() == options.top;
      if (!page.has_more) shown.push_back(some[i]);
    }
    unread = unread.subspan(some.size());
    progress.advance(some.size());
  }
  if (unread.empty()) page.total = found;
  return page;
}

std::vector<ConcordanceLine> read_lines(const StoredThesaurus& thesaurus,
                                        std::span<const Span> spans) {
  // In the order of the corpus, neighbouring lines share the work of unpacking their fields.
  std::vector<std::pair<Span, std::size_t>> placed;
  for (const Span span : spans) placed.emplace_back(span, placed.size());
  std::ranges::sort(placed);
  std::vector<ConcordanceLine> lines(placed.size());
  Progress progress(thesaurus.runtime(), "reading the lines", placed.size());
  for (const auto& [span, place] : placed) {
    lines[place] = line_at(thesaurus, span);
    progress.advance();
  }
  return lines;
}

std::string note_on_lines(const ConcordanceOptions& options, const Concordance& page) {
  if (page.has_more) {
    return fmt::format("there are more lines than --top {}{}; --top 0 gives all", options.top,
                       page.total ? fmt::format(", {} in all", *page.total) : "");
  }
  if (page.total == 0U) {
    const bool is_narrowed =
        options.sense || !options.collocate.empty() || !options.relation.empty();
    return fmt::format("'{}' does not occur{}{}", options.word, is_narrowed ? " so" : "",
                       options.where.empty() ? "" : " in those documents");
  }
  if (options.offset > 0 || options.count) return fmt::format("{} in all", page.total.value_or(0));
  return "";
}

}  // namespace

Concordance Thesaurus::concordance(const ConcordanceOptions& options) const {
  const LineRule rule = rule_of_lines(*stored_, options);
  if (options.outside && options.where.empty())
    throw UsageError("no document lies outside the whole corpus; give a condition with --where");
  CorpusPart part(stored_->corpus(), parse_conditions(options.where));
  if (options.outside) part = rest_of(part);
  Concordance page;
  BigVector<Span> shown;
  if (options.sense) {
    page = page_of_sense(*stored_, part, rule, options, shown);
  } else {
    const Matches matches = matches_of(*stored_, part, options.word, options.pos);
    LinePage found = page_of_lines(matches, rule, options.offset, options.top);
    if (found.total == 0 && matches.first(1).empty())
      require_known(*stored_, part, options.word, options.pos);
    page.total = found.total;
    page.has_more = found.total - std::min(found.total, options.offset) > options.top;
    shown = std::move(found.spans);
  }
  page.lines = read_lines(*stored_, shown);
  return page;
}

namespace queries {

Query concordance() {
  const auto given = std::make_shared<ConcordanceOptions>();
  return {
      .name = "concordance",
      .help = "Print the lines in which a word or pattern occurs",
      .options = {pattern_option(given->word,
                                 "A word in any inflection, a phrase or another pattern"),
                  long_top_option(given->top, "How many lines to show"),
                  where_option(given->where),
                  pos_option(given->pos),
                  sense_option(given->sense),
                  {.name = "sort",
                   .place = &given->sort,
                   .help = "The order: of the corpus, of the three words on one side, or random",
                   .choices = line_orders()},
                  {"offset", &given->offset, "N", "How many lines to pass over"},
                  {"count", &given->count, "", "Give the total, even for one sense, which is slow"},
                  {"seed", &given->seed, "N", "Each gives another random order"},
                  {"collocate", &given->collocate, "WORD",
                   "Only the lines behind this word of 'pds collocations'"},
                  {"relation", &given->relation, "NAME", "Only those behind this relation"},
                  {"outside", &given->outside, "",
                   "Take the documents that do not meet the conditions"}},
      .gives = "lines",
      .answer = [given](const Thesaurus& thesaurus) {
        Concordance page = thesaurus.concordance(*given);
        Answer answer = list_answer("lines", std::move(page.lines),
                                    {{"has_more", page.has_more}, {"total", page.total}});
        answer.table.field_names = thesaurus.field_names();
        answer.note = note_on_lines(*given, page);
        return answer;
      }};
}

}  // namespace queries
}  // namespace pds
