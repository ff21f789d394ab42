#include "thesaurus/queries/synonyms/solr.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "corpus/languages/language.hpp"
#include "thesaurus/queries/synonyms/boosts.hpp"
#include "thesaurus/queries/synonyms/pairs.hpp"
#include "thesaurus/queries/synonyms/search_forms.hpp"
#include "thesaurus/queries/synonyms/stemmer.hpp"

namespace pds {
namespace {

/// As Lucene's SolrSynonymParser reads it back. Of its marks, a token can hold only that of "1,2".
std::string solr_escaped(std::string_view form) {
  std::string escaped;
  for (const char byte : form) escaped.append(byte == ',' ? "\\" : "").push_back(byte);
  return escaped;
}

/// A synonym's forms, with the one first that best stands beside `typed`: "purchases" for "buys".
std::vector<std::string> forms_beside(std::string_view typed, std::vector<std::string> forms) {
  std::rotate(forms.begin(), forms.begin() + 1, forms.end());
  std::ranges::stable_sort(forms, std::greater(), [&](const std::string& form) {
    return std::mismatch(form.rbegin(), form.rend(), typed.rbegin(), typed.rend()).first -
           form.rbegin();
  });
  return forms;
}

/// A rule gives each stem once, since Lucene would count a match twice for two.
class SolrRules {
 public:
  SolrRules(const SearchForms& forms, const Language& language)
      : forms_(forms), stemmer_(language.code()) {}

  /// Lets a search for any form of `word` find any of `synonym`.
  void add(const Word& word, const Word& synonym) {
    const std::vector<std::string> typed = forms_.forms(word);
    const std::vector<std::string> found = forms_.forms(synonym);
    for (std::size_t i = 0; i < typed.size(); ++i) {
      for (const std::string& form : i == 0 ? found : forms_beside(typed[i], found))
        give(typed[i], form, "");
    }
  }

  void add_boosts(const Word& word, std::span<const Boost> boosts) {
    for (const std::string& typed : forms_.forms(word)) {
      for (const Boost& boost : boosts)
        give(typed, boost.form, fmt::format("|{:.2f}", boost.weight));
    }
  }

  void write(const TextSink& sink) const {
    for (const auto& [typed, rule] : rules_) {
      if (!rule.given.empty())
        sink(fmt::format("{0} => {0}{1}\n", solr_escaped(typed), rule.given));
    }
  }

 private:
  struct Rule {
    std::set<std::string> stems;
    std::string given;
  };

  void give(const std::string& typed, std::string_view form, std::string_view boost) {
    Rule& rule = rules_[typed];
    if (rule.stems.empty()) rule.stems.insert(stemmer_.stems(typed));
    if (rule.stems.insert(stemmer_.stems(form)).second)
      rule.given += fmt::format(", {}{}", solr_escaped(form), boost);
  }

  const SearchForms& forms_;
  Stemmer stemmer_;
  std::map<std::string, Rule> rules_;
};

/// A reviewer's word, in any part of speech. The lemma of a term may be no phrase of the language:
/// "железной дорога" for "железная дорога".
Word reviewed_word(const std::map<std::string, std::string>& displays, const std::string& lemma) {
  const auto known = displays.find(phrase_key(lemma));
  return {.lemma = lemma, .display = known == displays.end() ? lemma : known->second};
}

}  // namespace

void write_solr(const StoredThesaurus& thesaurus, const SynonymOptions& options,
                const Decisions& decisions, const TextSink& sink) {
  const ThesaurusIndex& index = thesaurus.index();
  const std::vector<SynonymPair> pairs = synonym_pairs(thesaurus, options.min_confidence);
  const SearchForms& forms = SearchForms::of(thesaurus);
  SolrRules rules(forms, index.preprocessor().language());
  std::size_t count = 0;
  const auto add_both_ways = [&](const Word& a, const Word& b) {
    rules.add(a, b);
    rules.add(b, a);
    ++count;
  };
  std::map<std::string, std::string> displays;
  for (WordId term = index.terms().first(); term < index.vocabulary().size(); ++term)
    displays.emplace(phrase_key(index.vocabulary().lemma(term)), index.word(term).display);
  for (const auto& [pair, is_accepted] : decisions) {
    if (!is_accepted) continue;
    const Word a = reviewed_word(displays, pair.first);
    const Word b = reviewed_word(displays, pair.second);
    if (!forms.forms(a).empty() && !forms.forms(b).empty()) {
      add_both_ways(a, b);
      continue;
    }
    thesaurus.runtime().observer->warning(
        fmt::format("'{}' and '{}' are left out, since one is only a number, a date, a letter or a "
                    "mark, or starts or ends with a function word",
                    a.lemma, b.lemma));
  }
  for (const SynonymPair& pair : pairs) {
    if (!decisions.contains({pair.word.lemma, pair.synonym.word.lemma}))
      add_both_ways(pair.word, pair.synonym.word);
  }
  if (options.weights) {
    find_boosts(thesaurus, [&](const Word& word, std::vector<Boost> boosts) {
      std::erase_if(boosts, [&](const Boost& boost) {
        return decisions.contains({word.lemma, index.vocabulary().lemma(boost.word)});
      });
      rules.add_boosts(word, boosts);
    });
  }
  sink(fmt::format("# {} pairs of synonyms, at a confidence of {} or more{}{}\n", count,
                   options.min_confidence, decisions.empty() ? "" : ", and as reviewed",
                   options.weights ? ", and weaker ones with boosts" : ""));
  rules.write(sink);
}

}  // namespace pds
