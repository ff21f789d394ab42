// A similarity method that a user wrote in Python.

#include <algorithm>

#include "methods/blend.hpp"
#include "similarity/plug_ins.hpp"

namespace pds {
namespace {

class SquareScores final : public Similarity {
 public:
  explicit SquareScores(std::size_t size) : size_(size), scores_(size * size) {}

  std::span<float> values() { return scores_; }
  std::size_t size() const override { return size_; }
  void score_rows(std::span<const TargetIndex> rows, std::span<float> scores) const override {
    for (std::size_t i = 0; i < rows.size(); ++i)
      std::copy_n(&scores_[rows[i] * size_], size_, &scores[i * size_]);
  }

 private:
  std::size_t size_;
  BigVector<float> scores_;
};

class PythonMethod final : public Method {
 public:
  explicit PythonMethod(SettingsReader& reader)
      : function_(UserFunction::read(reader, "similarity")) {}

  Similarities compute(const MethodContext& context) const override {
    Similarities similarities;
    for (const TargetSet& set : context.targets) {
      auto scores = std::make_unique<SquareScores>(set.size());
      plug_ins().score(function_, context.corpus, set, scores->values());
      similarities.push_back(std::move(scores));
    }
    return similarities;
  }
  /// Ours, and the function's own in doubles.
  std::uint64_t memory_estimate(const Vocabulary& /*vocabulary*/,
                                std::span<const TargetSet> targets) const override {
    std::uint64_t pairs = 0;
    for (const TargetSet& set : targets) pairs += set.size() * set.size();
    return pairs * (sizeof(float) + sizeof(double));
  }
  SourcePaths sources() const override { return {"methods/python.cpp"}; }
  void check() const override { plug_ins(); }

 private:
  UserFunction function_;
};

Blend make_python(SettingsReader& settings) {
  return {"python", std::make_unique<PythonMethod>(settings)};
}

}  // namespace

extern const MethodType kPythonMethod{"python", make_python};

}  // namespace pds
