#include "baselines/imported/neighbor_file.hpp"
#include "methods/vector_scorer.hpp"

namespace pds {
namespace {

using ReadScores = Similarities (*)(const std::filesystem::path&, const MethodContext&);

/// Says how many targets the file has, and throws if it has none.
Similarities with_coverage(Similarities similarities, const std::filesystem::path& file,
                           const MethodContext& context) {
  std::size_t total = 0;
  for (std::size_t set = 0; set < similarities.size(); ++set) {
    const Similarity& scores = *similarities[set];
    std::size_t covered = 0;
    for (TargetIndex word = 0; word < scores.size(); ++word) covered += scores.covers(word) ? 1 : 0;
    context.runtime.observer->note(fmt::format("{} has {} of the {} {} targets",
                                               file.filename().string(), covered, scores.size(),
                                               pos_name(context.targets[set].pos)));
    total += covered;
  }
  if (total > 0) return similarities;
  throw Error("{}: none of its words is a target; keys must look like acquire or acquire/VERB",
              file.string());
}

/// Another system's results, read from a file.
Method imported_method(SettingsReader& settings, ReadScores read) {
  const std::filesystem::path file = settings.file("file");
  const auto compute = [=](const MethodContext& context) {
    return with_coverage(read(file, context), file, context);
  };
  return {{"methods/imported.cpp"}, [=](const MethodContext& context) {
            // What is read is about as large as its file, and is copied once.
            const Bytes bytes{2 * std::filesystem::file_size(file)};
            return scores_stage(context, {.size = {bytes, bytes}}, compute);
          }};
}

Similarities read_vectors(const std::filesystem::path& file, const MethodContext& context) {
  return store_and_compare(read_vector_file(file, context.runtime), "", context);
}

Similarities read_neighbors(const std::filesystem::path& file, const MethodContext& context) {
  return neighbor_file_similarities(file, context.corpus.vocabulary(), context.targets,
                                    context.runtime);
}

Method make_vectors(SettingsReader& settings) {
  return imported_method(settings, read_vectors);
}

Method make_neighbors(SettingsReader& settings) {
  return imported_method(settings, read_neighbors);
}

}  // namespace

extern const MethodType kVectorsMethod{"vectors", make_vectors, kEmbeddingsFile,
                                       open_scorer<VectorScorer>};
extern const MethodType kNeighborListsMethod{"neighbors", make_neighbors};

}  // namespace pds
