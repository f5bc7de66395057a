// Any bytes give trials that lie in their space, or a hone::Error.
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <sstream>
#include <string>

#include <hone/journal.hpp>
#include <hone/report.hpp>
#include <hone/storage/checksum.hpp>

namespace {

// A fuzzer cannot guess checksums, and would get no further than them.
std::string with_right_checksums(const std::string& text) {
  std::string mended;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);)
    mended += hone::detail::with_checksum(line.substr(0, line.rfind(",\"crc\"")) + '}');
  return mended;
}

}  // namespace

extern "C" int fuzz_journal(const std::uint8_t* data, std::size_t size) asm("LLVMFuzzerTestOneInput");
extern "C" int fuzz_journal(const std::uint8_t* data, std::size_t size) {
  const std::string text(data, data + size);
  for (const std::string& version : {text, with_right_checksums(text)}) {
    try {
      const auto trials = hone::parse_trials(version, "input");
      for (const auto& trial : trials) {
        if (!trials.schema().contains(trial.point)) std::abort();
      }
      std::ostringstream csv;
      hone::write_csv(trials, csv);
    } catch (const hone::Error& error) {
      if (!std::string(error.what()).starts_with("input ")) std::abort();
    }
  }
  return 0;
}
