// The method `pds`: its keys, and the scores of pairs in a stored thesaurus.

#include "similarity/pds/pds.hpp"
#include "base/fingerprint.hpp"
#include "lm/estimation/kneser_ney_settings.hpp"
#include "methods/pds_stages.hpp"
#include "similarity/pds/evidence.hpp"

namespace pds {
namespace {

Method make_pds(SettingsReader& reader) {
  const SlotModelType& type = read_slot_model_type(reader);
  for (const auto& [key, value] : type.defaults) {
    if (!reader.has(key)) reader.offer(key, value);
  }
  PdsSettings settings{&type};
  settings.window = read_window(reader, 4, kMaxOrder - 1);
  settings.seed = read_seed(reader);
  settings.contexts = reader.number("contexts", 10'000U, 1U, UINT32_MAX);
  settings.normalization = {reader.flag("exclude_observed", false), read_temperature(reader)};
  // Read again, the type comes after the keys above and before its own.
  const auto sampling_keys = std::ssize(reader.used()) - 1;
  settings.recipe = read_slot_model_type(reader).read(reader, settings.window);
  std::string files;
  for (const auto& [key, file] : reader.files()) {
    if (!file.empty()) files += fmt::format(" {}.hash={:x}", key, fingerprint_file(file));
  }
  settings.description = describe(reader.used()) + files;
  settings.model_description =
      fmt::format("window={} {}{}", settings.window,
                  describe({reader.used().begin() + sampling_keys, reader.used().end()}), files);
  settings.sources = {"methods/pds.cpp", type.source};
  return {.sources = settings.sources,
          .stages = std::bind_front(pds_stages, settings),
          .gives_probabilities = true,
          .needs_sources = type.reads_sample,
          .repeats = type.rounds_alike ? Repeats::kAlways : Repeats::kOnOneMachine,
          .check = settings.recipe.check,
          .saw_other_text = type.saw_other_text};
}

/// The same equations over a pretrained model, under a name of its own in a blend.
Method make_pretrained(SettingsReader& reader) {
  reader.offer("model", "pretrained");
  return make_pds(reader);
}

class PdsScorer final : public PairScorer {
 public:
  explicit PdsScorer(const StoredPart& part)
      : evidence_(part.file, part.corpus, part.vocabulary, part.runtime), runtime_(part.runtime) {}

  float score(WordId a, WordId b) const override {
    return pds_similarity(evidence_.terms(a, b).mean(), evidence_.terms(b, a).mean());
  }
  float estimate(WordId a, WordId b) const override {
    return pds_similarity(evidence_.estimate(a, b), evidence_.estimate(b, a));
  }
  const Evidence* evidence() const override { return &evidence_; }
  bool export_to(std::string_view format, const TextSink& sink) const override {
    return evidence_.model().export_to(format, sink, runtime_);
  }

 private:
  Evidence evidence_;
  Runtime runtime_;
};

}  // namespace

extern const MethodType kPdsMethod{"pds", make_pds, kEvidenceFile, open_scorer<PdsScorer>};
extern const MethodType kPretrainedMethod{"pretrained", make_pretrained, kEvidenceFile,
                                          open_scorer<PdsScorer>};

}  // namespace pds
