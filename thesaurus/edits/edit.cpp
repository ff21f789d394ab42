// The queries edit and edits: the reader's changes to a word's senses.

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <utility>

#include "base/text.hpp"
#include "thesaurus/edits/sheets.hpp"
#include "thesaurus/queries/query.hpp"
#include "thesaurus/queries/uses/sense_labels.hpp"
#include "thesaurus/queries/uses/word_study.hpp"

namespace pds {
namespace {

/// As many as a chart has colours.
constexpr std::size_t kMostGivenSenses = 12;

void check_edit(const EditOptions& given) {
  constexpr std::size_t kMostExamples = 1000;
  constexpr std::size_t kMostBytes = 2000;
  const bool has_examples = !given.patterns.empty() || !given.quotes.empty();
  const std::array kinds = {!single_spaced(given.name).empty(), given.split, given.reset,
                            given.remove || has_examples};
  if (std::ranges::count(kinds, true) != 1)
    throw UsageError("give one change: a name, patterns and quotes, split, remove, or reset");
  if (given.reset != single_spaced(given.sense).empty()) {
    throw UsageError("{}", given.reset ? "a reset is of all the senses, so name none"
                                       : "name the sense to change or to start");
  }
  if (!given.sources.empty() && given.sources.size() != given.quotes.size())
    throw UsageError("give a source for each quote, or for none");
  if (given.patterns.size() + given.quotes.size() > kMostExamples)
    throw UsageError("give at most {} patterns and quotes at once", kMostExamples);
  const std::vector texts = {given.word, given.sense, given.name};
  for (const auto* list : {&texts, &given.patterns, &given.quotes, &given.sources}) {
    for (const std::string& text : *list) {
      if (text.size() > kMostBytes || !is_utf8(text) || text.find('\0') != std::string::npos)
        throw UsageError("a name, pattern or quote must be text of at most {} bytes", kMostBytes);
    }
  }
  for (const std::string& quote : given.quotes) {
    if (!is_marked_quote(quote))
      throw UsageError("put the word of '{}' in square brackets, and nothing else", quote);
  }
}

/// Changes the rows of one word.
class SenseEditor {
 public:
  /// The senses that the rows lack are first written down as groups of their lines, so that an edit
  /// changes only what it names, and a later build finds the same senses.
  SenseEditor(const WordStudy& study, std::vector<SenseRow>& rows) : study_(study), rows_(rows) {
    for (const Sense& sense : study.describe(0).senses) {
      const bool is_saved = !sense.given_name.empty() && has(sense.given_name);
      names_.push_back(is_saved ? sense.given_name : unused_name(sense.name()));
      if (!is_saved) add_group(names_.back(), study.sample_of_sense(sense.number - 1));
    }
  }

  void apply(const EditOptions& given) {
    const std::string sense = sense_named(single_spaced(given.sense));
    const bool has_examples = !given.patterns.empty() || !given.quotes.empty();
    const bool may_start = has_examples && !given.remove && !parse_number<std::size_t>(sense);
    if (!has(sense) && !may_start) {
      throw UsageError("{} has no sense '{}'; it has '{}'", study_.word().token(), sense,
                       fmt::join(names_, "', '"));
    }
    if (has_examples) {
      change_examples(sense, given);
    } else if (given.remove) {
      drop_groups(sense);
      std::erase_if(rows_, [&](const SenseRow& row) { return row.sense == sense; });
    } else if (given.split) {
      split(sense);
    } else {
      rename(sense, single_spaced(given.name));
    }
    if (const std::size_t senses = count_senses();
        senses > std::max(kMostGivenSenses, names_.size()))
      throw UsageError("a word may have {} senses; merge two first", kMostGivenSenses);
  }

 private:
  bool has(const std::string& sense) const {
    return std::ranges::count(rows_, sense, &SenseRow::sense) > 0;
  }

  std::size_t count_senses() const {
    std::set<std::string> names = {""};
    for (const SenseRow& row : rows_) names.insert(row.sense);
    return names.size() - 1;
  }

  std::string sense_named(const std::string& typed) const {
    const std::size_t number = parse_number<std::size_t>(typed).value_or(0);
    return has(typed) || number == 0 || number > names_.size() ? typed : names_[number - 1];
  }

  std::string unused_name(const std::string& wish) const {
    std::string name = wish;
    for (int number = 2; has(name); ++number) name = fmt::format("{} ({})", wish, number);
    return name;
  }

  void add_group(const std::string& sense, std::span<const Span> uses) {
    int number = 1;
    while (std::ranges::count(rows_, std::to_string(number), &SenseRow::group) > 0) ++number;
    const std::string group = std::to_string(number);
    rows_.push_back({.sense = sense, .group = group});
    for (const Span use : uses)
      rows_.push_back({.group = group, .use = quote_use(study_.subject().thesaurus(), use)});
  }

  std::vector<SenseRow*> groups_of(const std::string& sense) {
    std::vector<SenseRow*> groups;
    for (SenseRow& row : rows_) {
      if (row.sense == sense && !row.group.empty()) groups.push_back(&row);
    }
    return groups;
  }

