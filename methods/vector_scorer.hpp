#pragma once

#include "baselines/embeddings.hpp"
#include "baselines/imported/vector_file.hpp"
#include "methods/method.hpp"

namespace pds {

/// The cosines of `embeddings`, which become the method's stored part.
inline Similarities store_and_compare(const Embeddings& embeddings, const std::string& settings,
                                      const MethodContext& context) {
  if (!context.part.empty())
    embeddings.save(context.part, {settings, context.corpus.fingerprint()});
  return cosine_similarities(embeddings, context.corpus.vocabulary(), context.targets);
}

class VectorScorer final : public PairScorer {
 public:
  explicit VectorScorer(const StoredPart& part)
      : embeddings_(Embeddings::read(part.file)), vocabulary_(part.vocabulary) {}

  float score(WordId a, WordId b) const override {
    const TargetSet pair = TargetSet::of_pair(vocabulary_, a, b);
    return score_of_pair(*cosine_similarities(embeddings_, vocabulary_, {&pair, 1}).front());
  }
  const Embeddings* embeddings() const override { return &embeddings_; }

 private:
  Embeddings embeddings_;
  const Vocabulary& vocabulary_;
};

}  // namespace pds
