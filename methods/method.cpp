#include "methods/method.hpp"

#include "base/scratch.hpp"

namespace pds {

std::uint64_t MethodContext::tokens_to_hold() const {
  return corpus.tokens().empty() ? corpus.vocabulary().total() * sizeof(WordId)
                                 : bytes_to_hold(corpus.tokens());
}

MethodStages scores_stage(const MethodContext& context, Stage stage,
                          std::function<Similarities(const MethodContext&)> compute) {
  return {make_stage<Similarities>(
      std::move(stage), {[context, compute = std::move(compute)](const Runtime& runtime) {
        return compute(context.with(runtime));
      }})};
}

}  // namespace pds