  void drop_groups(const std::string& sense) {
    std::set<std::string> dropped;
    for (SenseRow* row : groups_of(sense)) dropped.insert(std::exchange(row->group, ""));
    std::erase_if(rows_, [&](const SenseRow& row) {
      return row.sense.empty() && dropped.contains(row.group);
    });
    drop_empty_rows();
  }

  void drop_empty_rows() {
    std::erase_if(rows_, [](const SenseRow& row) {
      return row.group.empty() && row.pattern.empty() && row.use.quote.empty();
    });
  }

  /// Before the sense's other rows, so that it keeps its place among the senses.
  void add_first_group(const std::string& sense, std::span<const Span> uses, std::ptrdiff_t first) {
    const auto added = std::ssize(rows_);
    add_group(sense, uses);
    std::rotate(rows_.begin() + std::min(first, added), rows_.begin() + added, rows_.end());
  }

  std::ptrdiff_t first_row_of(const std::string& sense) const {
    return std::ranges::find(rows_, sense, &SenseRow::sense) - rows_.begin();
  }

  /// Gives each sense a group, so that another's new one does not draw its lines away.
  void save_followers() {
    for (std::size_t place = 0; place < names_.size(); ++place) {
      const std::vector<Span> uses = study_.sample_of_sense(place);
      if (groups_of(names_[place]).empty() && !uses.empty())
        add_first_group(names_[place], uses, first_row_of(names_[place]));
    }
  }

  /// In a merge its rows go last, a group first, so that `split` can tell them.
  void rename(const std::string& sense, const std::string& name) {
    if (name != sense && has(name)) {
      save_followers();
      std::stable_partition(rows_.begin(), rows_.end(),
                            [&](const SenseRow& row) { return row.sense != sense; });
    }
    for (SenseRow& row : rows_) {
      if (row.sense == sense) row.sense = name;
    }
  }

  /// What was merged last is set apart again. A single group is clustered.
  void split(const std::string& sense) {
    if (const std::vector<SenseRow*> groups = groups_of(sense); groups.size() > 1) {
      const std::string name = unused_name(sense);
      for (SenseRow& row : std::span(groups.back(), rows_.data() + rows_.size())) {
        if (row.sense == sense) row.sense = name;
      }
      return;
    }
    const auto place = static_cast<std::size_t>(std::ranges::find(names_, sense) - names_.begin());
    const std::array<std::vector<Span>, 2> halves = study_.halves_of_sense(place);
    if (halves[1].empty()) {
      throw UsageError(
          "'{}' has too few lines to split, besides those that you gave it; start a sense from "
          "some lines or a pattern instead",
          sense);
    }
    save_followers();
    const std::ptrdiff_t first = first_row_of(sense);
    drop_groups(sense);
    add_first_group(sense, halves[0], first);
    add_group(unused_name(sense), halves[1]);
  }

  void change_examples(const std::string& sense, const EditOptions& given) {
    std::vector<QuotedUse> quotes;
    for (std::size_t i = 0; i < given.quotes.size(); ++i) {
      quotes.push_back({single_spaced(given.quotes[i]),
                        given.sources.empty() ? "" : single_spaced(given.sources[i])});
    }
    std::vector<std::string> patterns;
    std::ranges::transform(given.patterns, std::back_inserter(patterns), single_spaced);
    for (SenseRow& row : rows_) {
      if (row.sense.empty() || (given.remove && row.sense != sense)) continue;
      if (std::ranges::count(patterns, row.pattern) > 0) row.pattern.clear();
      if (std::ranges::count(quotes, row.use) > 0) row.use = {};
    }
    drop_empty_rows();
    if (given.remove) return;

    const auto refuse = [&](std::string_view kind, const std::string& text, std::string_view cure) {
      throw UsageError("no use of {} fits the {} '{}'; {}", study_.word().token(), kind, text,
                       cure);
    };
    for (const std::string& pattern : patterns) {
      if (std::vector<std::string> notes; uses_in_matches(study_.subject(), pattern, notes).empty())
        refuse("pattern", pattern, notes.empty() ? "a match must hold the word" : notes[0]);
      rows_.push_back({.sense = sense, .pattern = pattern});
    }
    const std::vector<std::vector<Span>> found = find_quoted(study_.subject(), quotes);
    for (std::size_t i = 0; i < quotes.size(); ++i) {
      if (found[i].empty()) refuse("quote", quotes[i].quote, "copy it from a concordance");
      rows_.push_back({.sense = sense, .use = quotes[i]});
    }
  }

