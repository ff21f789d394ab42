#include "explorer/records.hpp"

namespace pds::explorer {
namespace {

Json fields_json(const Fields& fields) {
  Json object = Json::object();
  for (const auto& [name, value] : fields) object[name] = value;
  return object;
}

/// Each takes the next of the marks.
Json contexts_json(const std::vector<ContextEvidence>& contexts,
                   std::vector<WordMark>::const_iterator& mark) {
  Json array = Json::array();
  for (const ContextEvidence& context : contexts) {
    const auto [begin, size] = *mark++;
    const std::string_view text = context.sentence;
    Json& made = array.emplace_back(as_json(ConcordanceLine{
        std::string(trim(text.substr(0, begin))), std::string(text.substr(begin, size)),
        std::string(trim(text.substr(begin + size))), context.file, context.line, context.fields}));
    made["context"] = context.context;
    made["times"] = context.times;
    made["probability"] = context.probability;
    made["share"] = context.share;
    made["odds"] = context.odds;
  }
  return array;
}

}  // namespace

Json as_json(const Word& word) {
  return {{"token", word.token()},
          {"lemma", word.lemma},
          {"pos", word.pos},
          {"frequency", word.frequency}};
}

Json as_json(const ScoredWord& entry) {
  Json json = as_json(entry.word);
  json["score"] = json_number(entry.score);
  json["confidence"] = entry.confidence ? json_number(*entry.confidence) : Json();
  json["relation"] = entry.relation;
  json["support"] = or_null(entry.support);
  json["inflected"] = entry.inflected;
  return json;
}

Json as_json(const WordList& list) {
  return {{"word", as_json(list.word)}, {"entries", as_json(list.entries)}};
}

Json as_json(const ConcordanceLine& line) {
  return {{"left", line.left}, {"word", line.word}, {"right", line.right},
          {"file", line.file}, {"line", line.line}, {"fields", fields_json(line.fields)}};
}

Json as_json(const MarkedExplanation& marked) {
  const Explanation& explanation = marked.explanation;
  Json directions = Json::array();
  auto mark = marked.marks.begin();
  for (const Direction* direction : {&explanation.a_to_b, &explanation.b_to_a}) {
    directions.push_back({{"word", as_json(direction->word)},
                          {"other", as_json(direction->other)},
                          {"probability", direction->probability},
                          {"contexts", direction->contexts},
                          {"shared", contexts_json(direction->shared, mark)},
                          {"exclusive", contexts_json(direction->exclusive, mark)}});
  }
  Json terms = Json::array();
  for (const auto& [name, value] : explanation.terms)
    terms.push_back({{"name", name}, {"value", value}});
  return {{"score", explanation.pair.score}, {"terms", terms}, {"directions", directions}};
}

Json as_json(const DocumentPage& page) {
  Json sentences = Json::array();
  for (const auto& [line, text] : page.sentences)
    sentences.push_back({{"line", line}, {"text", text}});
  return {{"file", page.document.file}, {"fields", fields_json(page.document.fields)},
          {"total", page.total},        {"cited", page.cited},
          {"offset", page.offset},      {"sentences", sentences}};
}

Json as_json(const FieldOutline& field) {
  Json values = Json::array();
  for (const auto& [value, documents] : field.values)
    values.push_back({{"value", value}, {"documents", documents}});
  return {{"name", field.name},
          {"distinct", field.distinct},
          {"is_ordered", field.is_ordered},
          {"median", field.median},
          {"values", values}};
}

Json as_json(const Sense& sense) {
  return {{"number", sense.number},
          {"share", sense.share},
          {"occurrences", sense.occurrences},
          {"words", sense.words},
          {"neighbors", as_json(sense.neighbors)},
          {"examples", as_json(sense.examples)}};
}

Json as_json(const WordSenses& senses) {
  return {{"word", as_json(senses.word)}, {"senses", as_json(senses.senses)}};
}

Json as_json(const Change& change) {
  return {{"word", as_json(change.word)},
          {"change", change.change},
          {"q", change.q},
          {"frequency_a", change.frequency_a},
          {"frequency_b", change.frequency_b}};
}

Json as_json(const PartOfUse& part) {
  return {{"name", part.name},
          {"tokens", part.tokens},
          {"frequency", part.frequency},
          {"change", part.change ? Json(part.change->change) : Json()},
          {"q", part.change ? Json(part.change->q) : Json()},
          {"shares", part.shares},
          {"neighbors", as_json(part.neighbors)},
          {"examples", as_json(part.examples)}};
}

Json as_json(const WordComparison& comparison) {
  Json json = as_json(comparison.senses);
  json["parts"] = as_json(comparison.parts);
  return json;
}

Json as_json(const Term& term) {
  return {{"word", as_json(term.word)},
          {"score", term.score},
          {"variants", term.variants},
          {"example", term.example}};
}

Json as_json(const SynonymCandidate& candidate) {
  return {{"word", as_json(candidate.word)},
          {"synonym", as_json(candidate.synonym)},
          {"example", candidate.example}};
}

}  // namespace pds::explorer
