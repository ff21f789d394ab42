// The corpus's terminology against a list that people made, such as ACTER's.

#include <map>
#include <set>

#include "base/io/line_reader.hpp"
#include "base/text.hpp"
#include "corpus/languages/language.hpp"
#include "corpus/spelling.hpp"
#include "corpus/store/sources.hpp"
#include "corpus/terms/finding.hpp"
#include "corpus/terms/termhood.hpp"
#include "eval/evaluation.hpp"

namespace pds {
namespace {

/// How each word and term is written, in lower case.
std::vector<std::set<std::string>> written_forms(const Corpus& corpus,
                                                 const std::vector<bool>& wanted) {
  const Terms& terms = *corpus.terms();
  std::vector<std::pair<Span, WordId>> places;
  for (Position at = 0; at < corpus.tokens().size(); ++at) {
    const WordId word = corpus.tokens()[at];
    if (!terms.table.is_term(word) && wanted[word])
      places.emplace_back(plain_span(terms.joins, at), word);
  }
  for (WordId term = terms.table.first; term < wanted.size(); ++term) {
    for (const Span span : terms.occurrences[term - terms.table.first]) {
      if (wanted[term]) places.emplace_back(span, term);
    }
  }
  std::ranges::sort(places);
  std::vector<std::set<std::string>> forms(wanted.size());
  for (const auto& [span, word] : places)
    forms[word].insert(to_lower(plain_spelling(terms.plain_text.around(span).inside)));
  return forms;
}

class TermsTask final : public Task {
 public:
  TermsTask(const std::string& name, SettingsReader& settings)
      : Task(name),
        file_(settings.file("file", settings.flag("optional", false))),
        least_(settings.number("least", 10, 1, INT32_MAX)) {}

  SourcePaths sources() const override { return {"eval/terms/terms_task.cpp"}; }
  std::string describe() const override { return fmt::format("{} least={}", name(), least_); }
  bool needs_sources() const override { return true; }

  void load(Evaluation& evaluation, Observer& /*observer*/) override {
    LineReader lines(file_);
    for (std::string_view line; lines.next(line);) {
      const std::string_view term = trim(line.substr(0, line.find('\t')));
      if (!term.empty()) gold_.insert(to_lower(plain_spelling(term)));
    }
    if (gold_.empty())
      throw Error("{}: there are no terms in it; write one on each line", file_.string());
    for (const std::string& term : gold_) evaluation.add_to_fingerprint(term);
  }

  void evaluate(const TaskInput& input, Scores& scores) const override {
    const Corpus& corpus = input.context.corpus;
    if (corpus.terms() == nullptr || !corpus.terms()->plain_text.around)
      throw Error("{} needs a corpus with its sources, and with 'terms: auto'", name());
    std::vector<bool> is_ranked(corpus.vocabulary().size());
    for (const RankedTerm& term : rank_terms(corpus.terms()->vocabulary, corpus.terms()->table,
                                             corpus.language().general_counts()))
      is_ranked[term.id] = true;
    std::set<std::string> given;
    for (auto& forms : written_forms(corpus, is_ranked)) given.merge(forms);
    const std::size_t right =
        std::ranges::count_if(given, [&](const std::string& form) { return gold_.contains(form); });
    add_f1(scores, {"ALL", name()}, {right, given.size(), gold_.size()}, gold_.size());
    add_coverage(input, scores);
  }

 private:
  /// Of the gold terms that are written `least_` times, the share that a thesaurus has an entry
  /// for.
  void add_coverage(const TaskInput& input, Scores& scores) const {
    const Corpus& corpus = input.context.corpus;
    std::map<std::string, int, std::less<>> counts;
    for (const std::string& term : gold_) counts.emplace(phrase_key(term), 0);
    const TokenPages& text = *corpus.terms()->plain_text.tokens;
    std::string sentence;
    for (Position start = 0; start < text.size();) {
      const std::vector<std::string_view> words = spell_out(text, start, sentence);
      start += words.size() + 2;
      for (std::size_t first = 0; first < words.size(); ++first) {
        for (std::size_t last = first; last < words.size() && words[first] != "-"; ++last) {
          const std::string key =
              phrase_key({words[first].begin(), std::max(words[first].end(), words[last].end())});
          const auto next = counts.lower_bound(key);
          if (next == counts.end() || !next->first.starts_with(key)) break;
          if (next->first == key && words[last] != "-") ++next->second;
        }
      }
    }
    std::vector<bool> has_entry(corpus.vocabulary().size());
    for (WordId word = kFirstWord; word < has_entry.size(); ++word)
      has_entry[word] = is_usual_entry(corpus, word);
    std::set<std::string> entries;
    for (const auto& forms : written_forms(corpus, has_entry)) {
      for (const std::string& form : forms) entries.insert(phrase_key(form));
    }
    Measure coverage{.id = {"ALL", name(), "coverage"}, .items = corpus.fingerprint()};
    for (const auto& [key, count] : counts) {
      if (count >= least_) coverage.values.push_back(entries.contains(key) ? 1 : 0);
    }
    if (!coverage.values.empty()) scores.measures.push_back(std::move(coverage));
  }

  std::filesystem::path file_;
  int least_;
  std::set<std::string> gold_;
};

}  // namespace

std::unique_ptr<Task> make_terms_task(const std::string& name, SettingsReader& settings) {
  return std::make_unique<TermsTask>(name, settings);
}

}  // namespace pds
