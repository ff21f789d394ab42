#include "base/budget.hpp"
#include "corpus/prepare/prepare.hpp"
#include "lm/estimation/kneser_ney.hpp"
#include "python/binding.hpp"
#include "thesaurus/builder/corpus_stage.hpp"

namespace pds::python {
namespace {

void train_model(const std::vector<std::filesystem::path>& inputs,
                 const std::filesystem::path& output, int order, const std::string& discount,
                 const std::string& prune, std::optional<int> threads,
                 const std::optional<std::string>& memory,
                 const std::optional<std::filesystem::path>& scratch) {
  if (order < 1 || order > kMaxOrder)
    throw UsageError("order must be from 1 to {}, not {}", kMaxOrder, order);
  KneserNeySettings settings;
  settings.order = order;
  settings.discount = DiscountRule::parse(discount);
  settings.prune = PruneRule::parse(prune);
  CorpusSettings as_written;
  as_written.format = InputFormat::kTokens;
  as_written.min_count = 1;
  as_written.keep_sources = false;
  as_written.merge_names = false;
  const Runtime runtime = make_runtime(threads, memory, scratch);
  const auto files = expand_inputs(std::vector<std::string>(inputs.begin(), inputs.end()), runtime);
  check_replaceable(output, kLanguageModelKind, files);
  within_budget(runtime, [&] {
    StageCache none;
    const Corpus corpus = CorpusStage(files, as_written, as_written).get(none, runtime);
    estimate_kneser_ney(corpus, settings, runtime).save(output);
  });
}

}  // namespace

void bind_training(nb::module_& module) {
  module.def("train_language_model", train_model, "inputs"_a, "output"_a, "order"_a, "discount"_a,
             "prune"_a, "threads"_a.none(), "memory"_a.none(), "scratch"_a.none(), WithoutGil());
}

}  // namespace pds::python
