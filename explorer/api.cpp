// From a request's parameters to a call of the thesaurus. docs/explorer.md lists them.

#include "explorer/api.hpp"

#include "base/fingerprint.hpp"
#include "base/settings/setting.hpp"
#include "explorer/limits.hpp"
#include "explorer/records.hpp"

namespace pds::explorer {
namespace {

std::size_t short_top(const Request& request, std::size_t usual) {
  return request.count("top", kMostShortRows).value_or(usual);
}

std::size_t long_top(const Request& request, std::size_t usual) {
  return request.count("top", kMostLongRows).value_or(usual);
}

double min_confidence_of(const Request& request) {
  return request.number_or("min_confidence", SynonymOptions().min_confidence);
}

Json overview(const Edition& edition, const Request& /*request*/) {
  const Outline& outline = edition.thesaurus.outline();
  const std::filesystem::path folder =
      (std::filesystem::absolute(edition.folder) / "").lexically_normal().parent_path();
  return {{"name", folder.filename().string()},
          {"id", fmt::format("{:016x}", fingerprint(std::as_bytes(std::span(folder.native()))))},
          {"method", edition.thesaurus.facts().method},
          {"tokens", edition.thesaurus.facts().tokens},
          {"sentences", outline.sentences},
          {"documents", outline.documents},
          {"entries", edition.thesaurus.size()},
          {"neighbors", edition.thesaurus.facts().neighbors},
          {"has_sources", outline.has_sources},
          {"has_confidence", outline.has_confidence},
          {"min_confidence", SynonymOptions().min_confidence},
          {"fields", as_json(outline.fields)},
          {"suggestions", as_json(outline.suggestions)}};
}

Json complete(const Edition& edition, const Request& request) {
  const Completion found =
      edition.thesaurus.complete(request.text_or("text", ""), short_top(request, 10));
  return {{"words", as_json(found.words)}, {"is_guess", found.is_guess}};
}

Json similar(const Edition& edition, const Request& request) {
  return {{"readings",
           as_json(edition.thesaurus.similar(request.text("word"), short_top(request, 10)))}};
}

Json senses(const Edition& edition, const Request& request) {
  return as_json(edition.thesaurus.senses(request.text("word"), short_top(request, 10)));
}

Json explain(const Edition& edition, const Request& request) {
  return as_json(edition.thesaurus.explain_marked(request.text("a"), request.text("b"),
                                                  short_top(request, 3)));
}

LineOrder line_order(const std::string& name) {
  if (name == "corpus") return LineOrder::kCorpus;
  if (name == "left") return LineOrder::kLeft;
  if (name == "right") return LineOrder::kRight;
  throw UsageError("{}", unknown_name("order", name, {"corpus", "left", "right"}));
}

Json concordance(const Edition& edition, const Request& request) {
  const LinePage page = edition.thesaurus.line_page(
      {request.text("word"), request.texts("where"),
       static_cast<int>(request.count("sense", kMostShortRows).value_or(0)),
       line_order(request.text_or("sort", "corpus")),
       request.count("offset", kMostLineOffset).value_or(0), long_top(request, 25)});
  return {
      {"lines", as_json(page.lines)}, {"has_more", page.has_more}, {"total", or_null(page.total)}};
}

Json document(const Edition& edition, const Request& request) {
  return as_json(edition.thesaurus.document_page(
      request.text("file"), request.count("line", SIZE_MAX).value_or(1),
      request.text_or("quote", ""), request.count("offset", UINT32_MAX), short_top(request, 40)));
}

Json substitute(const Edition& edition, const Request& request) {
  return as_json(edition.thesaurus.substitute(request.text("sentence"), short_top(request, 10)));
}

Json compare_word(const Edition& edition, const Request& request) {
  return as_json(edition.thesaurus.compare_word(
      request.text("word"), {request.texts("a"), request.texts("b"), short_top(request, 10)}));
}

Json follow(const Edition& edition, const Request& request) {
  return as_json(edition.thesaurus.follow(request.text("word"), request.text("by"),
                                          short_top(request, 10), request.texts("where")));
}

Json candidates(const Edition& edition, const Request& request) {
  const CandidatePage page = edition.thesaurus.candidate_page(
      min_confidence_of(request), request.count("offset", UINT32_MAX).value_or(0),
      short_top(request, 25));
  return {{"candidates", as_json(page.candidates)}, {"total", page.total}};
}

Json compare(const Edition& edition, const Request& request) {
  return {{"changes", as_json(edition.thesaurus.compare({request.texts("a"), request.texts("b"),
                                                         long_top(request, 20),
                                                         request.text_or("pos", "")}))}};
}

TermOptions term_options(const Request& request) {
  return {long_top(request, TermOptions().top), request.text_or("pos", "")};
}

Json terms(const Edition& edition, const Request& request) {
  return {{"terms", as_json(edition.thesaurus.terms(term_options(request)))}};
}

Json glossary(const Edition& edition, const Request& request) {
  std::string text;
  edition.thesaurus.export_glossary([&](std::string_view piece) { text += piece; },
                                    request.text("format"), term_options(request));
  return {{"text", text}};
}

Decisions decisions_of(const std::string& body) {
  constexpr std::string_view kShape =
      R"(the body must be a JSON array of decisions such as ["buy", "purchase", true])";
  // Refusing what is deeper while it is parsed keeps a small body from taking much memory.
  const auto is_shallow = [&](int depth, Json::parse_event_t, const Json&) {
    if (depth > 2) throw UsageError("{}", kShape);
    return true;
  };
  const Json rows = Json::parse(body, is_shallow, /*allow_exceptions=*/false);
  if (!rows.is_array()) throw UsageError("{}", kShape);
  Decisions decisions;
  for (const Json& row : rows) {
    if (!row.is_array() || row.size() != 3 || !row[0].is_string() || !row[1].is_string() ||
        !row[2].is_boolean())
      throw UsageError("{}", kShape);
    decisions[LemmaPair(to_lower(row[0].get<std::string>()), to_lower(row[1].get<std::string>()))] =
        row[2].get<bool>();
  }
  return decisions;
}

Json synonyms(const Edition& edition, const Request& request) {
  std::string text;
  edition.thesaurus.export_decided([&](std::string_view piece) { text += piece; },
                                   request.text("format"), min_confidence_of(request),
                                   decisions_of(request.body));
  return {{"text", text}};
}

}  // namespace

std::span<const Endpoint> endpoints() {
  static constexpr Endpoint kEndpoints[] = {{"/api/overview", overview},
                                            {"/api/complete", complete},
                                            {"/api/similar", similar},
                                            {"/api/senses", senses},
                                            {"/api/explain", explain},
                                            {"/api/concordance", concordance},
                                            {"/api/document", document},
                                            {"/api/substitute", substitute},
                                            {"/api/compare-word", compare_word},
                                            {"/api/follow", follow},
                                            {"/api/candidates", candidates},
                                            {"/api/compare", compare, true},
                                            {"/api/terms", terms, true},
                                            {"/api/glossary", glossary, true},
                                            {"/api/synonyms", synonyms, true, "POST"}};
  return kEndpoints;
}

}  // namespace pds::explorer
