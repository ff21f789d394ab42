#include "corpus/languages/tagger/morphology/corpus_lemmas.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <tuple>
#include <utility>

#include "base/memory.hpp"
#include "base/parallel.hpp"
#include "corpus/string_map.hpp"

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

struct Guess {
  /// Numbers a lemma of one word class.
  std::uint32_t lemma;
  /// Its probability from the spelling alone.
  float first;
  float belief;
  bool is_irregular;
};

/// A form under one tag.
struct Voter {
  std::string_view form;
  Pos pos;
  /// The likeliest first.
  std::span<Guess> guesses;
};

/// Lemmas are drawn as in a Chinese restaurant process: one that has other forms is likelier than a
/// new one. Each round weighs a form's guesses by what the other forms now believe.
///
/// A large corpus has millions of guesses, so their texts lie together and each is numbered.
class LemmaVote {
 public:
  /// The forms must outlive this.
  LemmaVote(const Morphology& morphology, std::vector<Voter> voters, const Runtime& runtime)
      : voters_(std::move(voters)), blocks_(voters_.size() / kVotersInBlock + 1) {
    Progress progress(runtime, "guessing lemmas", voters_.size());
    parallel_blocks(voters_.size(), kVotersInBlock, runtime.threads,
                    [&](auto begin, auto end, int) {
                      blocks_[begin / kVotersInBlock].fill(
                          morphology, std::span(voters_).subspan(begin, end - begin));
                      progress.advance(end - begin);
                    });
    number_lemmas();
    drop_lone_edits();
    favour_infinitives();
    run_rounds(morphology.dictionary());
  }

  std::string_view winner(std::size_t voter) const {
    const std::span<const Guess> guesses = voters_[voter].guesses;
    return text_of(std::ranges::max_element(guesses, {}, &Guess::belief)->lemma);
  }

 private:
  static constexpr std::size_t kVotersInBlock = 1024;

  /// The guesses of some voters. After those of each comes its form, as the last resort.
  struct Block {
    /// Each lemma after a byte for its class.
    std::string texts;
    /// Until they are numbered, `lemma` is the length of that text.
    std::vector<Guess> guesses;

    void fill(const Morphology& morphology, std::span<Voter> voters) {
      std::vector<std::size_t> counts;
      for (const Voter& voter : voters) {
        std::vector<Morphology::Guess> made = morphology.lemmas(voter.form, voter.pos);
        counts.push_back(made.size());
        made.push_back({std::string(voter.form), 1});
        for (const auto& [lemma, probability, is_irregular] : made) {
          texts.append(1, static_cast<char>(word_class(voter.pos))).append(lemma);
          guesses.push_back(
              {static_cast<std::uint32_t>(lemma.size() + 1), probability, 0, is_irregular});
        }
      }
      texts.shrink_to_fit();
      guesses.shrink_to_fit();
      for (std::size_t i = 0, at = 0; i < voters.size(); at += counts[i++] + 1)
        voters[i].guesses = std::span(guesses).subspan(at, counts[i]);
    }
  };

  std::string_view text_of(std::uint32_t lemma) const { return lemmas_[lemma].substr(1); }

  void number_lemmas() {
    std::size_t guesses = 0;
    for (const Block& block : blocks_) guesses += block.guesses.size();
    StringMap<std::string_view, std::uint32_t> numbers(guesses);
    for (Block& block : blocks_) {
      std::string_view rest = block.texts;
      for (Guess& guess : block.guesses) {
        const std::string_view text = rest.substr(0, guess.lemma);
        rest.remove_prefix(text.size());
        guess.lemma = numbers.find_or_add(text, [&] {
          lemmas_.push_back(text);
          return static_cast<std::uint32_t>(lemmas_.size() - 1);
        });
      }
    }
  }

