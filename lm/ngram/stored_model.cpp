#include "lm/ngram/stored_model.hpp"

#include <fmt/format.h>

#include "base/error.hpp"
#include "lm/ngram/dense_conversion.hpp"

namespace pds {

StoredModel::StoredModel(const std::filesystem::path& path, int threads)
    : StoredModel(Container(path, kLanguageModelKind), threads) {}

StoredModel::StoredModel(const Container& container, int threads)
    : model_(DenseModel::is_in(container)
                 ? decltype(model_)(DenseModel::read(container, threads))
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
  const std::filesystem::path path = path_.string() + ".plain";
  if (Container::kind_of(path) == kUnpackedModelKind.name) {
    try {
      const Container container(path, kUnpackedModelKind);
      if (container.provenance().inputs == fingerprint_) {
        return LanguageModel::read(container, runtime.threads);
      }
    } catch (const Error& error) {
      runtime.observer->warning(fmt::format("{} The model is unpacked anew.", error.what()));
    }
  }
  LanguageModel model = plain(runtime);
  try {
    check_replaceable(path, kUnpackedModelKind, {});
    ContainerWriter writer(path, kUnpackedModelKind, {model.provenance().settings, fingerprint_});
    model.write(writer);
    writer.commit();
    runtime.observer->note(fmt::format("kept the unpacked model in {}", path.string()));
  } catch (const Error& error) {
    runtime.observer->warning(fmt::format(
        "the unpacked model is not kept, so the next start is slow too: {}", error.what()));
  }
  return model;
}

}  // namespace pds