  const WordStudy& study_;
  std::vector<SenseRow>& rows_;
  /// Before the change, by number.
  std::vector<std::string> names_;
};

/// New names by the old, for the senses that were named by words which an edit took from them.
std::map<std::string, std::string> renewed_names(const std::vector<Sense>& before,
                                                 const std::vector<Sense>& after) {
  std::set<std::string> taken;
  for (const Sense& sense : after) taken.insert(sense.name());
  std::map<std::string, std::string> renewed;
  for (Sense sense : after) {
    const auto had_name = [&](const Sense& old) {
      return is_named_by_its_words(old) &&
             (sense.name() == old.name() || sense.name() == old.name() + " (2)");
    };
    if (is_named_by_its_words(sense) || std::ranges::none_of(before, had_name)) continue;
    const std::string old = std::exchange(sense.given_name, "");
    if (taken.insert(sense.name()).second) renewed[old] = sense.name();
  }
  return renewed;
}

}  // namespace

std::vector<SenseEdit> Thesaurus::edit(const EditOptions& options) const {
  check_edit(options);
  const Subject subject = Subject::readings(*stored_, options.word, options.pos).front();
  const auto study = [&] { return WordStudy::quietly_of(*stored_, options.word, options.pos); };
  const auto change_rows = [&](const std::function<void(std::vector<SenseRow>&)>& change) {
    change_edits(folder(), "senses", sense_columns(), [&](Sheet& sheet) {
      std::vector<SenseRow> rows =
          take_rows(sheet, subject, edits_file(folder(), "senses").string());
      if (options.reset) return;
      change(rows);
      put_rows(sheet, subject, std::move(rows));
    });
  };
  std::vector<Sense> before;
  change_rows([&](std::vector<SenseRow>& rows) {
    before = study()->describe(0).senses;
    SenseEditor(*study(), rows).apply(options);
  });
  if (const auto renewed = renewed_names(before, study()->describe(0).senses); !renewed.empty()) {
    change_rows([&](std::vector<SenseRow>& rows) {
      for (SenseRow& row : rows) {
        if (renewed.contains(row.sense)) row.sense = renewed.at(row.sense);
      }
    });
  }
  return edits(options.word, options.pos);
}

std::vector<SenseEdit> Thesaurus::edits(std::string_view word, std::string_view pos) const {
  if (!word.empty()) return WordStudy::of(*stored_, word, pos)->given().edits;
  const std::filesystem::path file = edits_file(folder(), "senses");
  if (file.empty()) return {};
  const Sheet sheet(file, sense_columns());
  std::set<std::string> seen = {""};
  std::set<std::string> listed;
  std::vector<SenseEdit> all;
  for (const Record& row : sheet.rows()) {
    const std::string one(sheet.cell(row, "word"));
    if (!seen.insert(one).second) continue;
    try {
      // A later build may have no tags.
      const std::string_view lemma = split_token(one).lemma;
      const std::vector<Word> untagged =
          readings(one).empty() ? readings(lemma) : std::vector<Word>();
      const bool lost_tag = !untagged.empty() && untagged[0].pos.empty();
      const std::vector<SenseEdit> own = edits(lost_tag ? lemma : one);
      if (!own.empty() && listed.insert(own[0].word).second)
        all.insert(all.end(), own.begin(), own.end());
    } catch (const UnknownWord& gone) {
      stored_->runtime().observer->warning(
          error_at(file.string(), row.line, fmt::format("no effect, since {}", gone.what()))
              .what());
    }
  }
  return all;
}

namespace queries {

template <>
Record record_of(const SenseEdit& edit) {
  return {.columns = {{"word", edit.word},
                      {"sense", edit.sense},
                      {"kind", edit.kind},
                      {"uses", edit.uses},
                      {"lost", edit.lost},
                      {"text", edit.text},
                      {"source", edit.source}}};
}

Query edit() {
  const auto given = std::make_shared<EditOptions>();
  return {
      .name = "edit",
      .help = "Name, merge, split or start a word's senses, or move lines between them",
      .options = {word_option(given->word, "A word or pattern"),
                  {"sense", &given->sense, "NAME", "The sense, by name or number; or a new name"},
                  {"name", &given->name, "NAME", "Call it so; another sense's name merges the two"},
                  {"pattern", &given->patterns, "PATTERN", "Give it the uses inside these matches"},
                  {"quote", &given->quotes, "TEXT", "Give it this line, with the [word] marked"},
                  {"source", &given->sources, "FILE:LINE", "Where each quote is from"},
                  {"split", &given->split, "", "Divide it in two"},
                  {"remove", &given->remove, "", "Remove those patterns and quotes, or else it"},
                  {"reset", &given->reset, "", "Drop all edits of the word"},
                  pos_option(given->pos)},
      .gives = "edits",
      .saves = true,
      .answer = [given](const Thesaurus& thesaurus) {
        return list_answer("edits", thesaurus.edit(*given));
      }};
}

Query edits() {
  const auto given = std::make_shared<EditOptions>();
  return {.name = "edits",
          .help = "List your edits of senses, and how many uses each finds in this build",
          .options = {{"word", &given->word, "WORD", "Only those of this word", kPositional},
                      pos_option(given->pos)},
          .gives = "edits",
          .answer = [given](const Thesaurus& thesaurus) {
            return list_answer("edits", thesaurus.edits(given->word, given->pos));
          }};
}

}  // namespace queries
}  // namespace pds
