// The lines of a journal. docs/journal.md describes them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>

#include <hone/core/journal.hpp>
#include <hone/core/problem.hpp>
#include <hone/storage/byte_escapes.hpp>
#include <hone/storage/checksum.hpp>
#include <hone/storage/json_outcome.hpp>
#include <hone/storage/json_schema.hpp>
#include <hone/support/error.hpp>

namespace hone::detail {

inline constexpr int journal_version = 1;
inline constexpr std::string_view journal_signature = R"({"hone_journal":)";

struct JournalHeader {
  Problem problem;
  NamedValues fingerprint;
};

// Unlike json_text, it keeps bytes that are not UTF-8.
inline std::string journal_text(const Json& json) {
  std::string text = json_text(json);
  const bool plain =
      text.find(replacement_character) == std::string::npos && text.find(byte_escape) == std::string::npos;
  return plain ? std::move(text) : json_text(convert_strings(json, escape_bytes));
}

inline Json parse_journal_line(std::string_view line) {
  Json json = parse_shallow(line);
  if (line.find(byte_escape) != std::string_view::npos) json = convert_strings(json, unescape_bytes);
  return json;
}

// A user's entry may have the name of one that hone adds later, such as `data`, and must still be compared.
inline NamedValues with_distinct_names(NamedValues fingerprint) {
  std::set<std::string> taken;
  for (std::size_t i = fingerprint.size(); i-- > 0;) {
    while (!taken.insert(fingerprint[i].first).second) fingerprint[i].first.insert(0, "shadowed.");
  }
  return fingerprint;
}

inline Direction direction_from_json(const Json& json) {
  require(json == "minimize" || json == "maximize", "a direction is neither minimize nor maximize");
  return json == "minimize" ? Direction::minimize : Direction::maximize;
}

inline Json header_to_json(const Problem& problem, const NamedValues& fingerprint) {
  auto directions = problem.directions.stated();
  if (directions.empty()) directions = {Direction::minimize};
  return Json::object(
      {{"hone_journal", journal_version},
       {"directions", json::from_list(directions, [](Direction direction) { return to_string(direction); })},
       {"seed", problem.seed},
       {"repeats", problem.repeats},
       {"fingerprint", json::from_named(with_distinct_names(fingerprint))},
       {"space", json::from_list(problem.schema,
                                 [&](const Dimension& each) { return json::from_dimension(problem.schema, each); })}});
}

inline JournalHeader header_from_json(const Json& json) {
  JournalHeader parsed{{.directions = json::list(json, "directions", direction_from_json),
                        .seed = json::exact<std::uint64_t>(json.at("seed")),
                        .repeats = json::exact<bool>(json.at("repeats"))},
                       json::named(json.at("fingerprint"))};
  for (const Json& each : json.at("space")) parsed.problem.schema.add(json::dimension(parsed.problem.schema, each));
  return parsed;
}

inline std::string start_line(const Schema& schema, std::size_t number, const Point& point, int worker, Seconds at,
                              const std::optional<Exclusions>& exclusions) {
  Json json = Json::object();
  json["start"] = number;
  json["at"] = at.count();
  json["worker"] = worker;
  json["params"] = json::from_named(schema.values(point));
  if (exclusions) {
    json["set_aside"] = exclusions->set_aside;
    json["forbidden"] = exclusions->forbidden;
  }
  return with_checksum(journal_text(json));
}

inline std::string finish_line(std::size_t number, const Outcome& outcome, std::size_t batch) {
  Json json = Json::object();
  json["finish"] = number;
  json::add_outcome(json, outcome);
  if (batch > 0) json["batch"] = batch;
  return with_checksum(journal_text(json));
}

}  // namespace hone::detail
