// One word in two or more parts of the corpus.

#include <algorithm>
#include <array>
#include <numeric>
#include <optional>
#include <vector>

#include "similarity/dense/highest.hpp"
#include "similarity/dense/matrices.hpp"
#include "similarity/dense/unit_length.hpp"
#include "thesaurus/queries/uses/group_words.hpp"
#include "thesaurus/queries/uses/plain_uses.hpp"
#include "thesaurus/queries/uses/reasons.hpp"
#include "thesaurus/queries/uses/sense_labels.hpp"
#include "thesaurus/queries/uses/sides.hpp"
#include "thesaurus/queries/uses/word_study.hpp"

namespace pds {
namespace {

constexpr std::uint64_t kShufflesForOneWord = 9999;
constexpr std::size_t kPartExamples = 3;
/// A neighbour belongs to a part if it is among so many of its best, and leads by so much there.
constexpr std::size_t kBestOfPart = 40;
constexpr float kLeastLead = 0.15F;

struct UsesInDocument {
  std::size_t document;
  std::size_t part;
  std::span<const Span> uses;
};

/// The direction in which each of the `means` lies from the mean of them all.
DenseRows leanings_of(DenseRows means) {
  const DenseRows middle = means_by_label(means, std::vector<std::size_t>(means.size()), 1);
  for (std::size_t part = 0; part < means.size(); ++part) {
    std::ranges::transform(means.row(part), middle.row(0), means[part], std::minus());
    scale_to_length(means.row(part));
  }
  return means;
}

class PartsOfWord {
 public:
  PartsOfWord(std::shared_ptr<const WordStudy> study, const CorpusParts& parts,
              const std::string& divide = "")
      : thesaurus_(study->subject().thesaurus()),
        word_(study->subject().id()),
        parts_(parts),
        study_(std::move(study)),
        units_(thesaurus_, parts, divide),
        plain_(thesaurus_.corpus()),
        frequencies_(parts.names.size()) {
    DocumentCursor cursor(thesaurus_.corpus());
    for (std::span<const Span> rest = study_->occurrences(); !rest.empty();) {
      const std::size_t document = cursor.document_of(rest.front().start);
      const auto end = std::ranges::lower_bound(rest, cursor.end(), {}, &Span::start);
      const std::span own(rest.begin(), std::max(end, rest.begin() + 1));
      rest = rest.subspan(own.size());
      const std::size_t part = parts.part_of[document];
      if (part == CorpusParts::kInNone) continue;
      documents_.push_back({document, part, own});
      frequencies_[part] += own.size();
    }
  }

  WordComparison compare(std::size_t top) const {
    WordComparison found{study_->describe(top)};
    for (std::size_t part = 0; part < frequencies_.size(); ++part) {
      const auto& [where, from, to] = parts_.bounds[part];
      found.parts.push_back({.name = parts_.names[part],
                             .tokens = parts_.tokens[part],
                             .frequency = frequencies_[part],
                             .shares = std::vector<double>(study_->sense_count()),
                             .where = where,
                             .from = from,
                             .to = to});
    }
    found.step = parts_.step;
    add_changes(found.parts);
    add_uses(found, top);
    return found;
  }

 private:
  /// Side b is the part, and side a all the others. Empty if either has too few.
  std::vector<PlacedUse> sample_for(std::size_t part, bool plain_only) const {
    SampleOfSides drawn(kUnitsToCompare);
    std::array<std::uint64_t, 2> offered{};
    for (const auto& [document, own_part, uses] : documents_) {
      for (const Span span : uses) {
        const PlacedUse use{span, units_.origin_of(span, document, own_part == part)};
        std::uint64_t& count = offered[use.origin.is_b ? 1 : 0];
        if (count >= kFewestToCompare && !drawn.may_draw(use)) continue;
        if (plain_only && !plain_.has(span)) continue;
        drawn.offer(use);
        ++count;
      }
    }
    std::vector<PlacedUse> sample = drawn.take();
    if (std::ranges::min(offered) < kFewestToCompare || fewest_units(sample) < 2) sample.clear();
    return sample;
  }

  std::optional<Change> change_in(std::size_t part) const {
    std::vector<PlacedUse> sample = sample_for(part, /*plain_only=*/true);
    // A name or an abbreviation has been asked for.
    if (sample.empty()) sample = sample_for(part, /*plain_only=*/false);
    if (sample.empty()) return std::nullopt;
    const std::vector<Slot> slots = slots_of(thesaurus_, {word_, spans_of(sample)});
    const std::vector<UseOrigin> origins = origins_of(sample);
    const UseSpace& space = study_->space();
    const TwoSides sides(space.vectors(slots, thesaurus_.runtime()), origins, space.widths);
    Change change{study_->word(),
                  sides.change(),
                  sides.test(kShufflesForOneWord).p,
                  std::reduce(frequencies_.begin(), frequencies_.end()) - frequencies_[part],
                  frequencies_[part],
                  measure_name(space.tells_meaning)};
    if (change.is_sure())
      add_reasons(change, company_of_sides(study_->models(), slots, origins), thesaurus_.index());
    return change;
  }

  void add_changes(std::span<PartOfUse> parts) const {
    if (parts.size() == 2) {
      parts[0].change = parts[1].change = change_in(1);
      return;
    }
    std::vector<double> p_values;
    for (std::size_t part = 0; part < parts.size(); ++part) {
      if ((parts[part].change = change_in(part))) p_values.push_back(parts[part].change->q);
    }
    const std::vector<double> rates = false_discovery_rates(p_values);
    for (auto rate = rates.begin(); PartOfUse & part : parts) {
      if (!part.change) continue;
      part.change->q = *rate++;
      if (!part.change->is_sure()) part.change->lost = part.change->gained = {};
    }
  }

