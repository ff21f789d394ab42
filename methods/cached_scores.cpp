#include "methods/cached_scores.hpp"

#include <algorithm>
#include <numeric>

#include "base/fingerprint.hpp"
#include "base/parallel.hpp"

namespace pds {
namespace {

constexpr FileKind kScoresFile{"score matrices", 1};
constexpr std::size_t kRowsPerSection = 1024;
constexpr std::size_t kRowsPerTask = 64;

std::string section_name(std::size_t matrix, std::size_t first_row) {
  return fmt::format("scores.{}.{}", matrix, first_row);
}

class StoredScores final : public Similarity {
 public:
  StoredScores(Container file, std::size_t matrix, std::size_t size)
      : file_(std::move(file)), size_(size) {
    for (std::size_t first = 0; first < size; first += kRowsPerSection) {
      sections_.push_back(file_.map<float>(section_name(matrix, first)));
      file_.require(sections_.back().size() == std::min(kRowsPerSection, size - first) * size,
                    "a matrix has the wrong size");
    }
  }

  std::size_t size() const override { return size_; }
  void score_rows(std::span<const TargetIndex> rows, std::span<float> scores) const override {
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const auto section = sections_[rows[i] / kRowsPerSection];
      std::ranges::copy(section.subspan(rows[i] % kRowsPerSection * size_, size_),
                        scores.data() + i * size_);
    }
  }

 private:
  Container file_;
  std::size_t size_;
  std::vector<std::span<const float>> sections_;
};

void add_matrix(ContainerWriter& writer, std::size_t matrix, const Similarity& similarity,
                const Runtime& runtime) {
  const std::size_t size = similarity.size();
  std::vector<TargetIndex> rows(size);
  std::iota(rows.begin(), rows.end(), 0);
  Progress progress(runtime, "storing scores", size);
  BigVector<float> scores;
  for (std::size_t first = 0; first < size; first += kRowsPerSection) {
    const std::size_t count = std::min(kRowsPerSection, size - first);
    scores.resize(count * size);
    parallel_blocks(
        count, kRowsPerTask, runtime.threads, [&](std::size_t begin, std::size_t end, int) {
          similarity.score_rows(std::span(rows).subspan(first + begin, end - begin),
                                std::span(scores).subspan(begin * size, (end - begin) * size));
        });
    writer.add(section_name(matrix, first), scores);
    progress.advance(count);
  }
}

}  // namespace

StageKey scores_key(const MethodContext& context, const std::string& settings,
                    const SourcePaths& sources) {
  std::uint64_t inputs = context.corpus.fingerprint();
  for (const auto& targets : context.targets) {
    inputs = fingerprint(std::as_bytes(std::span(targets.words)), inputs);
  }
  return {"scores", {settings, inputs}, code_version(sources)};
}

Similarities cached_scores(const MethodContext& context, const std::string& settings,
                           const SourcePaths& sources,
                           const std::function<Similarities(const Runtime&)>& compute) {
  std::uint64_t bytes = 0;
  for (const auto& targets : context.targets) {
    bytes += targets.size() * targets.size() * sizeof(float);
  }
  if (!context.cache.enabled() || bytes > kMaxCachedScoreBytes) return compute(context.runtime);

  const StageKey key = scores_key(context, settings, sources);
  const auto save = [&](const Similarities& similarities, const std::filesystem::path& path) {
    ContainerWriter writer(path, kScoresFile, key.provenance);
    for (std::size_t i = 0; i < similarities.size(); ++i) {
      add_matrix(writer, i, *similarities[i], context.runtime);
    }
    writer.commit();
  };
  const auto load = [&](const std::filesystem::path& path) {
    const Container file(path, kScoresFile);
    Similarities similarities;
    for (std::size_t i = 0; i < context.targets.size(); ++i) {
      similarities.push_back(std::make_unique<StoredScores>(file, i, context.targets[i].size()));
    }
    return similarities;
  };
  return context.cache.get(key, context.runtime, compute, save, load);
}

}  // namespace pds
