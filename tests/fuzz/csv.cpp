// Any bytes give a data set whose parts agree, or a hone::Error.
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string>

#include <hone/data/csv.hpp>

extern "C" int fuzz_csv(const std::uint8_t* data, std::size_t size) asm("LLVMFuzzerTestOneInput");
extern "C" int fuzz_csv(const std::uint8_t* data, std::size_t size) {
  const std::string text(data, data + size);
  try {
    const hone::Dataset table = hone::parse_csv(text, {.target = -1});
    if (table.y.size() != table.x.rows() || std::ssize(table.columns) != table.x.cols()) std::abort();
    if (hone::parse_csv_like(table, text).x.cols() != table.x.cols()) std::abort();
  } catch (const hone::Error& error) {
    if (!std::string(error.what()).starts_with("CSV text") && !std::string(error.what()).starts_with("the data set"))
      std::abort();
  }
  return 0;
}
