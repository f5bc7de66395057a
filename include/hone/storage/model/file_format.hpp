// The bytes of a saved model: a preamble, the structure as MessagePack, and the arrays. See docs/serving.md.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

#include <hone/storage/crc32.hpp>
#include <hone/storage/json.hpp>
#include <hone/storage/json_parser.hpp>
#include <hone/storage/model/field_codec.hpp>
#include <hone/storage/model/forms.hpp>
#include <hone/support/error.hpp>

namespace hone::detail {

struct ModelPreamble {
  // As in PNG, a transfer that takes the file for text changes the high bit or the line end.
  static constexpr std::string_view signature = "\x89HONE\r\n\x1a";
  static constexpr std::uint32_t current_version = 1;

  std::array<char, signature.size()> first_bytes{};
  std::uint32_t version = current_version;
  std::uint32_t crc = 0;  // of all that follows it
  std::uint64_t file_bytes = 0;
  std::uint64_t structure_bytes = 0;

  // From the start of a file of `size` bytes. It refuses a foreign, later or cut file before the rest is read.
  static ModelPreamble read(std::string_view start, std::uintmax_t size) {
    require(size > 0, "it is empty");
    require(start.starts_with(signature) || signature.starts_with(start), "it is not a model that hone has saved");
    require(start.size() >= sizeof(ModelPreamble), "it is cut short, at {} bytes", size);
    ModelPreamble preamble;
    std::memcpy(static_cast<void*>(&preamble), start.data(), sizeof preamble);
    require(preamble.version == current_version,
            "it has format version {}, and this hone reads {}: it is from a later hone, or damaged", preamble.version,
            current_version);
    require(size == preamble.file_bytes, "it is {}: it has {} bytes, and was saved with {}",
            size < preamble.file_bytes ? "cut short or damaged" : "damaged", size, preamble.file_bytes);
    return preamble;
  }
};
static_assert(sizeof(ModelPreamble) == 32);

inline std::uint32_t checksum_of_model(std::string_view file) {
  return crc32(file.substr(offsetof(ModelPreamble, file_bytes)));
}

// Fills in the preamble, for which `file` begins with room.
inline void seal_model(std::string& file, std::uint64_t structure_bytes) {
  ModelPreamble preamble{.file_bytes = file.size(), .structure_bytes = structure_bytes};
  ModelPreamble::signature.copy(preamble.first_bytes.data(), preamble.first_bytes.size());
  std::memcpy(file.data(), &preamble, sizeof preamble);
  preamble.crc = checksum_of_model(file);
  std::memcpy(file.data(), &preamble, sizeof preamble);
}

inline std::string encode_model(const FileForm& form) {
  FieldWriter writer;
  std::string file(sizeof(ModelPreamble), '\0');
  Json::to_msgpack(writer.write(form), file);
  const std::size_t structure_bytes = file.size() - sizeof(ModelPreamble);
  file += writer.arrays();
  seal_model(file, structure_bytes);
  return file;
}

// MessagePack rather than CBOR, in which nested strings can drive the parser to any depth.
inline Json parse_structure(std::string_view bytes) {
  constexpr std::size_t most_depth = 200;
  Json structure;
  JsonBuilder builder(structure, most_depth);
  require(Json::sax_parse(bytes, &builder, Json::input_format_t::msgpack), "its structure is malformed");
  return structure;
}

inline FileForm decode_model(std::string_view file) {
  const ModelPreamble preamble = ModelPreamble::read(file, file.size());
  require(preamble.crc == checksum_of_model(file), "it is damaged: its checksum does not match");
  file.remove_prefix(sizeof preamble);
  require(preamble.structure_bytes <= file.size(), "its structure is longer than the file");
  try {
    FieldReader reader(file.substr(to_size(preamble.structure_bytes)));
    auto form = reader.read<FileForm>(parse_structure(file.substr(0, to_size(preamble.structure_bytes))));
    require(reader.is_at_end(), "it has arrays that nothing uses");
    return form;
  } catch (const Json::exception& error) {
    fail("its structure is malformed: {}", error.what());
  }
}

}  // namespace hone::detail
