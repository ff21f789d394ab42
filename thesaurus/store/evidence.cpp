#include "thesaurus/store/evidence.hpp"

#include <algorithm>
#include <numeric>

#include "base/error.hpp"

namespace pds {
namespace {

std::string section_name(Pos pos, std::string_view what) {
  return fmt::format("contexts.{}.{}", pos_name(pos), what);
}

}  // namespace

void save_evidence(const std::filesystem::path& path, const Provenance& provenance,
                   const PdsEvidence& evidence, std::span<const TargetSet> targets, int window) {
  ContainerWriter writer(path, kEvidenceFile, provenance);
  writer.add_value("window", std::int32_t{window});
  evidence.model->write(writer);
  for (std::size_t set = 0; set < targets.size(); ++set) {
    const Pos pos = targets[set].pos;
    const auto& [sample, log10_observed] = evidence.contexts[set];
    writer.add(section_name(pos, "words"), targets[set].words);
    writer.add(section_name(pos, "starts"), sample.starts);
    writer.add(section_name(pos, "positions"), sample.positions);
    writer.add(section_name(pos, "observed"), log10_observed);
  }
  writer.commit();
}

double ContextTerms::mean() const {
  return std::reduce(probabilities.begin(), probabilities.end()) /
         static_cast<double>(probabilities.size());
}

StoredEvidence::StoredEvidence(Container file, int threads)
    : file_(std::move(file)),
      model_(LanguageModel::read(file_, threads)),
      window_(file_.read_value<std::int32_t>("window")) {
  file_.require(window_ >= 1 && window_ < kMaxOrder, "the window is out of range");
}

ContextTerms StoredEvidence::terms(const Corpus& corpus, WordId a, WordId b) const {
  constexpr std::string_view kMismatch = "the contexts do not fit the corpus";
  const Pos pos = corpus.vocabulary().pos(a);
  const auto words = file_.read<WordId>(section_name(pos, "words"));
  const auto starts = file_.read<std::uint64_t>(section_name(pos, "starts"));
  const auto positions = file_.read<Position>(section_name(pos, "positions"));
  const auto observed = file_.read<float>(section_name(pos, "observed"));
  const std::size_t target = std::ranges::find(words, a) - words.begin();
  file_.require(model_.vocabulary().size() == corpus.vocabulary().size() && target < words.size() &&
                    target + 1 < starts.size() && starts[target] < starts[target + 1] &&
                    starts[target + 1] <= positions.size() && positions.size() == observed.size(),
                kMismatch);

  const std::size_t count = starts[target + 1] - starts[target];
  ContextTerms terms{.positions = positions.subspan(starts[target], count),
                     .log10_observed = observed.subspan(starts[target], count)};
  const auto tokens = corpus.tokens();
  const auto holds_a = [&](Position at) { return at < tokens.size() && tokens[at] == a; };
  file_.require(std::ranges::all_of(terms.positions, holds_a), kMismatch);
  terms.probabilities =
      filler_probabilities(model_, tokens, window_, terms.positions, terms.log10_observed, b);
  return terms;
}

}  // namespace pds
