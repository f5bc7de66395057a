// What reading and writing Optuna's journal have in common.
#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

namespace hone::detail {

enum class OptunaOperation {
  create_study = 0,
  delete_study = 1,
  create_trial = 4,
  set_parameter = 5,
  set_state = 6,
  set_intermediate = 7,
  set_user_attribute = 8,
  set_system_attribute = 9,
};

enum class OptunaState { running, complete, pruned, failed, waiting };

// Python writes numbers that are not finite as bare words, which are not JSON.
inline constexpr std::array<std::pair<std::string_view, std::string_view>, 3> non_finite_spellings{
    {{R"({"real":"nan"})", "NaN"}, {R"({"real":"inf"})", "Infinity"}, {R"({"real":"-inf"})", "-Infinity"}}};

// Outside strings, replaces our spellings by Python's, or the reverse.
inline std::string respell_numbers(std::string_view json, bool to_python) {
  std::string result;
  bool in_text = false;
  for (std::size_t i = 0; i < json.size();) {
    std::size_t taken = in_text && json[i] == '\\' ? 2 : 1;
    std::string_view piece = json.substr(i, taken);
    if (json[i] == '"') in_text = !in_text;
    for (const auto& [ours, pythons] : non_finite_spellings) {
      const std::string_view from = to_python ? ours : pythons;
      if (in_text || json[i] != from.front() || !json.substr(i).starts_with(from)) continue;
      taken = from.size();
      piece = to_python ? pythons : ours;
    }
    result += piece;
    i += taken;
  }
  return result;
}

}  // namespace hone::detail
