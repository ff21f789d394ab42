// Telling antonyms from synonyms, on labelled pairs such as those of Nguyen et al. (2017), or on
// those of a wordnet.

#include <algorithm>
#include <array>

#include "base/fingerprint.hpp"
#include "base/io/line_reader.hpp"
#include "base/text.hpp"
#include "corpus/spelling.hpp"
#include "eval/evaluation.hpp"
#include "eval/relations/judged_lists.hpp"

namespace pds {
namespace {

class OppositesTask final : public Task {
 public:
  OppositesTask(const std::string& name, SettingsReader& settings)
      : Task(name), features_(read_features_path(settings)) {
    const bool optional = settings.flag("optional", false);
    for (const auto& [key, pos] :
         {std::pair("adjectives", Pos::kAdj), std::pair("verbs", Pos::kVerb),
          std::pair("nouns", Pos::kNoun)}) {
      if (settings.allow(key)) sets_.push_back({pos, settings.file(key, optional)});
    }
    if (!sets_.empty()) return;
    for (const Pos pos : read_wordnet_tags(settings, {"ADJ", "VERB", "NOUN"}))
      sets_.push_back({pos});
  }

  SourcePaths sources() const override { return {"eval/relations/opposites_task.cpp"}; }

  void load(Evaluation& evaluation, Observer& /*observer*/) override {
    for (PairSet& set : sets_) {
      evaluation.add_targets(set.pos);
      if (set.file.empty()) {
        set.wordnet = &evaluation.wordnet(set.pos);
        evaluation.add_to_fingerprint(pos_name(set.pos));
        continue;
      }
      LineReader lines(set.file);
      for (std::string_view line; lines.next(line);) {
        const auto words = split_words(line);
        if (words.empty()) continue;
        if (words.size() != 3 || (words[2] != "0" && words[2] != "1"))
          throw lines.error("expected two words, and then 1 for antonyms or 0 for synonyms");
        set.pairs.push_back(
            {make_token(words[0], set.pos), make_token(words[1], set.pos), words[2] == "1"});
        evaluation.add_to_fingerprint(
            fmt::format("{} {} {}", set.pairs.back().a, set.pairs.back().b, words[2]));
      }
    }
  }

  void prepare(const Evaluation& evaluation, const Vocabulary& vocabulary,
               Observer& /*observer*/) override {
    for (PairSet& set : sets_) {
      if (set.wordnet == nullptr) continue;
      const auto targets = std::ranges::find(evaluation.targets(), set.pos, &TargetSet::pos);
      set.pairs = pairs_of_wordnet(*set.wordnet, vocabulary, *targets, evaluation.seed());
    }
  }

  void evaluate(const TaskInput& input, Scores& scores) const override {
    std::string lines;
    for (const PairSet& set : sets_) evaluate_set(set, input, scores, lines);
    if (!features_.empty()) write_file(features_, lines);
  }

 private:
  struct LabelledPair {
    std::string a;
    std::string b;
    bool are_antonyms;
  };
  struct PairSet {
    Pos pos;
    std::filesystem::path file;
    std::vector<LabelledPair> pairs;
    /// Where the pairs come from if there is no file.
    const WordNet* wordnet = nullptr;
  };

  /// Equally many antonyms and synonyms among the targets. The commoner kind is sampled.
  static std::vector<LabelledPair> pairs_of_wordnet(const WordNet& wordnet,
                                                    const Vocabulary& vocabulary,
                                                    const TargetSet& targets, std::uint64_t seed) {
    std::array<std::vector<LabelledPair>, 2> kinds;
    for (const WordId word : targets.words) {
      const std::string_view lemma = vocabulary.lemma(word);
      for (const bool are_antonyms : {false, true}) {
        for (const std::string& other :
             are_antonyms ? wordnet.opposites(lemma).direct : wordnet.gold(lemma).synonyms) {
          const std::string token = make_token(other, targets.pos);
          if (lemma < other && targets.index_of(vocabulary.find(token).value_or(kUnknownWord)))
            kinds[are_antonyms ? 1 : 0].push_back(
                {std::string(vocabulary.token(word)), token, are_antonyms});
        }
      }
    }
    const auto each = std::min(std::ssize(kinds[0]), std::ssize(kinds[1]));
    std::vector<LabelledPair> pairs;
    for (std::vector<LabelledPair>& kind : kinds) {
      std::ranges::sort(kind, {}, [&](const LabelledPair& pair) {
        return fingerprint(pair.a, fingerprint(pair.b, seed));
      });
      pairs.insert(pairs.end(), kind.begin(), kind.begin() + each);
    }
    return pairs;
  }

  void evaluate_set(const PairSet& set, const TaskInput& input, Scores& scores,
                    std::string& lines) const {
    const TargetSet& targets = input.targets(set.pos);
    const auto target_of = [&](const std::string& token) {
      return targets.index_of(input.vocabulary().find(token).value_or(kUnknownWord));
    };
    std::vector<ScoredPair> covered;
    std::vector<bool> gold;
    for (const auto& [a, b, are_antonyms] : set.pairs) {
      if (!target_of(a) || !target_of(b) || a == b) continue;
      covered.push_back({*target_of(a), *target_of(b), 0});
      gold.push_back(are_antonyms);
    }
    if (covered.empty()) {
      input.context.runtime.observer->warning(
          fmt::format("{}: the corpus covers no {} pair", name(), pos_name(set.pos)));
      return;
    }
    const JudgedLists judged(input, set.pos, covered);
    std::size_t right = 0;
    std::size_t given = 0;
    for (std::size_t i = 0; i < covered.size(); ++i) {
      const auto [a, b, unused] = covered[i];
      given += judged.of(a, b).rather_antonyms ? 1 : 0;
      right += judged.of(a, b).rather_antonyms && gold[i] ? 1 : 0;
      if (!features_.empty()) judged.add_feature_line(gold[i] ? "1 - -" : "0 - -", a, b, lines);
    }
    add_f1(scores, {std::string(pos_name(set.pos)), name()},
           {right, given, static_cast<std::size_t>(std::ranges::count(gold, true))},
           covered.size());
  }

  std::filesystem::path features_;
  std::vector<PairSet> sets_;
};

}  // namespace

std::unique_ptr<Task> make_opposites_task(const std::string& name, SettingsReader& settings) {
  return std::make_unique<OppositesTask>(name, settings);
}

}  // namespace pds
