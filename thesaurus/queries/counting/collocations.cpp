#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

#include "corpus/counting/collocates.hpp"
#include "corpus/counting/word_counts.hpp"
#include "thesaurus/queries/counting/counting.hpp"

namespace pds {
namespace {

/// A word in one relation to one or two patterns.
struct Pairing {
  const Collocate* collocate;
  std::array<std::uint32_t, 2> frequencies;
  /// What it is ranked by.
  double dice;
};

class Sketch {
 public:
  Sketch(const StoredThesaurus& thesaurus, const CollocationOptions& options)
      : thesaurus_(thesaurus), options_(options), table_(word_table(thesaurus)) {
    if (!options.relation.empty()) relation_ = relation_named(table_, options.relation);
    const CorpusPart part(thesaurus.corpus(), parse_conditions(options.where));
    for (const std::string* pattern : {&options.word, &options.other}) {
      if (pattern == &options.other && pattern->empty()) break;
      sides_.push_back(
          count_collocates(table_, matches_of(thesaurus, part, *pattern, options.pos)));
      if (sides_.back().occurrences == 0) require_known(thesaurus, part, *pattern, options.pos);
    }
    if (!part.is_whole()) in_part_ = count_words(table_, part, thesaurus.runtime());
  }

  Collocations describe() const {
    Collocations found{.frequency = sides_[0].occurrences};
    if (sides_.size() == 1) {
      std::vector<Pairing> all;
      for (const Collocate& one : sides_[0].all) {
        if (is_wanted(one)) all.push_back({&one, {one.frequency, 0}, dice(0, one, one.frequency)});
      }
      add_best(all, "", found.rows);
      return found;
    }
    found.other_frequency = sides_[1].occurrences;
    auto [shared, first, second] = set_side_by_side();
    add_best(shared, "shared", found.rows);
    add_best(first, "first", found.rows);
    add_best(second, "second", found.rows);
    return found;
  }

 private:
  std::uint64_t count_of(std::uint32_t word) const {
    return in_part_ ? in_part_->by_word[word].uses : table_.words()[word].count;
  }
  double dice(std::size_t side, const Collocate& collocate, double together) const {
    return 2 * together / static_cast<double>(sides_[side].occurrences + count_of(collocate.word));
  }
  /// Rychlý (2008).
  std::optional<double> log_dice(std::size_t side, const Pairing& pairing) const {
    if (pairing.frequencies[side] == 0) return std::nullopt;
    return 14 + std::log2(dice(side, *pairing.collocate, pairing.frequencies[side]));
  }
  bool is_wanted(const Collocate& one) const {
    return one.frequency >= options_.min_frequency &&
           relation_.value_or(one.relation) == one.relation && table_.is_shown(one.word);
  }

  /// What both have, and what sets each apart: a word that it has thrice as often for its number of
  /// occurrences, even if the other had it once more.
  std::array<std::vector<Pairing>, 3> set_side_by_side() const {
    constexpr double kApart = 3;
    const auto key = [](const Collocate& one) { return std::pair(one.relation, one.word); };
    const auto leads = [&](std::size_t side, const std::array<std::uint32_t, 2>& frequencies) {
      return frequencies[side] * static_cast<double>(sides_[1 - side].occurrences) >=
             kApart * (frequencies[1 - side] + 1.0) * static_cast<double>(sides_[side].occurrences);
    };
    std::array<std::vector<Pairing>, 3> lists;
    for (const std::size_t side : {0, 1}) {
      const std::vector<Collocate>& others = sides_[1 - side].all;
      auto other = others.begin();
      for (const Collocate& one : sides_[side].all) {
        if (!is_wanted(one)) continue;
        while (other != others.end() && key(*other) < key(one)) ++other;
        Pairing pairing{&one, {}, dice(side, one, one.frequency)};
        pairing.frequencies[side] = one.frequency;
        if (other != others.end() && key(*other) == key(one))
          pairing.frequencies[1 - side] = other->frequency;
        if (leads(side, pairing.frequencies)) {
          lists[1 + side].push_back(pairing);
        } else if (side == 0 && !leads(1, pairing.frequencies) &&
                   pairing.frequencies[1] >= std::max<std::size_t>(1, options_.min_frequency)) {
          pairing.dice = std::min(pairing.dice, dice(1, one, pairing.frequencies[1]));
          lists[0].push_back(pairing);
        }
      }
    }
    return lists;
  }

