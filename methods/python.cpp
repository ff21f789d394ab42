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

Blend make_python(SettingsReader& settings) {
  const auto compute =
      [function = UserFunction::read(settings, "similarity")](const MethodContext& context) {
        Similarities similarities;
        for (const TargetSet& set : context.targets) {
          auto scores = std::make_unique<SquareScores>(set.size());
          plug_ins().score(function, context.corpus, set, scores->values());
          similarities.push_back(std::move(scores));
        }
        return similarities;
      };
  const auto stages = [=](const MethodContext& context) {
    std::uint64_t pairs = 0;
    for (const TargetSet& set : context.targets) pairs += set.size() * set.size();
    // The function has scores of its own, in doubles.
    const Bytes work{pairs * (sizeof(float) + sizeof(double))};
    return scores_stage(context, {.size = {work, {pairs * sizeof(float)}}}, compute);
  };
  return {"python", {.sources = {"methods/python.cpp"}, .stages = stages, .check = plug_ins}};
}

}  // namespace

extern const MethodType kPythonMethod{"python", make_python};

}  // namespace pds
