// Any bytes give a model that predicts, or a hone::Error.
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <string>
#include <vector>

#include <hone/serve.hpp>
#include <hone/storage/model/file_format.hpp>

extern "C" int fuzz_model(const std::uint8_t* data, std::size_t size) asm("LLVMFuzzerTestOneInput");
extern "C" int fuzz_model(const std::uint8_t* data, std::size_t size) {
  std::string bytes(data, data + size);
  if (hone::detail::ModelPreamble preamble; size >= sizeof preamble) {  // a fuzzer cannot guess a checksum
    std::memcpy(static_cast<void*>(&preamble), data, sizeof preamble);
    hone::detail::seal_model(bytes, preamble.structure_bytes);
  }
  try {
    const hone::SavedModel model(bytes);
    const std::vector<std::string>& header = model.required_columns();
    std::vector<hone::NamedCell> row;
    row.reserve(header.size());
    for (const std::string& name : header) row.emplace_back(name, 1);
    model.predict(row);
    const std::vector blanks(9, std::vector<std::string>(header.size()));  // enough rows for the trees' other path
    if (model.predict(header, blanks).values.size() != 9) std::abort();
  } catch (const hone::Error& error) {
    if (error.what()[0] == '\0') std::abort();
  }
  return 0;
}
