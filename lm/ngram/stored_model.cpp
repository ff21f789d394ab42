#include "lm/ngram/stored_model.hpp"

#include "lm/ngram/dense_conversion.hpp"
#include "lm/ngram/kept_beside.hpp"

namespace pds {

StoredModel::StoredModel(const std::filesystem::path& path, int threads)
    : StoredModel(Container(path, kLanguageModelKind), threads) {}

StoredModel::StoredModel(const Container& container, int threads)
    : model_(DenseModel::is_in(container)
                 ? decltype(model_)(DenseModel(container, threads))
                 : decltype(model_)(LanguageModel::read(container, threads))),
      path_(std::filesystem::absolute(container.path())),
      fingerprint_(container.fingerprint()) {}

int StoredModel::order() const {
  return visit([](const auto& model) { return model.order(); });
}

const Vocabulary& StoredModel::vocabulary() const {
  return visit([](const auto& model) -> const Vocabulary& { return model.vocabulary(); });
}

std::uint64_t StoredModel::bytes() const {
  return visit([](const auto& model) { return model.bytes(); });
}

void StoredModel::copy_to_huge_pages() {
  std::visit([](auto& model) { model.copy_to_huge_pages(); }, model_);
}

LanguageModel StoredModel::plain(const Runtime& runtime) const {
  return dense() != nullptr ? unpack(*dense(), runtime) : std::get<LanguageModel>(model_);
}

LanguageModel StoredModel::kept_plain(const Runtime& runtime, std::uint64_t largest_unkept) const {
  if (dense() == nullptr || dense()->ngram_count() <= largest_unkept) return plain(runtime);
  const KeptFile file{.path = path_.string() + ".plain",
                      .kind = kUnpackedModelKind,
                      .model_fingerprint = fingerprint_,
                      .name = "the unpacked model"};
  return read_or_keep(
      file, *runtime.observer,
      [&](const Container& container) { return LanguageModel::read(container, runtime.threads); },
      [&] { return plain(runtime); },
      [&](const LanguageModel& model) {
        ContainerWriter writer(file.path, file.kind, {model.provenance().settings, fingerprint_});
        model.write(writer);
        writer.commit();
      });
}

}  // namespace pds