  void add_best(std::vector<Pairing>& pairings, std::string_view kind,
                std::vector<Collocation>& rows) const {
    const std::span best = std::span(pairings).first(std::min(options_.top, pairings.size()));
    std::ranges::partial_sort(pairings, pairings.begin() + best.size(), {}, [](const Pairing& one) {
      return std::pair(-one.dice, one.collocate);
    });
    std::map<WordRelation, std::size_t> groups;
    for (const Pairing& one : best) groups.try_emplace(one.collocate->relation, groups.size());
    std::ranges::stable_sort(
        best, {}, [&](const Pairing& one) { return groups.at(one.collocate->relation); });
    for (const Pairing& one : best) {
      const Collocate& collocate = *one.collocate;
      rows.push_back({word_of_lemma(thesaurus_, collocate.lemma, count_of(collocate.word)),
                      name_of_relation(table_, collocate.relation), one.frequencies[0],
                      log_dice(0, one), std::string(kind)});
      if (sides_.size() == 1) continue;
      rows.back().other_frequency = one.frequencies[1];
      rows.back().other_log_dice = log_dice(1, one);
    }
  }

  const StoredThesaurus& thesaurus_;
  const CollocationOptions& options_;
  const WordTable& table_;
  std::optional<WordRelation> relation_;
  /// Of each pattern.
  std::vector<Collocates> sides_;
  /// None for the whole corpus.
  std::optional<WordCounts> in_part_;
};

}  // namespace

Collocations Thesaurus::collocations(const CollocationOptions& options) const {
  return Sketch(*stored_, options).describe();
}

namespace queries {

template <>
Record record_of(const Collocation& row) {
  return {"Collocation",
          {{"word", row.word},
           {"pos", row.word.pos},
           {"relation", row.relation},
           {"frequency", row.frequency},
           {"log_dice", row.log_dice},
           {"kind", row.kind.empty() ? Value() : row.kind},
           {"other_frequency", row.other_frequency},
           {"other_log_dice", row.other_log_dice},
           {"display", row.word.display}}};
}

Query collocations() {
  const auto given = std::make_shared<CollocationOptions>();
  return {
      .name = "collocations",
      .help = "List the words that go with a word or pattern, or with two of them",
      .options = {pattern_option(given->word, "A word, a phrase or another pattern"),
                  {"other", &given->other, "OTHER",
                   "A second one: shows what they share, and what sets each apart", kPositional},
                  long_top_option(given->top, "How many words to show, in all relations together"),
                  where_option(given->where),
                  pos_option(given->pos),
                  {"relation", &given->relation, "NAME",
                   "Only this relation, such as modifier or '_ of X'"},
                  {"min_frequency", &given->min_frequency, "N",
                   "Leave out a pair that occurs less often"}},
      .gives = "rows",
      .answer = [given](const Thesaurus& thesaurus) {
        auto [rows, frequency, other_frequency] = thesaurus.collocations(*given);
        const bool has_none = rows.empty();
        Answer answer =
            list_answer("rows", std::move(rows),
                        {{"frequency", frequency}, {"other_frequency", other_frequency}});
        answer.note = fmt::format("from {} occurrences of '{}'", frequency, given->word);
        if (other_frequency) {
          answer.note += fmt::format(" and {} of '{}'", *other_frequency, given->other);
        } else {
          answer.table.columns = {"word", "pos", "relation", "frequency", "log_dice", "display"};
        }
        if (has_none && frequency > 0 && given->min_frequency > 1)
          answer.note += "; --min-frequency 1 shows the pairs that are rarer";
        return answer;
      }};
}

}  // namespace queries
}  // namespace pds
