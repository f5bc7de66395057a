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

// The system attribute in which hone names the broken constraint, since Optuna 4 only numbers them.
inline constexpr std::string_view broken_attribute = "hone:broken";

// Python writes numbers that are not finite as bare words, which are not JSON.
inline constexpr std::array<std::pair<std::string_view, std::string_view>, 3> non_finite_spellings{
    {{R"({"real":"nan"})", "NaN"}, {R"({"real":"inf"})", "Infinity"}, {R"({"real":"-inf"})", "-Infinity"}}};

inline bool may_hold_bare_words(std::string_view json) {
  for (const auto& [ours, pythons] : non_finite_spellings) {
    if (json.find(pythons) != std::string_view::npos) return true;
  }
  return false;
}

// Outside strings, replaces our spellings by Python's, or the reverse.
inline std::string respell_numbers(std::string_view json, bool to_python) {
  std::string result;
  std::size_t copied = 0;
  bool in_text = false;
  for (std::size_t i = 0; i < json.size(); ++i) {
    if (in_text && json[i] == '\\') {
      ++i;
    } else if (json[i] == '"') {
      in_text = !in_text;
    } else if (!in_text) {
      for (const auto& [ours, pythons] : non_finite_spellings) {
        const std::string_view from = to_python ? ours : pythons;
        if (json[i] != from.front() || !json.substr(i).starts_with(from)) continue;
        result.append(json.substr(copied, i - copied)).append(to_python ? pythons : ours);
        copied = i + from.size();
        i = copied - 1;
        break;
      }
    }
  }
  result.append(json.substr(copied));
  return result;
}

}  // namespace hone::detail
