// XGBoost depends on the program's locale and on OpenMP's settings, neither of which hone may change for the program.
#pragma once

#include <cstddef>
#include <locale>
#include <optional>
#include <string>
#include <string_view>

#include <hone/data/csv/cell.hpp>
#include <hone/support/fmt.hpp>
#include <hone/support/platform.hpp>

#if HONE_POSIX
#include <dlfcn.h>
#include <locale.h>  // NOLINT(modernize-deprecated-headers): POSIX declares uselocale here
#endif

namespace hone::detail {

#if HONE_POSIX

// Lives around a call of XGBoost, and affects the calling thread only.
// Version 1.7 sorts on as many threads as OpenMP allows, whatever `nthread` says, after which forked workers hang.
// Every version reads the number in a metric such as error@0.7 by the C locale.
class XgboostScope {
 public:
  explicit XgboostScope(int threads) {
    if (open_mp().set_threads == nullptr) return;
    threads_before_ = open_mp().max_threads();
    open_mp().set_threads(threads);
  }

  XgboostScope(const XgboostScope&) = delete;
  XgboostScope& operator=(const XgboostScope&) = delete;

  ~XgboostScope() {
    if (threads_before_ > 0) open_mp().set_threads(threads_before_);
    ::uselocale(locale_before_);
  }

 private:
  // The runtime that XGBoost has loaded, if it was built with one.
  struct OpenMp {
    int (*max_threads)() = reinterpret_cast<int (*)()>(::dlsym(RTLD_DEFAULT, "omp_get_max_threads"));
    void (*set_threads)(int) = reinterpret_cast<void (*)(int)>(::dlsym(RTLD_DEFAULT, "omp_set_num_threads"));
  };

  static const OpenMp& open_mp() {
    static const OpenMp runtime;
    return runtime;
  }

  static locale_t c_locale() {
    static const locale_t locale = ::newlocale(LC_ALL_MASK, "C", locale_t{});
    return locale;
  }

  int threads_before_ = 0;
  locale_t locale_before_ = ::uselocale(c_locale());
};

#else

struct XgboostScope {
  explicit XgboostScope(int /*threads*/) {}
};

#endif

// XGBoost prints numbers by the global C++ locale, which a thread cannot opt out of, and cannot always read them back.
inline bool prints_plain_numbers() {
  const std::locale global;
  const auto& marks = std::use_facet<std::numpunct<char>>(global);
  return marks.decimal_point() == '.' && marks.grouping().empty();
}

// A number with decimals, as any locale prints it: the last mark is the decimal one, and others group digits.
inline std::optional<double> parse_fixed_point(std::string_view text) {
  const std::size_t mark = text.find_last_not_of("0123456789");
  if (mark == std::string_view::npos || mark + 1 == text.size()) return std::nullopt;
  std::string whole(text.substr(0, mark));
  std::erase_if(whole, [](char c) { return !is_digit(c) && c != '-'; });
  return parse_number(fmt::format("{}.{}", whole, text.substr(mark + 1)), '.');
}

// Whether a number among the strings of a model's JSON shows a mark of the global locale. Those with a capital E are
// printed by other means.
inline bool has_localised_number(std::string_view json) {
  constexpr std::string_view opening = R"(":")";
  const char decimal = std::use_facet<std::numpunct<char>>(std::locale()).decimal_point();
  const std::string_view plain = decimal == '.' ? "0123456789.+-e" : "0123456789+-e";
  for (std::size_t at = 0; (at = json.find(opening, at)) != std::string_view::npos;) {
    at += opening.size();
    const std::string_view text = json.substr(at, json.find('"', at) - at);
    const bool by_stream = !text.empty() && is_digit(text.front()) && text.find('E') == std::string_view::npos;
    if (by_stream && text.find_first_not_of(plain) != std::string_view::npos) return true;
  }
  return false;
}

}  // namespace hone::detail
