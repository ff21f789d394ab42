#include "corpus/languages/tagger/morphology/corpus_lemmas.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>
#include <tuple>
#include <unordered_set>

#include "base/memory.hpp"
#include "corpus/vocabulary.hpp"

namespace pds {
namespace {

/// Each other form that surely has a lemma adds this many times its first probability.
constexpr float kGainOfAForm = 20;
/// The first probability of a lemma of the dictionary has had most of that gain already.
constexpr float kGainIfKnown = 2;
/// A verb of several forms has its infinitive in the corpus too. Without this, "mordait" and
/// "mordant" would bear each other out as forms of "morder", beside "mordre".
constexpr float kGainOfSeenInfinitive = 100;
constexpr int kRounds = 4;

/// Lemmas are drawn as in a Chinese restaurant process: one that has other forms is likelier than a
/// new one. Each round weighs a form's guesses by what the other forms now believe.
class LemmaVote {
 public:
  /// Starts the next form.
  void add_form(std::span<const Morphology::Guess> guesses, Pos kind, const Dictionary& known) {
    for (const auto& [lemma, probability, unused] : guesses) {
      const WordId id = lemmas_.add(static_cast<char>('A' + static_cast<int>(kind)) + lemma);
      support_.resize(lemmas_.size());
      support_[id] += probability;
      const Dictionary::FormCounts* counts = known.form_counts(lemma);
      const bool is_known = counts != nullptr && (*counts)[static_cast<std::size_t>(kind)] > 0;
      guesses_.push_back({id, probability, probability, is_known});
    }
    starts_.push_back(guesses_.size());
  }

  void run_round() {
    std::vector<float> weights;
    for (std::size_t form = 0; form + 1 < starts_.size(); ++form) {
      const std::span<Guess> guesses = guesses_of(form);
      if (guesses.size() == 1) continue;
      weights.clear();
      for (const Guess& guess : guesses) {
        const float others = std::max(0.0F, support_[guess.lemma] - guess.belief);
        const float gain = guess.is_known ? kGainIfKnown : kGainOfAForm;
        weights.push_back(guess.first * (1 + gain * others));
      }
      const float sum = std::accumulate(weights.begin(), weights.end(), 0.0F);
      for (std::size_t at = 0; at < guesses.size(); ++at) {
        support_[guesses[at].lemma] += weights[at] / sum - guesses[at].belief;
        guesses[at].belief = weights[at] / sum;
      }
    }
  }

  std::string winner(std::size_t form) {
    const std::span<Guess> guesses = guesses_of(form);
    return lemmas_.token(std::ranges::max_element(guesses, {}, &Guess::belief)->lemma).substr(1);
  }

 private:
  struct Guess {
    WordId lemma;
    float first;  ///< Its probability from the spelling alone.
    float belief;
    bool is_known;
  };
  std::span<Guess> guesses_of(std::size_t form) {
    return std::span(guesses_).subspan(starts_[form], starts_[form + 1] - starts_[form]);
  }

  Vocabulary lemmas_;  ///< Each after a letter for its class.
  std::vector<float> support_;
  BigVector<Guess> guesses_;
  std::vector<std::size_t> starts_ = {0};
};

/// A form under one tag.
struct Voter {
  std::string form;
  Pos pos;
  std::vector<Morphology::Guess> guesses;
};

/// An edit that the dictionary lacks can cut a word down to any lemma that starts as it does, and a
/// common lemma would then win the vote: "revoir" for "recommençait". A real ending recurs. So an
/// irregular guess stays only if its edit leads several forms to lemmas that regular guesses have.
void drop_lone_edits(std::span<Voter> voters) {
  constexpr int kLeastForms = 3;
  std::set<std::pair<Pos, std::string_view>> regular;
  for (const auto& [form, pos, guesses] : voters) {
    if (!guesses[0].is_irregular) regular.emplace(word_class(pos), guesses[0].lemma);
  }
  std::map<std::pair<Pos, Edit>, int> forms;
  const auto forms_with = [&](const Voter& voter, const Morphology::Guess& guess) -> int& {
    return forms[{word_class(voter.pos), ending_edit(voter.form, guess.lemma)}];
  };
  for (const Voter& voter : voters) {
    for (const Morphology::Guess& guess : voter.guesses) {
      if (guess.is_irregular && regular.contains({word_class(voter.pos), guess.lemma}))
        ++forms_with(voter, guess);
    }
  }
  for (Voter& voter : voters) {
    const auto is_lone = [&](const Morphology::Guess& guess) {
      return guess.is_irregular && forms_with(voter, guess) < kLeastForms;
    };
    if (std::ranges::all_of(voter.guesses, is_lone)) voter.guesses = {{voter.form, 1}};
    std::erase_if(voter.guesses, is_lone);
  }
}

void favour_infinitives(std::span<Voter> voters) {
  std::unordered_set<std::string_view> infinitives;
  for (const auto& [form, pos, guesses] : voters) {
    if (pos == Pos::kVerb && guesses[0].lemma == form) infinitives.insert(form);
  }
  for (auto& [form, pos, guesses] : voters) {
    if (pos != Pos::kVerb) continue;
    float sum = 0;
    for (Morphology::Guess& guess : guesses)
      sum += guess.probability *= infinitives.contains(guess.lemma) ? kGainOfSeenInfinitive : 1;
    for (Morphology::Guess& guess : guesses) guess.probability /= sum;
  }
}

}  // namespace

std::vector<std::string> lemmas_in_corpus(const Morphology& morphology,
                                          std::span<const TaggedForm> forms) {
  std::vector<std::tuple<std::string, Pos, std::size_t>> sorted;
  sorted.reserve(forms.size());
  for (const TaggedForm& word : forms)
    sorted.emplace_back(morphology.dictionary().key(word.form), word.pos, sorted.size());
  std::ranges::sort(sorted);
  std::vector<Voter> voters;
  std::vector<std::size_t> voter_of(forms.size());
  for (const auto& [form, pos, index] : sorted) {
    if (voters.empty() || form != voters.back().form || pos != voters.back().pos)
      voters.push_back({form, pos, morphology.lemmas(form, pos)});
    voter_of[index] = voters.size() - 1;
  }
  drop_lone_edits(voters);
  favour_infinitives(voters);

  LemmaVote vote;
  for (const Voter& voter : voters)
    vote.add_form(voter.guesses, word_class(voter.pos), morphology.dictionary());
  for (int round = 0; round < kRounds; ++round) vote.run_round();
  std::vector<std::string> lemmas;
  lemmas.reserve(forms.size());
  for (const std::size_t voter : voter_of) lemmas.push_back(vote.winner(voter));
  return lemmas;
}

}  // namespace pds
