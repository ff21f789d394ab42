#include "similarity/plug_ins.hpp"

namespace pds {
namespace {

const PlugIns*& installed_plug_ins() {
  static const PlugIns* installed = nullptr;
  return installed;
}

}  // namespace

UserFunction UserFunction::read(SettingsReader& settings, const std::string& usual_name) {
  return {settings.file("file"), settings.text("function", usual_name),
          settings.all_below("options.")};
}

void install_plug_ins(const PlugIns* plug_ins) {
  installed_plug_ins() = plug_ins;
}

const PlugIns& plug_ins() {
  if (installed_plug_ins() != nullptr) return *installed_plug_ins();
  throw Error(
      "pretrained models and methods in Python need the pds of the Python package; get it with "
      "pip install '.[pretrained]' in the source folder");
}

}  // namespace pds
