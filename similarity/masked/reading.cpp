#include "similarity/masked/reading.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "base/budget.hpp"
#include "base/fingerprint.hpp"
#include "base/stages/code_version.hpp"
#include "corpus/languages/language.hpp"
#include "similarity/plug_ins.hpp"

namespace pds {
namespace {

constexpr FileKind kSlotVectorsFile{"slot vectors", 1};
constexpr std::size_t kChunkTokens = 10'000;

/// For each word id, how often each form was seen.
using FormCounts = std::vector<std::map<std::string, std::uint32_t>>;

MarkedText text_of(const Stretch& stretch, const Corpus& corpus, FormCounts& forms) {
  const WrittenSlot whole = corpus.slot(stretch.begin, stretch.end - stretch.begin).written();
  MarkedText marked{whole.inside, {}};
  for (const Position at : stretch.slots) {
    const WrittenSlot word = corpus.slot(at).written();
    const std::size_t begin = word.left.size() - std::min(word.left.size(), whole.left.size());
    marked.slots.emplace_back(std::min(begin, marked.text.size()),
                              std::min(begin + word.inside.size(), marked.text.size()));
    ++forms[corpus.tokens()[at]][word.inside];
  }
  return marked;
}

std::vector<float> packed_vectors(const MaskedModel& model, const Encoder& encoder,
                                  SlotCoding coding, std::span<const MarkedText> texts,
                                  StageCache& cache, const Runtime& runtime) {
  static const std::uint64_t code = code_version(
      {"python/pds/_masked.py", "python/pds/_eight_bits.py", "python/pds/_fillers.py"});
  StageKey key{"slots", {fmt::format("revision={} exact={}", model.revision, model.exact)}, code};
  for (const auto& [text, slots] : texts) {
    key.provenance.inputs =
        fingerprint(std::as_bytes(std::span(slots)), fingerprint(text, key.provenance.inputs));
  }
  return cache.get(
      key, runtime,
      [&](const Runtime& /*logged*/) {
        const std::vector<float> vectors = encoder.encode(texts, runtime.threads);
        const std::size_t count = vectors.size() / coding.dimensions;
        std::vector<float> packed(count * coding.length());
        for (std::size_t i = 0; i < count; ++i) {
          coding.pack(std::span(vectors).subspan(i * coding.dimensions, coding.dimensions),
                      std::span(packed).subspan(i * coding.length()));
        }
        return packed;
      },
      [&](const std::vector<float>& packed, const std::filesystem::path& path) {
        ContainerWriter writer(path, kSlotVectorsFile, key.provenance);
        writer.add("vectors", packed);
        writer.commit();
      },
      [&](const std::filesystem::path& path) {
        const Container file(path, kSlotVectorsFile);
        const auto packed = file.map<float>("vectors");
        return std::vector<float>(packed.begin(), packed.end());
      });
}

void add_outputs(const Encoder& encoder, SlotCoding coding, const Vocabulary& vocabulary,
                 const Language& language, const FormCounts& seen,
                 std::span<WordVectors::Lists> lists) {
  std::vector<WordId> words;
  std::vector<WrittenForm> forms;
  std::vector<float> means;
  for (WordId word = 0; word < lists.size(); ++word) {
    if (lists[word].positions.empty()) continue;
    const auto number = static_cast<std::uint32_t>(words.size());
    const Pos pos = vocabulary.pos(word);
    const double each = static_cast<double>(vocabulary.count(word)) /
                        static_cast<double>(lists[word].positions.size());
    for (const auto& [form, times] : seen[word]) forms.push_back({number, pos, form, each * times});
    for (std::string& form : language.forms_of(vocabulary.lemma(word), pos))
      forms.push_back({number, pos, std::move(form), 0});
    std::ranges::copy(mean_vector(coding, lists[word].slots), std::back_inserter(means));
    words.push_back(word);
  }
  std::vector<WordOutputs> outputs = encoder.outputs(forms, means);
  for (std::size_t i = 0; i < words.size(); ++i) lists[words[i]].outputs = std::move(outputs[i]);
}

}  // namespace

WordVectors read_stretches(const MaskedModel& model, const Corpus& corpus,
                           std::span<const Stretch> stretches, StageCache& cache,
                           const Runtime& runtime) {
  if (!corpus.slot(1).written) {
    throw Error(
        "a pretrained model reads sentences as they were written, and this corpus did not keep "
        "them; prepare it with its sources");
  }
  const auto encoder = plug_ins().encoder(model);
  const SlotCoding coding{static_cast<std::uint32_t>(encoder->dimensions()), model.exact};
  std::vector<WordVectors::Lists> lists(corpus.vocabulary().size());
  FormCounts forms(lists.size());
  std::vector<MarkedText> texts;
  std::uint64_t slots = 0;
  std::uint64_t tokens = 0;
  for (const Stretch& stretch : stretches) {
    texts.push_back(text_of(stretch, corpus, forms));
    for (const Position at : stretch.slots) lists[corpus.tokens()[at]].positions.push_back(at);
    slots += stretch.slots.size();
    tokens += stretch.end - stretch.begin;
  }
  require_memory("the pretrained model", slots * coding.length() * sizeof(float),
                 "use a higher --min-count or fewer parts of speech");
  for (WordVectors::Lists& word : lists) word.slots.resize(word.positions.size() * coding.length());
  runtime.observer->note(fmt::format("{} reads {} tokens in {}, for {} contexts", model.name,
                                     tokens, model.exact ? "floats" : "8 bits", slots));

  // Texts of like length go together, since only those can share a batch.
  const auto length = [&](std::size_t i) { return stretches[i].end - stretches[i].begin; };
  std::vector<std::size_t> order(stretches.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, length);
  Progress progress(runtime, "reading with the pretrained model", tokens);
  for (std::size_t first = 0; first < order.size();) {
    std::vector<MarkedText> chunk;
    std::size_t taken = 0;
    for (std::size_t i = first; i < order.size() && taken < kChunkTokens; ++i) {
      chunk.push_back(std::move(texts[order[i]]));
      taken += length(order[i]);
    }
    const auto packed = packed_vectors(model, *encoder, coding, chunk, cache, runtime);
    const float* next = packed.data();
    for (const std::size_t end = first + chunk.size(); first < end; ++first) {
      for (const Position at : stretches[order[first]].slots) {
        WordVectors::Lists& word = lists[corpus.tokens()[at]];
        const std::size_t slot =
            std::ranges::lower_bound(word.positions, at) - word.positions.begin();
        std::copy_n(next, coding.length(), &word.slots[slot * coding.length()]);
        next += coding.length();
      }
    }
    progress.advance(taken);
  }
  add_outputs(*encoder, coding, corpus.vocabulary(), corpus.language(), forms, lists);
  return {coding, std::move(lists)};
}

}  // namespace pds
