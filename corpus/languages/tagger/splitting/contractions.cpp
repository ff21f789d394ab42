#include "corpus/languages/tagger/splitting/contractions.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <optional>
#include <tuple>
#include <utility>

#include "base/fingerprint.hpp"
#include "base/text.hpp"
#include "corpus/languages/tagger/letters.hpp"

namespace pds {
namespace {

std::uint64_t with_byte_before(std::uint64_t hash, char byte) {
  return (hash ^ static_cast<unsigned char>(byte)) * 0x100000001b3 + 1;
}

bool is_open_class(Pos pos) {
  return pos == Pos::kNone || std::ranges::count(kInflectedClasses, word_class(pos)) > 0;
}

std::vector<TextPiece> tokens_of(const TreebankSentence& sentence) {
  std::vector<TextPiece> tokens;
  for (const TreebankToken& token : sentence.tokens) tokens.push_back({sentence.text_of(token)});
  return tokens;
}

}  // namespace

void Contractions::add(Rule rule) {
  std::uint64_t hash = 0;
  for (std::size_t at = rule.ending.size(); at-- > 0;)
    nodes_.try_emplace(hash = with_byte_before(hash, rule.ending[at]));
  nodes_[hash].rules.push_back(rules_.size());
  rules_.push_back(std::move(rule));
}

std::vector<const Contractions::Rule*> Contractions::rules_for(std::string_view lower,
                                                               bool with_whole) const {
  std::vector<const Rule*> found;
  std::uint64_t hash = 0;
  for (std::size_t at = lower.size(); at-- > 0;) {
    const auto node = nodes_.find(hash = with_byte_before(hash, lower[at]));
    if (node == nodes_.end()) break;
    for (const std::size_t index : node->second.rules) {
      const Rule& rule = rules_[index];
      if (rule.is_whole ? at > 0 || !with_whole : at == 0) continue;
      std::erase_if(found, [&](const Rule* shorter) {
        return shorter->is_whole != rule.is_whole || shorter->parts.size() == rule.parts.size();
      });
      found.push_back(&rule);
    }
  }
  return found;
}

std::vector<Feature> Contractions::ending_features(std::string_view token, const Rule& rule,
                                                   const Morphology& morphology,
                                                   std::uint32_t own_uses) {
  const Dictionary& dictionary = morphology.dictionary();
  const std::string lower = simple_lower(token);
  const std::string host = lower.substr(0, lower.size() - rule.ending.size()) + rule.parts[0];
  const Pos host_tag = dictionary.count(host) > own_uses ? dictionary.usual_tag(host) : Pos::kNone;
  const auto summary = [](const Morphology::Fits& fits) {
    return make_feature(70, fits[0] > 1 || fits[2] > 1, fits[1]);
  };
  const Feature host_fits = summary(morphology.fits(host));
  const Feature whole_fits = summary(morphology.fits(lower));
  const std::uint64_t ending = fingerprint(rule.ending);
  const std::uint64_t clitic = fingerprint(rule.parts.back());
  std::vector features = {make_feature(71, ending),
                          make_feature(72, clitic, rule.parts.size()),
                          make_feature(73, word_class(host_tag)),
                          make_feature(74, host_fits),
                          make_feature(75, whole_fits),
                          make_feature(76, host_fits, whole_fits, host_tag == Pos::kNone),
                          make_feature(77, std::min<std::size_t>(letter_count(host), 6)),
                          make_feature(78, starts_with_capital(token), host_tag == Pos::kNone),
                          make_feature(79, rule.ending.find('-') != std::string::npos)};
  for (std::size_t letters = 1; letters <= 4; ++letters) {
    const std::uint64_t end = fingerprint(last_letters(host, letters));
    features.push_back(make_feature(80, end));
    features.push_back(make_feature(81, end, clitic));
  }
  return features;
}

std::vector<Feature> Contractions::context_features(std::span<const TextPiece> tokens,
                                                    std::size_t index, const Rule& rule,
                                                    const Dictionary& dictionary) {
  const Feature self = make_feature(82, fingerprint(rule.ending), rule.parts.size());
  std::vector features = {self, make_feature(83, self, starts_with_capital(tokens[index].text))};
  Pos nearer = Pos::kNone;
  for (const int distance : {-1, -2, 1}) {
    const std::size_t at = index + distance;
    const std::string word = at < tokens.size() ? simple_lower(tokens[at].text) : "";
    // A word seen once counts as unknown, so that training meets unknown words too.
    const Pos tag = dictionary.count(word) > 1 ? dictionary.usual_tag(word) : Pos::kNone;
    features.push_back(make_feature(84, self, distance, fingerprint(word)));
    features.push_back(make_feature(85, self, distance, tag));
    features.push_back(make_feature(86, self, distance, tag, std::exchange(nearer, tag)));
    if (distance != -1) continue;
    for (std::size_t letters = 1; letters <= 3; ++letters)
      features.push_back(make_feature(87, self, fingerprint(last_letters(word, letters))));
  }
  return features;
}

void Contractions::add_rules(std::span<const TreebankSentence> sentences, const ListedWords& listed,
                             const Dictionary& dictionary) {
  // By ending, wholeness and number of words: how often it had each list of parts.
  std::map<std::tuple<std::string, bool, std::size_t>, std::map<std::vector<std::string>, int>>
      seen;
  const auto count = [&](std::string_view written, std::vector<std::string> parts, Pos host) {
    const std::string lower = simple_lower(written);
    for (std::string& part : parts) part = simple_lower(part);
    ++seen[{lower, true, parts.size()}][parts];
    const std::size_t stem = shared_start(lower, parts[0]);
    if (!is_open_class(host) || stem == 0 || stem == lower.size()) return;
    parts[0].erase(0, stem);
    ++seen[{lower.substr(stem), false, parts.size()}][parts];
  };
  for (const auto& [written, parts] : listed.contractions)
    count(written, parts, dictionary.usual_tag(simple_lower(parts[0])));
  for (const TreebankSentence& sentence : sentences) {
    for (const TreebankToken& token : sentence.tokens) {
      if (token.word_count == 1) continue;
      std::vector<std::string> parts;
      for (std::size_t at = 0; at < token.word_count; ++at)
        parts.push_back(sentence.words[token.first_word + at].form);
      count(sentence.text_of(token), std::move(parts), sentence.words[token.first_word].pos);
    }
  }
  for (const auto& [key, counts] : seen) {
    const auto usual = std::ranges::max_element(counts, {}, [](auto& one) { return one.second; });
    add({std::get<0>(key), usual->first, std::get<1>(key)});
  }
}

void Contractions::add_unknown_example(std::string_view token, std::size_t count, bool is_listed,
                                       const Morphology& morphology,
                                       ChoiceExamples& examples) const {
  const std::vector<const Rule*> rules = rules_for(simple_lower(token), false);
  const auto right = std::ranges::find(rules, count, [](auto* rule) { return rule->parts.size(); });
  if (rules.empty() || (count > 1 && right == rules.end())) return;
  examples.add_alternative({});
  for (const Rule* rule : rules) {
    const bool is_own = rule->parts.size() == count && !is_listed;
    examples.add_alternative(ending_features(token, *rule, morphology, is_own ? 1 : 0));
  }
  examples.end_choice(count == 1 ? 0 : 1 + (right - rules.begin()));
}

Contractions::Contractions(std::span<const TreebankSentence> sentences, const ListedWords& listed,
                           const Morphology& morphology, std::uint64_t seed) {
  constexpr int kMostUsesOfRare = 2;
  const Dictionary& dictionary = morphology.dictionary();
  add_rules(sentences, listed, dictionary);
  std::unordered_map<std::string, int> uses;
  for (const TreebankSentence& sentence : sentences) {
    for (const TreebankToken& token : sentence.tokens)
      ++uses[simple_lower(sentence.text_of(token))];
  }
  ChoiceExamples examples;
  for (const auto& [written, parts] : listed.contractions)
    add_unknown_example(written, parts.size(), true, morphology, examples);
  for (const TreebankSentence& sentence : sentences) {
    const std::vector<TextPiece> tokens = tokens_of(sentence);
    for (std::size_t index = 0; index < tokens.size(); ++index) {
      const std::size_t count = sentence.tokens[index].word_count;
      const std::string lower = simple_lower(tokens[index].text);
      if (uses[lower] <= kMostUsesOfRare)
        add_unknown_example(tokens[index].text, count, false, morphology, examples);
      const std::vector<const Rule*> rules = rules_for(lower, true);
      if (rules.empty() || !rules[0]->is_whole || dictionary.find(lower).empty()) continue;
      examples.add_alternative({});
      std::size_t right = 0;
      for (std::size_t at = 0; at < rules.size(); ++at) {
        examples.add_alternative(context_features(tokens, index, *rules[at], dictionary));
        if (rules[at]->parts.size() == count) right = at + 1;
      }
      examples.end_choice(right);
    }
  }
  weights_ = examples.fit(seed);
}

std::size_t Contractions::word_count(std::span<const TextPiece> tokens, std::size_t index,
                                     const Morphology& morphology) const {
  if (rules_.empty()) return 1;
  const std::string lower = simple_lower(tokens[index].text);
  const std::vector<const Rule*> rules = rules_for(lower, true);
  if (rules.empty()) return 1;
  const bool is_word = !morphology.dictionary().find(lower).empty();
  if (is_word != rules[0]->is_whole) return is_word ? 1 : rules[0]->parts.size();
  std::pair<float, std::size_t> best = {0, 1};
  for (const Rule* rule : rules) {
    const float score =
        weights_.score(is_word ? context_features(tokens, index, *rule, morphology.dictionary())
                               : ending_features(tokens[index].text, *rule, morphology, 0));
    if (score > best.first) best = {score, rule->parts.size()};
  }
  return best.second;
}

std::vector<std::string> Contractions::parts_of(std::string_view token, std::size_t count) const {
  const std::string lower = simple_lower(token);
  for (const Rule* rule : rules_for(lower, true)) {
    if (rule->parts.size() != count) continue;
    std::vector<std::string> parts = rule->parts;
    parts[0].insert(0, lower, 0, lower.size() - rule->ending.size());
    // The first part keeps the capitals that it has in the token.
    const std::size_t kept = shared_start(lower, parts[0]);
    parts[0].replace(0, kept, first_letters(token, letter_count(lower.substr(0, kept))));
    return parts;
  }
  return {count, std::string(token)};
}

void Contractions::write(ContainerWriter& writer) const {
  std::string text;
  for (const auto& [ending, parts, is_whole] : rules_)
    text += fmt::format("{}\t{}\t{}\n", is_whole ? "word" : "end", ending, fmt::join(parts, "\t"));
  writer.add_compressed("tagger.contractions", text);
  weights_.write(writer, "tagger.contraction_weights");
}

Contractions::Contractions(const Container& container)
    : weights_(ChoiceWeights::read(container, "tagger.contraction_weights")) {
  const auto text = container.read_compressed<char>("tagger.contractions");
  for (const std::string_view line : split({text.data(), text.size()}, '\n')) {
    if (line.empty()) continue;
    const std::vector<std::string_view> fields = split(line, '\t');
    container.require(fields.size() >= 4, "the tagger's contractions are malformed");
    add({std::string(fields[1]), {fields.begin() + 2, fields.end()}, fields[0] == "word"});
  }
}

}  // namespace pds