  /// An edit that the dictionary lacks can cut a word down to any lemma that starts as it does, and
  /// a common lemma would then win the vote: "revoir" for "recommençait". A real ending recurs. So
  /// an irregular guess stays only if its edit leads several forms to lemmas that regular guesses
  /// have.
  void drop_lone_edits() {
    constexpr int kLeastForms = 3;
    std::vector<bool> is_regular(lemmas_.size());
    for (const Voter& voter : voters_) {
      if (!voter.guesses[0].is_irregular) is_regular[voter.guesses[0].lemma] = true;
    }
    const auto edit_of = [&](const Voter& voter, const Guess& guess) {
      return std::pair(word_class(voter.pos), ending_edit(voter.form, text_of(guess.lemma)));
    };
    std::map<std::pair<Pos, Edit>, int> forms;
    for (const Voter& voter : voters_) {
      for (const Guess& guess : voter.guesses) {
        if (guess.is_irregular && is_regular[guess.lemma]) ++forms[edit_of(voter, guess)];
      }
    }
    for (Voter& voter : voters_) {
      const auto is_lone = [&](const Guess& guess) {
        const auto found = guess.is_irregular ? forms.find(edit_of(voter, guess)) : forms.end();
        return guess.is_irregular && (found == forms.end() || found->second < kLeastForms);
      };
      std::span<Guess>& guesses = voter.guesses;
      const auto end = std::remove_if(guesses.begin(), guesses.end(), is_lone);
      guesses = end == guesses.begin() ? std::span(guesses.data() + guesses.size(), 1)
                                       : std::span(guesses.begin(), end);
    }
  }

  void favour_infinitives() {
    std::vector<bool> is_infinitive(lemmas_.size());
    for (const auto& [form, pos, guesses] : voters_) {
      if (pos == Pos::kVerb && text_of(guesses[0].lemma) == form)
        is_infinitive[guesses[0].lemma] = true;
    }
    for (const auto& [form, pos, guesses] : voters_) {
      if (pos != Pos::kVerb) continue;
      float sum = 0;
      for (Guess& guess : guesses)
        sum += guess.first *= is_infinitive[guess.lemma] ? kGainOfSeenInfinitive : 1;
      for (Guess& guess : guesses) guess.first /= sum;
    }
  }

  void run_rounds(const Dictionary& dictionary) {
    std::vector<bool> is_known;
    for (const std::string_view lemma : lemmas_) {
      const Dictionary::FormCounts* counts = dictionary.form_counts(lemma.substr(1));
      const auto kind = static_cast<unsigned char>(lemma[0]);
      is_known.push_back(counts != nullptr && kind < counts->size() && (*counts)[kind] > 0);
    }
    std::vector<float> support(lemmas_.size());
    for (const Voter& voter : voters_) {
      for (Guess& guess : voter.guesses) support[guess.lemma] += guess.belief = guess.first;
    }
    std::vector<float> weights;
    for (int round = 0; round < kRounds; ++round) {
      for (const auto& [form, pos, guesses] : voters_) {
        if (guesses.size() == 1) continue;
        weights.clear();
        for (const Guess& guess : guesses) {
          const float others = std::max(0.0F, support[guess.lemma] - guess.belief);
          const float gain = is_known[guess.lemma] ? kGainIfKnown : kGainOfAForm;
          weights.push_back(guess.first * (1 + gain * others));
        }
        const float sum = std::accumulate(weights.begin(), weights.end(), 0.0F);
        for (std::size_t at = 0; at < guesses.size(); ++at) {
          support[guesses[at].lemma] += weights[at] / sum - guesses[at].belief;
          guesses[at].belief = weights[at] / sum;
        }
      }
    }
  }

  std::vector<Voter> voters_;
  std::vector<Block> blocks_;
  /// By number; views of the blocks' texts.
  BigVector<std::string_view> lemmas_;
};

}  // namespace

std::vector<std::string> lemmas_in_corpus(const Morphology& morphology,
                                          std::span<const TaggedForm> forms,
                                          const Runtime& runtime) {
  std::vector<std::tuple<std::string, Pos, std::size_t>> sorted(forms.size());
  parallel_blocks(forms.size(), 1 << 12, runtime.threads, [&](auto begin, auto end, int) {
    for (std::size_t at = begin; at < end; ++at)
      sorted[at] = {morphology.dictionary().key(forms[at].form), forms[at].pos, at};
  });
  std::ranges::sort(sorted);
  std::vector<Voter> voters;
  std::vector<std::size_t> voter_of(forms.size());
  for (const auto& [form, pos, index] : sorted) {
    if (voters.empty() || form != voters.back().form || pos != voters.back().pos)
      voters.push_back({form, pos});
    voter_of[index] = voters.size() - 1;
  }
  const LemmaVote vote(morphology, std::move(voters), runtime);
  std::vector<std::string> lemmas;
  lemmas.reserve(forms.size());
  for (const std::size_t voter : voter_of) lemmas.emplace_back(vote.winner(voter));
  return lemmas;
}

}  // namespace pds
