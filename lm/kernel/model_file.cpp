#include "lm/kernel/model_file.hpp"

#include "lm/arpa/arpa.hpp"
#include "lm/kernel/slot_query.hpp"

namespace pds {

ModelFile::ModelFile(const std::filesystem::path& path, const Runtime& runtime)
    : path_(std::filesystem::absolute(path)),
      runtime_(runtime),
      is_stored_(Container::kind_of(path).has_value()),
      model_(is_stored_ ? StoredModel(path, runtime.threads)
                        : StoredModel(read_arpa(path, runtime))) {}

const TemplateModel& ModelFile::templates() const {
  const std::scoped_lock lock(mutex_);
  if (!templates_) {
    plain_ = model_.kept_plain(runtime_);
    templates_.emplace(*plain_, is_stored_
                                    ? stored_slot_index(*plain_, path_, runtime_)
                                    : SlotIndex(*plain_, SlotIndex::kForSingleContexts, runtime_));
  }
  return *templates_;
}

std::vector<double> ModelFile::fill(std::string_view context) const {
  const SlotQuery query(context, model_.vocabulary());
  for (const std::string& token : query.unknown()) {
    runtime_.observer->warning(unknown_token_message(token, model_.vocabulary()));
  }
  std::vector<double> probabilities(model_.vocabulary().size());
  templates().fill(query.context(), probabilities);
  return probabilities;
}

}  // namespace pds
