// Checking a journal's lines, and replaying them.
#pragma once

#include <algorithm>
#include <cstddef>
#include <exception>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>

#include <hone/core/journal.hpp>
#include <hone/core/trial_context.hpp>
#include <hone/storage/journal_format.hpp>
#include <hone/support/error.hpp>

namespace hone::detail {

// Reads a journal's bytes, and trusts none of them.
class JournalReader {
 public:
  // Reads the header. `bytes` must outlive the reader, and `name` is for messages.
  JournalReader(std::string_view bytes, std::string name) : bytes_(bytes), name_(std::move(name)) {
    if (bytes_.starts_with("\xef\xbb\xbf")) valid_bytes_ = 3;
    const std::string_view opening = bytes_.substr(valid_bytes_, journal_signature.size());
    require(journal_signature.starts_with(opening), "{} is not a hone journal, and was left as it is", name_);
    bytes_ = bytes_.substr(0, bytes_.find_last_not_of('\0') + 1);  // a power cut can leave zeros for the last writes
    if (const auto line = next_line()) {
      header_json_ = at_line([&] { return parse_journal_line(*line); });
      header_lost_bytes_ = line->find(replacement_character) != std::string_view::npos;
      const int version = at_line([&] { return json::exact<int>(header_json_.at("hone_journal")); });
      require(version == journal_version, "{} has format version {}, but this release of hone reads up to {}", name_,
              version, journal_version);
      header_ = at_line([&] { return header_from_json(header_json_); });
    }
  }

  // Empty if the file has no whole line yet.
  const std::optional<JournalHeader>& header() const { return header_; }
  const Json& header_json() const { return header_json_; }

  // Whether the header has U+FFFD in place of bytes that were not UTF-8.
  bool header_lost_bytes() const { return header_lost_bytes_; }

  void replay(TrialLog& log) {
    while (const auto line = next_line()) {
      at_line([&] {
        const Json json = parse_journal_line(*line);
        return json.contains("start") ? read_start(json) : read_finish(json);
      })(log);
    }
  }

  // After the replay: where the torn tail begins, if there is one.
  std::size_t valid_bytes() const { return valid_bytes_; }

 private:
  using Event = std::function<void(TrialLog&)>;

  std::optional<std::string_view> next_line() {
    while (valid_bytes_ < bytes_.size()) {
      ++line_number_;
      const std::size_t end = bytes_.find('\n', valid_bytes_);
      std::string_view line = bytes_.substr(valid_bytes_, end - valid_bytes_);
      if (line.ends_with('\r')) line.remove_suffix(1);
      const bool intact = is_intact(line);
      if (end == std::string_view::npos && !intact && is_torn(line)) break;
      valid_bytes_ = std::min(end, bytes_.size() - 1) + 1;
      if (intact) return line;
      if (line.find("}\r{") != std::string_view::npos) damaged("lines end in a carriage return without a line feed");
      if (!line.empty()) damaged("its checksum is wrong");
    }
    return std::nullopt;
  }

  // Whether a last line without its end is blank, or the beginning of one record and nothing more.
  static bool is_torn(std::string_view line) {
    if (line.find_first_not_of(" \t") == std::string_view::npos) return true;
    const auto opens = [&](std::string_view opening) { return opening.starts_with(line.substr(0, opening.size())); };
    if (!opens(journal_signature) && !opens(R"({"start":)") && !opens(R"({"finish":)")) return false;
    const std::string body(line.substr(0, line.rfind(checksum_opening)));
    if (body.size() < line.size() && Json::accept(body + '}')) return (body + checksum_suffix(body)).starts_with(line);
    try {
      parse_shallow(line);
    } catch (const Json::parse_error& error) {
      return error.byte > line.size();  // all was well until the input ran out
    } catch (const std::exception&) {
      return false;
    }
    return false;
  }

  [[noreturn]] void damaged(std::string_view cause) const {
    fail("{} is damaged at line {}: {}. It was left as it is; a copy of the lines before that one is a sound journal",
         name_, line_number_, cause);
  }

  // Adds the number of the line to any error.
  template <class Read>
  std::invoke_result_t<Read> at_line(const Read& read) const {
    try {
      return read();
    } catch (const std::exception& error) {
      damaged(error.what());
    }
  }

  Event read_start(const Json& json) {
    const auto number = json::exact<std::size_t>(json.at("start"));
    const Schema& schema = header_->problem.schema;
    Point point = schema.locate(json::named(json.at("params")));
    require(schema.contains(point), "trial {} lacks a parameter", number);
    if (number == trials_) {
      pending_.emplace(trials_++, point);
    } else {
      require(pending_.contains(number) && pending_.at(number) == point, "trial {} starts out of turn", number);
    }
    return [number, point = std::move(point), worker = json::exact<int>(json.at("worker")),
            at = Seconds(json.at("at").get<double>()), exclusions = read_exclusions(json, number)](TrialLog& log) {
      if (exclusions) log.excluded(*exclusions);
      log.started(number, point, worker, at);
    };
  }

  std::optional<Exclusions> read_exclusions(const Json& json, std::size_t starting) {
    if (!json.contains("set_aside")) return std::nullopt;
    const auto earlier_trial = [&](const Json& item) {
      const auto number = json::exact<std::size_t>(item);
      require(number < trials_ && number != starting, "it marks trial {}, which is not an earlier one", number);
      return number;
    };
    Exclusions exclusions{json::list(json, "set_aside", earlier_trial), json::list(json, "forbidden", earlier_trial)};
    for (const std::size_t number : exclusions.set_aside) pending_.erase(number);
    return exclusions;
  }

  Event read_finish(const Json& json) {
    const auto number = json::exact<std::size_t>(json.at("finish"));
    require(pending_.contains(number), "trial {} finishes without having started", number);
    Outcome outcome = json::outcome(json);
    if (outcome.state == TrialState::complete || outcome.state == TrialState::pruned) {
      require(fault_in(outcome.values).empty(), "trial {} has no finite value", number);
    }
    require(outcome.state != TrialState::pruned || !outcome.curve.empty(), "trial {} is pruned but has no curve",
            number);
    if (outcome.state == TrialState::complete) {
      const std::size_t stated = header_->problem.directions.stated().size();
      if (objectives_ == 0) objectives_ = stated > 1 ? stated : outcome.values.size();
      require(outcome.values.size() == objectives_, "trial {} has the wrong number of values", number);
    }
    if (outcome.state != TrialState::interrupted) pending_.erase(number);
    const std::size_t batch = json.contains("batch") ? json::exact<std::size_t>(json.at("batch")) : 0;
    return [number, outcome = std::move(outcome), batch](TrialLog& log) { log.finished(number, outcome, batch); };
  }

  std::string_view bytes_;
  std::string name_;
  std::size_t valid_bytes_ = 0;
  std::size_t line_number_ = 0;
  Json header_json_;
  bool header_lost_bytes_ = false;
  std::optional<JournalHeader> header_;
  std::size_t trials_ = 0;
  std::size_t objectives_ = 0;
  std::unordered_map<std::size_t, Point> pending_;
};

}  // namespace hone::detail
