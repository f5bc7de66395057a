// The lines of a journal. docs/journal.md describes them.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <hone/core/journal.hpp>
#include <hone/core/problem.hpp>
#include <hone/storage/byte_escapes.hpp>
#include <hone/storage/checksum.hpp>
#include <hone/storage/json_values.hpp>
#include <hone/support/error.hpp>

namespace hone::detail {

inline constexpr int journal_version = 1;
inline constexpr std::string_view journal_signature = R"({"hone_journal":)";

struct JournalHeader {
  Problem problem;
  NamedValues fingerprint;
};

template <class Json>
struct JournalFormat {
  using Convert = JsonValues<Json>;

  // Unlike the free function of this name, it keeps bytes that are not UTF-8.
  static std::string json_text(const Json& json) {
    std::string text = detail::json_text(json);
    const bool plain =
        text.find(replacement_character) == std::string::npos && text.find(byte_escape) == std::string::npos;
    return plain ? std::move(text) : detail::json_text(convert_strings(json, escape_bytes));
  }

  static Json parse(std::string_view line) {
    Json json = parse_shallow<Json>(line);
    if (line.find(byte_escape) != std::string_view::npos) json = convert_strings(json, unescape_bytes);
    return json;
  }

  static Json from_header(const Problem& problem, const NamedValues& fingerprint) {
    auto directions = problem.directions.stated();
    if (directions.empty()) directions = {Direction::minimize};
    return Json::object(
        {{"hone_journal", journal_version},
         {"directions", Convert::from_list(directions, [](Direction direction) { return to_string(direction); })},
         {"seed", problem.seed},
         {"repeats", problem.repeats},
         {"fingerprint", Convert::from_named(with_distinct_names(fingerprint))},
         {"space", Convert::from_list(problem.schema, [&](const Dimension& each) {
            return Convert::from_dimension(problem.schema, each);
          })}});
  }

  static JournalHeader header(const Json& json) {
    JournalHeader parsed{{.directions = Convert::list(json, "directions", direction),
                          .seed = Convert::template exact<std::uint64_t>(json.at("seed")),
                          .repeats = Convert::template exact<bool>(json.at("repeats"))},
                         Convert::named(json.at("fingerprint"))};
    for (const Json& each : json.at("space"))
      parsed.problem.schema.add(Convert::dimension(parsed.problem.schema, each));
    return parsed;
  }

  static std::string start_line(const Schema& schema, std::size_t number, const Point& point, int worker, Seconds at,
                                const std::optional<Exclusions>& exclusions) {
    Json json = Json::object();
    json["start"] = number;
    json["at"] = at.count();
    json["worker"] = worker;
    json["params"] = Convert::from_named(schema.values(point));
    if (exclusions) {
      json["set_aside"] = exclusions->set_aside;
      json["forbidden"] = exclusions->forbidden;
    }
    return sealed(json_text(json));
  }

  static std::string finish_line(std::size_t number, const Outcome& outcome, std::size_t batch) {
    Json json = Json::object();
    json["finish"] = number;
    Convert::add_outcome(json, outcome);
    if (batch > 0) json["batch"] = batch;
    return sealed(json_text(json));
  }

  // How the program differs from the stored header, in words.
  static std::vector<std::string> differences(const Json& stored, const Json& wanted) {
    std::vector<std::string> found;
    const auto compare = [&](const std::string& what, const Json& before, const Json& now) {
      if (json_text(before) != json_text(now))
        found.push_back(fmt::format("{} was {} and is now {}", what, json_text(before), json_text(now)));
    };
    for (const char* key : {"directions", "seed", "repeats"}) compare(key, stored.at(key), wanted.at(key));
    Json before = stored.at("fingerprint");
    Json now = wanted.at("fingerprint");
    for (const std::string& name : keys_of_both(before, now)) {
      if (is_compared(name, before.contains(name), now.contains(name))) compare(name, before[name], now[name]);
    }
    before = by_path(stored.at("space"));
    now = by_path(wanted.at("space"));
    const std::vector<std::string> paths = keys_of_both(before, now);
    const std::size_t so_far = found.size();
    for (const std::string& path : paths) compare("parameter '" + path + "'", before[path], now[path]);
    if (found.size() == so_far && keys_of_both(now, before) != paths)
      found.emplace_back("the parameters are in another order");
    return found;
  }

 private:
  // A searcher's setting that only one side has is no difference, so that a later release can add one. Nor is an
  // estimator, a setting of one, or a shadowed entry that the file does not record.
  static bool is_compared(const std::string& name, bool stored, bool wanted) {
    if (name.starts_with("searcher.")) return stored && wanted;
    return stored || (name != "estimator" && !name.starts_with("estimator.") && !name.starts_with("shadowed."));
  }

  // A user's entry may have the name of one that hone adds later, such as `data`, and must still be compared.
  static NamedValues with_distinct_names(NamedValues fingerprint) {
    std::set<std::string> taken;
    for (std::size_t i = fingerprint.size(); i-- > 0;) {
      while (!taken.insert(fingerprint[i].first).second) fingerprint[i].first.insert(0, "shadowed.");
    }
    return fingerprint;
  }

  static Direction direction(const Json& json) {
    require(json == "minimize" || json == "maximize", "a direction is neither minimize nor maximize");
    return json == "minimize" ? Direction::minimize : Direction::maximize;
  }

  static Json by_path(const Json& space) {
    Json object = Json::object();
    for (Json dimension : space) {
      const auto path = dimension.at("path").template get<std::string>();
      dimension.erase("path");
      object[path] = std::move(dimension);
    }
    return object;
  }

  static std::vector<std::string> keys_of_both(const Json& first, const Json& second) {
    std::vector<std::string> keys;
    for (auto member = first.begin(); member != first.end(); ++member) keys.push_back(member.key());
    for (auto member = second.begin(); member != second.end(); ++member) {
      if (!first.contains(member.key())) keys.push_back(member.key());
    }
    return keys;
  }
};

}  // namespace hone::detail
