#pragma once

#include <algorithm>
#include <cstdint>

#include <hone/estimator/describe.hpp>
#include <hone/support/config.hpp>
#include <hone/support/random.hpp>

namespace hone::detail {

HONE_INLINE std::string abridged(std::string text) {
  constexpr std::size_t longest = 200;
  if (text.size() <= longest) return text;
  std::uint64_t hash = 0;
  for (const char letter : text) hash = mix(hash, static_cast<unsigned char>(letter));
  std::size_t end = longest / 2;
  while (end > 0 && (text[end] & 0xC0) == 0x80) --end;  // not inside a UTF-8 character
  return fmt::format("{}... hash {:016x}", std::string_view(text).substr(0, end), hash);
}

// The usual names of settings that change how a fit runs, and not what it finds.
inline bool changes_no_score(std::string_view setting) {
  static constexpr std::string_view names[]{"threads", "n_threads",   "num_threads", "nthread",  "n_jobs",
                                            "workers", "cache_bytes", "verbose",     "verbosity"};
  return std::ranges::find(names, setting) != std::end(names);
}

HONE_INLINE Description describe_text(std::string_view text) { return {abridged(std::string(text))}; }

HONE_INLINE Description describe_type(const std::type_info& type) { return describe_text(name_of(type)); }

HONE_INLINE Description describe_number(fmt::format_args number) { return {fmt::vformat("{}", number)}; }

HONE_INLINE void add_field(Description& whole, std::string_view name, std::size_t place, const Description& field) {
  if (!changes_no_score(name)) whole.include(name.empty() ? fmt::format("field{}", place) : std::string(name), field);
}

HONE_INLINE void ListDescription::add(const Description& item) {
  list_.name += (count_ > 0 ? ", " : "") + item.name;
  for (const auto& [setting, value] : item.settings) list_.add(fmt::format("{}.{}", count_, setting), value);
  ++count_;
}

HONE_INLINE Description ListDescription::finish() && {
  return {abridged('[' + list_.name + ']'), std::move(list_.settings)};
}

HONE_INLINE Description describe_steps(const char* name, const Description& steps) {
  Description described{name};
  described.include("steps", steps);
  return described;
}

}  // namespace hone::detail
