#include "eval/wordnet/wordnet.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>

#include "base/io/line_reader.hpp"
#include "base/text.hpp"
#include "corpus/languages/language.hpp"

namespace pds {
namespace {

std::string_view file_suffix(Pos pos) {
  return pos == Pos::kNoun   ? "noun"
         : pos == Pos::kVerb ? "verb"
         : pos == Pos::kAdj  ? "adj"
         : pos == Pos::kAdv  ? "adv"
                             : "";
}

/// An adjective may carry the position that it takes: "galore(ip)".
std::string_view without_marker(std::string_view word) {
  for (const std::string_view marker : {"(a)", "(p)", "(ip)"}) {
    if (word.ends_with(marker)) return word.substr(0, word.size() - marker.size());
  }
  return word;
}

void sort_without(std::vector<std::string>& lemmas, const std::string& word) {
  std::erase(lemmas, word);
  std::sort(lemmas.begin(), lemmas.end());
  lemmas.erase(std::unique(lemmas.begin(), lemmas.end()), lemmas.end());
}

}  // namespace

std::filesystem::path default_wordnet_folder() {
  const char* folder = std::getenv("WNSEARCHDIR");
  return folder != nullptr && *folder != '\0' ? folder : "/usr/share/wordnet";
}

bool wordnet_covers(Pos pos) {
  return !file_suffix(pos).empty();
}

std::filesystem::path wordnet_file(const std::filesystem::path& folder, Pos pos) {
  return folder / fmt::format("data.{}", file_suffix(pos));
}

WordNet::WordNet(const std::filesystem::path& data_file, bool instance_links) {
  if (!std::filesystem::exists(data_file)) {
    throw Error(
        "{}: WordNet is not there; install the package wordnet-base, or set WNSEARCHDIR to the "
        "folder that holds its data files",
        data_file.string());
  }
  LineReader reader(data_file);
  for (std::string_view line; reader.next(line);) {
    const bool is_licence = line.starts_with("  ");
    if (is_licence || trim(line).empty() || add_synset(line, instance_links)) continue;
    throw reader.error("not a synset of a WordNet data file; install WordNet again");
  }
  if (synsets_.empty()) throw Error("{}: no synsets; install WordNet again", reader.name());
  for (const auto& [offset, synset] : synsets_) {
    for (const auto links : {synset.hypernyms.of(hypernyms_), synset.hyponyms.of(hyponyms_),
                             synset.antonyms.of(antonyms_)}) {
      for (const Offset link : links) {
        if (synsets_.contains(link)) continue;
        throw Error("{}: synset {:08} points to {:08}, which is missing; install WordNet again",
                    reader.name(), offset, link);
      }
    }
  }
  std::ranges::sort(senses_, {}, &Sense::lemma);
}

// offset file type word_count (word lex_id)... link_count (symbol offset pos words)... | gloss
bool WordNet::add_synset(std::string_view line, bool instance_links) {
  const auto fields = split_words(line.substr(0, line.find('|')));
  if (fields.size() < 4) return false;
  const auto offset = parse_number<Offset>(fields[0]);
  const auto words = parse_number<std::uint32_t>(fields[3], 16);
  if (!offset || !words || synsets_.contains(*offset)) return false;
  const std::size_t links_at = 4 + std::size_t{2} * *words;
  if (links_at >= fields.size()) return false;
  const auto links = parse_number<std::uint32_t>(fields[links_at]);
  if (!links || links_at + std::size_t{4} * *links >= fields.size()) return false;

  Synset synset{{lemmas_.size(), *words},
                {hypernyms_.size(), 0},
                {hyponyms_.size(), 0},
                {antonyms_.size(), 0}};
  for (std::size_t i = 4; i < links_at; i += 2) {
    lemmas_.push_back(to_lower(without_marker(fields[i])));
    senses_.push_back({lemmas_.back(), *offset});
  }
  for (std::size_t i = 0; i < *links; ++i) {
    const std::string_view symbol = fields[links_at + 1 + 4 * i];
    const auto target = parse_number<Offset>(fields[links_at + 2 + 4 * i]);
    if (!target) return false;
    if (symbol == "@" || (instance_links && symbol == "@i")) hypernyms_.push_back(*target);
    if (symbol == "~" || (instance_links && symbol == "~i")) hyponyms_.push_back(*target);
    if (symbol == "!") antonyms_.push_back(*target);
    // Adjectives have no hypernyms. Their "similar to" links join each satellite ("huge") to the
    // head of its cluster ("large"), which stands in for one.
    if (symbol == "&") (fields[2] == "s" ? hypernyms_ : hyponyms_).push_back(*target);
  }
  synset.hypernyms.size = hypernyms_.size() - synset.hypernyms.first;
  synset.hyponyms.size = hyponyms_.size() - synset.hyponyms.first;
  synset.antonyms.size = antonyms_.size() - synset.antonyms.first;
  synsets_.emplace(*offset, synset);
  return true;
}

std::vector<WordNetRow> WordNet::translate(std::span<const WordNetRow> rows) {
  // Debian corrects the text of a verb's synset and of an adjective's, which moves thousands of
  // later ones by so many bytes. No synset is that short.
  constexpr Offset kShifts[] = {0, 1, 18};
  std::vector<WordNetRow> unknown;
  std::map<Offset, std::vector<std::string>> words;
  for (const WordNetRow& row : rows) {
    const Offset* shift = std::ranges::find_if(
        kShifts, [&](Offset bytes) { return synsets_.contains(row.synset + bytes); });
    if (shift == std::end(kShifts)) {
      unknown.push_back(row);
    } else {
      words[row.synset + *shift].push_back(row.lemma);
    }
  }
  lemmas_.clear();
  senses_.clear();
  for (auto& [offset, synset] : synsets_) synset.lemmas = {0, 0};
  for (const auto& [offset, own] : words) {
    synsets_.at(offset).lemmas = {lemmas_.size(), own.size()};
    lemmas_.insert(lemmas_.end(), own.begin(), own.end());
    for (const std::string& lemma : own) senses_.push_back({lemma, offset});
  }
  std::ranges::sort(senses_, {}, &Sense::lemma);
  return unknown;
}

void WordNet::fold(const Language& language) {
  for (std::string& lemma : lemmas_) lemma = language.fold(lemma);
  for (Sense& sense : senses_) sense.lemma = language.fold(sense.lemma);
  std::ranges::sort(senses_, {}, &Sense::lemma);
}

std::span<const WordNet::Sense> WordNet::senses_of(const std::string& lemma) const {
  return {std::ranges::lower_bound(senses_, lemma, {}, &Sense::lemma),
          std::ranges::upper_bound(senses_, lemma, {}, &Sense::lemma)};
}

void WordNet::add_lemmas(std::vector<std::string>& set, Offset synset) const {
  const auto lemmas = synsets_.at(synset).lemmas.of(lemmas_);
  set.insert(set.end(), lemmas.begin(), lemmas.end());
}

bool WordNet::has(std::string_view lemma) const {
  return !senses_of(to_lower(lemma)).empty();
}

GoldSets WordNet::gold(std::string_view lemma) const {
  const std::string word = to_lower(lemma);
  GoldSets gold;
  const auto hyponyms = [&](Offset synset) { return synsets_.at(synset).hyponyms.of(hyponyms_); };
  for (const auto& [unused, sense] : senses_of(word)) {
    add_lemmas(gold.synonyms, sense);
    add_lemmas(gold.neighbors, sense);
    for (const Offset hyponym : hyponyms(sense)) add_lemmas(gold.neighbors, hyponym);
    for (const Offset hypernym : synsets_.at(sense).hypernyms.of(hypernyms_)) {
      add_lemmas(gold.neighbors, hypernym);
      for (const Offset sibling : hyponyms(hypernym)) add_lemmas(gold.neighbors, sibling);
    }
  }
  sort_without(gold.synonyms, word);
  sort_without(gold.neighbors, word);
  return gold;
}

GoldOpposites WordNet::opposites(std::string_view lemma) const {
  const std::string word = to_lower(lemma);
  GoldOpposites found;
  std::vector<std::string> synonyms;
  for (const auto& [unused, sense] : senses_of(word)) {
    add_lemmas(synonyms, sense);
    const auto above = synsets_.at(sense).hypernyms.of(hypernyms_);
    std::vector<Offset> poles(above.begin(), above.end());
    poles.push_back(sense);
    for (const Offset pole : poles) {
      for (const Offset opposite : synsets_.at(pole).antonyms.of(antonyms_)) {
        if (pole == sense) add_lemmas(found.direct, opposite);
        add_lemmas(found.indirect, opposite);
        for (const Offset below : synsets_.at(opposite).hyponyms.of(hyponyms_))
          add_lemmas(found.indirect, below);
      }
    }
  }
  sort_without(synonyms, word);
  for (std::vector<std::string>* set : {&found.direct, &found.indirect}) {
    sort_without(*set, word);
    std::erase_if(*set, [&](const auto& one) { return std::ranges::binary_search(synonyms, one); });
  }
  return found;
}

}  // namespace pds
