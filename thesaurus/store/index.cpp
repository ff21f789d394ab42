#include "thesaurus/store/index.hpp"

#include <algorithm>
#include <cmath>

#include "base/parallel.hpp"
#include "base/settings/settings_reader.hpp"
#include "base/text.hpp"
#include "corpus/terms/dictionary_form.hpp"
#include "methods/pds_plus.hpp"
#include "similarity/neighbors.hpp"
#include "similarity/relations/relations.hpp"
#include "thesaurus/stated/stated_pairs.hpp"
#include "thesaurus/store/upgrade.hpp"

namespace pds {
namespace {

struct FactsRecord {
  std::uint64_t tokens;
  std::uint64_t min_count;
  std::uint64_t neighbors;
  std::uint64_t reproducible;
  std::uint64_t corpus;
};

struct TermRecord {
  std::uint64_t part;
  float weight;
  std::uint16_t logarithm;
  std::uint16_t unused;
};

void write_manifest(ContainerWriter& writer, const Manifest& manifest) {
  const ThesaurusFacts& facts = manifest.facts;
  writer.add("method", facts.method);
  writer.add_value("facts", FactsRecord{facts.tokens, facts.min_count, facts.neighbors,
                                        facts.reproducible, manifest.corpus});
  std::string settings;
  for (const auto& [key, value] : facts.settings) settings += key + '\0' + value + '\0';
  writer.add("settings", settings);
  std::string names;
  std::vector<TermRecord> terms;
  std::vector<float> knees;
  std::string outside;
  for (const auto& [name, weighting, part, is_outside] : manifest.terms) {
    names += name + '\0';
    terms.push_back({part, weighting.weight, weighting.logarithm, 0});
    knees.push_back(weighting.knee);
    if (is_outside) outside = name;
  }
  writer.add("terms.names", names);
  writer.add("terms", terms);
  writer.add("terms.knees", knees);
  writer.add("terms.outside", outside);
  writer.add("background", facts.background);
}

/// How people write each word and then each term, a line each.
std::string display_lines(const StoredCorpus& stored, const Terms* terms, int threads) {
  std::string lines;
  for (WordId word = 0; word < stored.tokens().words(); ++word)
    lines.append(stored.usual_form(word)).push_back('\n');
  std::vector<std::string> forms(terms != nullptr ? terms->occurrences.size() : 0);
  parallel_for(forms.size(), threads, [&](std::size_t term, int) {
    forms[term] = dictionary_form(stored, terms->occurrences[term]);
  });
  for (const std::string& form : forms) lines.append(form).push_back('\n');
  return lines;
}

Manifest read_manifest(const Container& file) {
  const auto facts = file.read_value<FactsRecord>("facts");
  Manifest manifest{{.method = std::string(file.read_text("method")),
                     .tokens = facts.tokens,
                     .min_count = facts.min_count,
                     .neighbors = facts.neighbors,
                     .reproducible = facts.reproducible != 0,
                     .background = later_text(file, "background")},
                    facts.corpus};
  const auto settings = split(file.read_text("settings"), '\0');
  for (std::size_t i = 0; i + 1 < settings.size(); i += 2) {
    manifest.facts.settings.emplace_back(settings[i], settings[i + 1]);
  }
  const auto names = split(file.read_text("terms.names"), '\0');
  const auto terms = file.read<TermRecord>("terms");
  file.require(!terms.empty() && names.size() == terms.size() + 1, "the terms lack their names");
  const auto knees = later_section<float>(file, "terms.knees");
  for (std::size_t i = 0; i < terms.size(); ++i) {
    const auto& [part, weight, logarithm, unused] = terms[i];
    manifest.terms.push_back({std::string(names[i]),
                              {weight, logarithm != 0, i < knees.size() ? knees[i] : 0},
                              part,
                              names[i] == later_text(file, "terms.outside")});
  }
  return manifest;
}

}  // namespace

void write_index(const std::filesystem::path& path, const Manifest& manifest,
                 const Container& corpus, const Terms* terms, const NeighborTable& table,
                 int threads) {
  const std::string settings =
      fmt::format("method={} {}", manifest.facts.method, describe(manifest.facts.settings));
  ContainerWriter writer(path, kThesaurusFile, {settings, manifest.corpus});
  write_manifest(writer, manifest);
  const Vocabulary vocabulary = terms != nullptr ? terms->vocabulary : Vocabulary::read(corpus);
  vocabulary.write(writer);
  if (terms != nullptr) write_terms(writer, *terms);
  const StoredCorpus stored(corpus, {});
  writer.add("display", display_lines(stored, terms, threads));
  // The lists of the other methods are theirs alone.
  if (manifest.facts.method == kPdsPlus) {
    const PhraseReader reader(stored, threads);
    find_stated_pairs(NounEntries(reader, vocabulary, terms, table)).write(writer);
  }
  Preprocessor::read(corpus).write(writer);
  RareWords::read(corpus).write(writer);

  write_lists(writer, table.lists);
  for (const auto& [name, lists] : {std::pair("neighbors.support", &table.supports),
                                    std::pair("neighbors.confidence", &table.confidences)}) {
    std::vector<std::uint8_t> bytes;
    for (const auto& list : *lists) bytes.insert(bytes.end(), list.begin(), list.end());
    writer.add(name, bytes);
  }
  writer.add("topics", table.topics);
  for (const auto& [name, bytes] : table.steps) writer.add(name, bytes);
  writer.commit();
}

ThesaurusIndex::ThesaurusIndex(const std::filesystem::path& path)
    : file_(path, kThesaurusFile),
      manifest_(read_manifest(file_)),
      vocabulary_(Vocabulary::read(file_)),
      preprocessor_(Preprocessor::read(file_)),
      terms_(file_, vocabulary_.size()),
      lists_(file_, vocabulary_.size()),
      why_no_confidence_(pds::why_no_confidence(file_, manifest_.facts)) {
  // Releases stored confidences in any language, and those still answer.
  if (has_confidences() && file_.map<std::uint8_t>("neighbors.confidence").empty())
    why_no_confidence_ = why_not_judged(preprocessor_.language(), vocabulary_);
}

std::vector<WordId> ThesaurusIndex::headwords() const {
  std::vector<WordId> words;
  for (WordId word = 0; word < vocabulary_.size(); ++word) {
    if (has(word)) words.push_back(word);
  }
  return words;
}

std::vector<WordId> ThesaurusIndex::headwords_by_count() const {
  std::vector<WordId> words = headwords();
  std::ranges::stable_sort(words, std::greater(),
                           [&](WordId word) { return vocabulary_.count(word); });
  return words;
}

Word ThesaurusIndex::word(WordId id) const {
  std::string lemma(vocabulary_.lemma(id));
  if (terms_.is_term(id)) std::ranges::replace(lemma, '_', ' ');
  Word found{std::move(lemma), std::string(pos_name(vocabulary_.pos(id))), vocabulary_.count(id)};
  // An earlier thesaurus shows its words as it did.
  if (!file_.has("display")) return found;
  const auto& lines = displays_.get([&] { return split(file_.read_text("display"), '\n'); });
  file_.require(lines.size() == vocabulary_.size() + 1, "the shown forms do not fit the words");
  found.display = lines[id];
  return found;
}

std::span<const StoredNeighbor> ThesaurusIndex::related(WordId word) const {
  auto list = neighbors(word);
  while (!list.empty() && list.back().score == 0) list = list.first(list.size() - 1);
  return list;
}

std::vector<WordId> ThesaurusIndex::own_neighbors(WordId word) const {
  const auto here = outside().here(word);
  std::vector<WordId> words(here.begin(), here.end());
  if (outside().is_used()) return words;
  for (const StoredNeighbor& neighbor : neighbors(word)) words.push_back(neighbor.word);
  return words;
}

std::optional<double> ThesaurusIndex::agreement(WordId word) const {
  const OutsideWord stored = outside().word(word);
  if (!stored.is_known()) return std::nullopt;
  return std::round(100.0 * stored.agreement) / 100;
}

ScoredWord ThesaurusIndex::neighbor(WordId word, std::size_t place) const {
  const auto [other, score] = neighbors(word)[place];
  ScoredWord entry{this->word(other), score};
  if (const auto supports = lists_.bytes_of(word, "neighbors.support");
      !supports.empty() && supports[place] != kUncounted)
    entry.support = supports[place];
  if (const auto marks = confidences(word); !marks.empty()) {
    entry.confidence = marks[place] == kOppositeMark ? 0 : marks[place] / double{kConfidenceSteps};
    entry.relation = marks[place] == kOppositeMark ? "opposite" : "similar";
  }
  return entry;
}

std::span<const std::uint8_t> ThesaurusIndex::confidences(WordId word) const {
  if (!has_confidences()) return {};
  return lists_.bytes_of(word, "neighbors.confidence");
}

}  // namespace pds