  void add_uses(WordComparison& found, std::size_t top) const {
    std::vector<PartOfUse>& parts = found.parts;
    const std::size_t most = study_->models().slots.defaults().uses_for_parts / parts.size();
    std::vector<std::vector<Span>> of_part(parts.size());
    for (const auto& [document, part, uses] : documents_)
      of_part[part].insert(of_part[part].end(), uses.begin(), uses.end());
    std::vector<Span> spans;
    std::vector<std::size_t> part_of;
    for (std::size_t part = 0; part < parts.size(); ++part) {
      std::ranges::copy(sample_of(of_part[part], most), std::back_inserter(spans));
      part_of.resize(spans.size(), part);
    }
    const std::vector<Slot> slots = slots_of(thesaurus_, {word_, spans});
    const DenseRows vectors = study_->space().vectors(slots, thesaurus_.runtime());
    const std::vector<std::size_t> senses = study_->senses_of(spans, vectors);
    const DenseRows leanings = leanings_of(means_by_label(vectors, part_of, parts.size()));
    UseGroups groups(parts.size());
    std::vector<UseGroups> by_sense(parts.size(), UseGroups(study_->sense_count()));
    std::vector<std::vector<std::pair<float, Span>>> typical(parts.size());
    for (std::size_t use = 0; use < spans.size(); ++use) {
      const std::size_t part = part_of[use];
      groups[part].push_back(slots[use]);
      by_sense[part][senses[use]].push_back(slots[use]);
      typical[part].emplace_back(dot(vectors.row(use), leanings.row(part)), spans[use]);
      ++parts[part].shares[senses[use]];
    }
    label_senses(*study_, by_sense, found);
    const GroupScores scores = score_for_groups(*study_, groups);
    for (std::size_t part = 0; part < parts.size(); ++part) {
      if (groups[part].empty()) continue;
      for (double& share : parts[part].shares) share /= static_cast<double>(groups[part].size());
      parts[part].examples = best_lines(thesaurus_, std::move(typical[part]), kPartExamples);
      if (parts[part].change && parts[part].change->is_sure())
        parts[part].neighbors = own_neighbors(scores, part, top);
    }
  }

  std::vector<Word> own_neighbors(const GroupScores& found, std::size_t part,
                                  std::size_t top) const {
    const auto lead_of = [&](std::size_t place) {
      float lead = 0;
      float others = 0;
      for (std::size_t other = 0; other < frequencies_.size(); ++other) {
        if (other == part || frequencies_[other] == 0) continue;
        lead += found.scores[part][place] - found.scores[other][place];
        ++others;
      }
      return lead / others;
    };
    const auto lemma = [&](std::size_t place) {
      return thesaurus_.index().vocabulary().lemma(found.candidates[place]);
    };
    std::vector<std::pair<float, WordId>> leads;
    for (const std::size_t place :
         places_of_highest(found.scores[part], std::max(kBestOfPart, top))) {
      // It must lead in all its spellings, or one of them has only replaced another.
      float lead = lead_of(place);
      for (std::size_t twin = 0; twin < found.candidates.size(); ++twin) {
        if (are_spelt_alike(lemma(place), lemma(twin))) lead = std::min(lead, lead_of(twin));
      }
      if (lead >= kLeastLead && !are_spelt_alike(lemma(place), study_->word().lemma))
        leads.emplace_back(lead + found.scores[part][place] / 2, found.candidates[place]);
    }
    std::ranges::sort(leads, std::greater());
    std::vector<Word> words;
    for (const auto& [lead, word] : std::span(leads).first(std::min(top, leads.size())))
      words.push_back(thesaurus_.index().word(word));
    return words;
  }

  const StoredThesaurus& thesaurus_;
  WordId word_;
  const CorpusParts& parts_;
  std::shared_ptr<const WordStudy> study_;
  Units units_;
  PlainUses plain_;
  /// By part.
  std::vector<std::uint64_t> frequencies_;
  std::vector<UsesInDocument> documents_;
};

}  // namespace

WordComparison Thesaurus::compare_word(std::string_view word, const CompareOptions& options) const {
  if (options.pretrained) require_outside_model(*stored_);
  const auto study = WordStudy::of(*stored_, word, options.pos);
  const CorpusParts parts = two_parts(*stored_, options);
  WordComparison found = PartsOfWord(study, parts, options.divide).compare(options.top);
  if (found.parts[0].change) return found;
  const bool b_has_fewer = found.parts[1].frequency < found.parts[0].frequency;
  throw Error(
      "there is too little to compare: {} occurs {} times in {} and {} times in {}, and each part "
      "needs {}, from more than one place{}",
      found.senses.word.token(), found.parts[0].frequency, parts.names[0], found.parts[1].frequency,
      parts.names[1], kFewestToCompare,
      values_tested(stored_->corpus().documents(), b_has_fewer ? options.b : options.a));
}

WordComparison Thesaurus::follow(const FollowOptions& options) const {
  const auto study = WordStudy::of(*stored_, options.word, options.pos);
  return PartsOfWord(study, parts_by_field(*stored_, options, study->occurrences()))
      .compare(options.top);
}

}  // namespace pds
