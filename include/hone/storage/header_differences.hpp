// Whether a journal holds the study that a program wants to resume.
#pragma once

#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include <hone/storage/journal_format.hpp>

namespace hone::detail {

// A searcher's setting that only one side has is no difference, so that a later release can add one. Nor is an
// estimator, a setting of one, or a shadowed entry that the file does not record.
inline bool is_compared(const std::string& name, bool stored, bool wanted) {
  if (name.starts_with("searcher.")) return stored && wanted;
  return stored || (name != "estimator" && !name.starts_with("estimator.") && !name.starts_with("shadowed."));
}

inline Json by_path(const Json& space) {
  Json object = Json::object();
  for (Json dimension : space) {
    const auto path = dimension.at("path").get<std::string>();
    dimension.erase("path");
    object[path] = std::move(dimension);
  }
  return object;
}

inline std::vector<std::string> keys_of_both(const Json& first, const Json& second) {
  std::vector<std::string> keys;
  for (auto member = first.begin(); member != first.end(); ++member) keys.push_back(member.key());
  for (auto member = second.begin(); member != second.end(); ++member) {
    if (!first.contains(member.key())) keys.push_back(member.key());
  }
  return keys;
}

// How the program differs from the stored header, in words.
inline std::vector<std::string> header_differences(const Json& stored, const Json& wanted) {
  std::vector<std::string> found;
  const auto compare = [&](const std::string& what, const Json& before, const Json& now) {
    if (journal_text(before) != journal_text(now))
      found.push_back(fmt::format("{} was {} and is now {}", what, journal_text(before), journal_text(now)));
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

}  // namespace hone::detail
