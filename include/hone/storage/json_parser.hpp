// Parsing JSON from a file, in time that is linear in its size.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <hone/storage/json.hpp>
#include <hone/support/error.hpp>

namespace hone::detail {

// A SAX handler for nlohmann::ordered_json, whose own looks through an object's members before it adds each one.
class JsonBuilder {
 public:
  JsonBuilder(Json& result, std::size_t most_depth) : next_(&result), most_depth_(most_depth) {}

  bool null() { return put(nullptr); }
  bool boolean(bool value) { return put(value); }
  bool number_integer(Json::number_integer_t value) { return put(value); }
  bool number_unsigned(Json::number_unsigned_t value) { return put(value); }
  bool number_float(double value, const std::string& /*text*/) { return put(value); }
  bool string(std::string& text) { return put(text); }
  static bool binary(Json::binary_t& /*bytes*/) { return false; }

  bool start_object(std::size_t /*size*/) { return open(Json::value_t::object); }
  bool start_array(std::size_t /*size*/) { return open(Json::value_t::array); }
  bool end_object() { return open_.pop_back(), true; }
  bool end_array() { return open_.pop_back(), true; }

  bool key(std::string& name) {
    next_ = &open_.back()->get_ref<Json::object_t&>().emplace_back(name, nullptr).second;
    return true;
  }

  static bool parse_error(std::size_t /*position*/, const std::string& /*token*/, const auto& error) { throw error; }

 private:
  bool put(Json value) {
    if (!open_.empty() && open_.back()->is_array()) next_ = &open_.back()->emplace_back();
    *next_ = std::move(value);
    return true;
  }

  // Copying and printing JSON recurse, so depth must be limited.
  bool open(Json::value_t type) {
    require(open_.size() < most_depth_, "it is nested too deeply");
    put(type);
    open_.push_back(next_);
    return true;
  }

  std::vector<Json*> open_;
  Json* next_;
  std::size_t most_depth_;
};

inline Json parse_shallow(std::string_view line) {
  constexpr std::size_t most_depth = 16;
  Json json;
  JsonBuilder builder(json, most_depth);
  Json::sax_parse(line, &builder);
  return json;
}

}  // namespace hone::detail
