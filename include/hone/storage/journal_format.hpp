// The lines of a journal. docs/journal.md describes them.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <hone/core/error.hpp>
#include <hone/core/journal.hpp>
#include <hone/core/problem.hpp>
#include <hone/storage/checksum.hpp>
#include <hone/storage/json_values.hpp>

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

  static Json from_header(const Problem& problem, const NamedValues& fingerprint) {
    auto directions = problem.directions.stated();
    if (directions.empty()) directions = {Direction::minimize};
    return Json::object(
        {{"hone_journal", journal_version},
         {"directions", Convert::from_list(directions, [](Direction direction) { return to_string(direction); })},
         {"seed", problem.seed},
         {"repeats", problem.repeats},
         {"fingerprint", Convert::from_named(fingerprint)},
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

  static std::string start_line(const Schema& schema, std::size_t number, const Point& point, int worker, Seconds at) {
    Json json = Json::object();
    json["start"] = number;
    json["at"] = at.count();
    json["worker"] = worker;
    json["params"] = Convert::from_named(schema.values(point));
    return sealed(json_text(json));
  }

  static std::string finish_line(std::size_t number, const Outcome& outcome, std::size_t batch) {
    Json json = Json::object();
    json["finish"] = number;
    Convert::add_outcome(json, outcome);
    if (batch > 0) json["batch"] = batch;
    return sealed(json_text(json));
  }

  // How the program differs from the stored header, in words. A setting that only one side has is no difference,
  // so that a later release can add one.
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
      if (!name.starts_with("searcher.") || (before.contains(name) && now.contains(name)))
        compare(name, before[name], now[name]);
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
