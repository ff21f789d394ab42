#include "baselines/imported/neighbor_file.hpp"
#include "methods/blend.hpp"
#include "methods/vector_scorer.hpp"

namespace pds {
namespace {

/// Another system's results, read from a file.
class ImportedMethod : public Method {
 public:
  explicit ImportedMethod(SettingsReader& reader) : file_(reader.file("file")) {}

  /// What is read is about as large as its file, and is copied once.
  std::uint64_t memory_estimate(const Vocabulary& /*vocabulary*/,
                                std::span<const TargetSet> /*targets*/) const override {
    return 2 * std::filesystem::file_size(file_);
  }
  SourcePaths sources() const override { return {"methods/imported.cpp"}; }

 protected:
  /// Says how many targets the file has, and throws if it has none.
  Similarities with_coverage(Similarities similarities, const MethodContext& context) const {
    std::size_t total = 0;
    for (std::size_t set = 0; set < similarities.size(); ++set) {
      const Similarity& scores = *similarities[set];
      std::size_t covered = 0;
      for (TargetIndex word = 0; word < scores.size(); ++word)
        covered += scores.covers(word) ? 1 : 0;
      context.runtime.observer->note(fmt::format("{} has {} of the {} {} targets",
                                                 file_.filename().string(), covered, scores.size(),
                                                 pos_name(context.targets[set].pos)));
      total += covered;
    }
    if (total > 0) return similarities;
    throw Error("{}: none of its words is a target; keys must look like acquire or acquire/VERB",
                file_.string());
  }

  std::filesystem::path file_;
};

class VectorsMethod final : public ImportedMethod {
 public:
  using ImportedMethod::ImportedMethod;
  Similarities compute(const MethodContext& context) const override {
    return with_coverage(store_and_compare(read_vector_file(file_, context.runtime), "", context),
                         context);
  }
};

class NeighborsMethod final : public ImportedMethod {
 public:
  using ImportedMethod::ImportedMethod;
  Similarities compute(const MethodContext& context) const override {
    return with_coverage(neighbor_file_similarities(file_, context.corpus.vocabulary(),
                                                    context.targets, context.runtime),
                         context);
  }
};

Blend make_vectors(SettingsReader& settings) {
  return {"vectors", std::make_unique<VectorsMethod>(settings)};
}

Blend make_neighbors(SettingsReader& settings) {
  return {"neighbors", std::make_unique<NeighborsMethod>(settings)};
}

}  // namespace

extern const MethodType kVectorsMethod{"vectors", make_vectors, kEmbeddingsFile,
                                       open_scorer<VectorScorer>};
extern const MethodType kNeighborListsMethod{"neighbors", make_neighbors};

}  // namespace pds
