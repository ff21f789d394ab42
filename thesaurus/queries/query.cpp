#include "thesaurus/queries/query.hpp"

#include <algorithm>

#include "base/settings/setting.hpp"
#include "base/text.hpp"

namespace pds::queries {
namespace {

/// For messages.
std::string quoted_name(const Option& option, Face face) {
  return fmt::format("'{}'", option.name_in(face));
}

std::size_t read_count(const Option& option, const std::string& text, Face face) {
  const bool is_served = face == Face::kHttp;
  if (option.is(kTakesAll) && !is_served && text == "all") return SIZE_MAX;
  const auto count = parse_number<std::size_t>(text);
  // In the shell, an empty list is of no use, and 0 asks for the whole.
  const std::size_t least = face == Face::kShell && option.name == "top" ? 1 : 0;
  if (least == 1 && count == 0U && option.is(kTakesAll)) return SIZE_MAX;
  const std::size_t most = is_served ? option.most_served : SIZE_MAX;
  if (count && *count >= least && *count <= most) return *count;
  throw UsageError("{} must be a whole number from {}{}, not '{}'", quoted_name(option, face),
                   option.is(kTakesAll) ? 0 : least,
                   most < SIZE_MAX ? fmt::format(" to {}", most) : "", text);
}

void read_option(const Option& option, const std::vector<std::string>& values, Face face) {
  if (values.size() > 1 && !option.is_list())
    throw UsageError("{} is given more than once; give one", quoted_name(option, face));
  const std::string& text = values.front();
  const auto wrong = [&](std::string_view kind) {
    return UsageError("{} must be {}, not '{}'", quoted_name(option, face), kind, text);
  };
  if (!option.choices.empty() && std::ranges::count(option.choices, text) == 0)
    throw UsageError("{}", unknown_name(option.name, text, option.choices));
  std::visit(ByType{[&](std::string* place) { *place = text; },
                    [&](std::filesystem::path* place) { *place = text; },
                    [&](std::vector<std::string>* place) { *place = values; },
                    [&](double* place) {
                      const auto number = parse_number<double>(text);
                      if (!number) throw wrong("a number such as 0.5");
                      *place = *number;
                    },
                    [&](bool* place) {
                      *place = text == "1" || to_lower(text) == "true";
                      if (!*place && text != "0" && to_lower(text) != "false")
                        throw wrong("true or false");
                    },
                    [&](auto* count) { *count = read_count(option, text, face); }},
             option.place);
}

}  // namespace

std::string Option::name_in(Face face) const {
  if (face == Face::kPython && name == "top") return "topn";
  if (face != Face::kShell) return std::string(name);
  if (is(kPositional)) return std::string(value_name);
  std::string flag = fmt::format("--{}", name);
  std::ranges::replace(flag, '_', '-');
  return flag;
}

Value Option::value() const {
  return std::visit(
      ByType{[](std::string* text) { return text->empty() ? Value() : *text; },
             [](std::filesystem::path* file) { return file->empty() ? Value() : file->string(); },
             [](std::size_t* count) { return *count == SIZE_MAX ? Value() : *count; },
             [](auto* other) { return Value(*other); }},
      place);
}

Option word_option(std::string& word, std::string_view help) {
  return {"word", &word, "WORD", help, kPositional | kRequired};
}

Option top_option(std::size_t& top, std::string_view help) {
  return {.name = "top", .place = &top, .value_name = "K", .help = help, .most_served = 200};
}

Option long_top_option(std::size_t& top, std::string_view help) {
  return {"top", &top, "K", help, kTakesAll, 10'000};
}

Option pos_option(std::string& pos) {
  return {"pos", &pos, "TAG", "Take words as this part of speech, such as VERB"};
}

Option sense_option(std::optional<std::size_t>& sense) {
  return {"sense", &sense, "N", "Only in the sense with this number, from 1; see 'pds senses'"};
}

Option where_option(std::vector<std::string>& where) {
  return {"where", &where, "CONDITION", "Only in documents that meet this, such as 'year>=1990'"};
}

Option format_option(std::string& format, std::vector<std::string> choices) {
  return {.name = "format",
          .place = &format,
          .help = "What to write, and how",
          .choices = std::move(choices)};
}

const Option* Query::option(std::string_view option_name, Face face) const {
  const auto found = std::ranges::find(options, option_name, &Option::name);
  return found != options.end() && found->is_in(face) ? &*found : nullptr;
}

void Query::read(const Arguments& arguments, Face face) {
  for (const Option& one : options) {
    const auto given = arguments.find(one.name);
    if (given != arguments.end() && !given->second.empty() && one.is_in(face)) {
      read_option(one, given->second, face);
    } else if (one.is(kRequired)) {
      throw UsageError("{} needs {}", name, quoted_name(one, face));
    }
  }
}

Answer Query::ask(const Thesaurus& thesaurus) const {
  if (answer) return answer(thesaurus);
  std::string text;
  write(thesaurus, [&](std::string_view piece) { text += piece; });
  return {{.columns = {{"text", std::move(text)}}}};
}

QueryMaker find_query(std::string_view name) {
  static const auto makers = [] {
    std::map<std::string_view, QueryMaker> all;
    for (const QueryMaker make : registry()) all[make().name] = make;
    return all;
  }();
  return makers.contains(name) ? makers.at(name) : nullptr;
}

}  // namespace pds::queries
