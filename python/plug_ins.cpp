#include "similarity/plug_ins.hpp"

#include <nanobind/ndarray.h>

#include "base/error.hpp"
#include "python/binding.hpp"

namespace pds::python {
namespace {

/// Runs `call` with the interpreter's lock, and makes an Error of an exception in Python.
template <class Call>
auto in_python(const Call& call) {
  const nb::gil_scoped_acquire gil;
  try {
    return call();
  } catch (const nb::python_error& error) {
    if (!error.matches(PyExc_Exception)) throw;  // Ctrl-C
    const std::string message = nb::str(error.value()).c_str();
    if (error.matches(nb::module_::import_("pds._core").attr("Error"))) throw Error("{}", message);
    if (error.matches(PyExc_MemoryError) || message.find("out of memory") != std::string::npos ||
        message.find("allocate memory") != std::string::npos) {
      throw Error("too little memory for the model; use a smaller one, or a machine with more");
    }
    throw Error("the pretrained model failed: {}: {}", nb::type_name(error.type()).c_str(),
                message);
  }
}

/// An object that any thread may be the last to let go of.
std::shared_ptr<nb::object> shared_object(nb::object object) {
  return {new nb::object(std::move(object)), [](nb::object* held) {
            const nb::gil_scoped_acquire gil;
            delete held;
          }};
}

nb::object plug_in(const char* name) {
  return nb::module_::import_("pds._plug_ins").attr(name);
}

/// A read-only copy, which Python may keep.
template <class T>
nb::object to_array(std::span<const T> values, const char* type) {
  return nb::module_::import_("numpy").attr("frombuffer")(
      nb::bytes(values.data(), values.size_bytes()), type);
}

template <class T>
std::vector<T> from_array(nb::handle array) {
  const auto view = nb::cast<nb::ndarray<const T, nb::c_contig>>(array);
  return {view.data(), view.data() + view.size()};
}

class PythonEncoder final : public Encoder {
 public:
  explicit PythonEncoder(const nb::object& encoder)
      : dimensions_(nb::cast<std::size_t>(encoder.attr("dimensions"))),
        encoder_(shared_object(encoder)) {}

  std::size_t dimensions() const override { return dimensions_; }

  std::vector<float> encode(std::span<const MarkedText> texts, int threads) const override {
    return in_python(
        [&] { return from_array<float>(encoder_->attr("encode")(list_of(texts), threads)); });
  }

  UseVectors encode_uses(std::span<const MarkedText> texts, int threads) const override {
    return in_python([&] {
      const nb::object found = plug_in("encode_uses")(*encoder_, list_of(texts), threads);
      return UseVectors{from_array<float>(found[0]), nb::cast<bool>(found[1])};
    });
  }

  std::vector<WordOutputs> outputs(std::span<const WrittenForm> forms,
                                   std::span<const float> means) const override {
    return in_python([&] {
      nb::list list;
      for (const auto& [word, pos, text, count] : forms)
        list.append(nb::make_tuple(word, static_cast<int>(pos), decoded(text), count));
      std::vector<WordOutputs> rows;
      for (const nb::handle of_word : encoder_->attr("outputs")(list, to_array(means, "float32")))
        rows.push_back({from_array<float>(of_word[0]), nb::cast<bool>(of_word[1])});
      return rows;
    });
  }

 private:
  static nb::list list_of(std::span<const MarkedText> texts) {
    nb::list list;
    for (const auto& [text, slots] : texts)
      list.append(nb::make_tuple(nb::bytes(text.data(), text.size()), slots));
    return list;
  }

  std::size_t dimensions_;
  std::shared_ptr<nb::object> encoder_;
};

class PythonPlugIns final : public PlugIns {
 public:
  std::string revision(const std::string& model) const override {
    return in_python([&] {
      return nb::cast<std::string>(
          nb::module_::import_("pds._models").attr("revision")(decoded(model)));
    });
  }

  std::unique_ptr<Encoder> encoder(const MaskedModel& model) const override {
    return in_python([&] {
      return std::make_unique<PythonEncoder>(
          plug_in("encoder")(decoded(model.name), decoded(model.revision), model.exact));
    });
  }

  std::string fit_map(const std::string& model, const std::filesystem::path& semcor,
                      int threads) const override {
    return in_python(
        [&] { return nb::cast<std::string>(plug_in("fit_map")(decoded(model), semcor, threads)); });
  }

  Weigh fit(const UserFunction& function, const Corpus& corpus) const override {
    const auto weigh = in_python([&] { return shared_object(call("fit", function, corpus)); });
    return [weigh](const SlotContext& context, std::span<double> weights) {
      in_python([&] {
        const nb::object row =
            (*weigh)(to_array(context.left, "uint32"), to_array(context.right, "uint32"));
        std::ranges::copy(from_array<double>(row), weights.begin());
      });
    };
  }

  void score(const UserFunction& function, const Corpus& corpus, const TargetSet& targets,
             std::span<float> scores) const override {
    in_python([&] {
      const nb::object words = to_array(std::span(targets.words), "uint32");
      std::ranges::copy(from_array<float>(call("score", function, corpus, words)), scores.begin());
    });
  }

 private:
  template <class... More>
  static nb::object call(const char* name, const UserFunction& function, const Corpus& corpus,
                         const More&... more) {
    nb::list vocabulary;
    for (WordId word = 0; word < corpus.vocabulary().size(); ++word)
      vocabulary.append(decoded(corpus.vocabulary().token(word)));
    return plug_in(name)(nb::make_tuple(function.file, function.name, function.options), vocabulary,
                         to_array(corpus.tokens(), "uint32"), more...);
  }
};

}  // namespace

void install_python_plug_ins() {
  static const PythonPlugIns plug_ins;
  install_plug_ins(&plug_ins);
}

}  // namespace pds::python
