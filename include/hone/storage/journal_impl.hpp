#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include <hone/storage/header_differences.hpp>
#include <hone/storage/journal.hpp>
#include <hone/storage/journal_format.hpp>
#include <hone/storage/journal_reader.hpp>
#include <hone/storage/json.hpp>
#include <hone/storage/locked_file.hpp>
#include <hone/support/config.hpp>
#include <hone/support/error.hpp>

namespace hone {
namespace detail {

class JournalWriter final : public TrialLog {
 public:
  // Nothing is written until all that is there has been read and accepted.
  JournalWriter(const std::filesystem::path& path, const Problem& problem, const Json& header, TrialLog& past)
      : schema_(&problem.schema), file_(path, journal_signature) {
    JournalReader reader(file_.contents(), file_.name());
    if (!reader.header()) {
      file_.continue_at(0);
      file_.append(with_checksum(journal_text(header)));
      return;
    }
    const std::vector<std::string> differences =
        header_differences(reader.header_json(), reader.header_lost_bytes() ? as_utf8(header) : header);
    if (!differences.empty()) {
      fail("{} holds another study: {}. Use a new file; import_trials carries trials over into a changed space",
           file_.name(), fmt::format("{}", fmt::join(differences, "; ")));
    }
    reader.replay(past);
    file_.continue_at(reader.valid_bytes());
    if (!file_.contents().ends_with('\n')) file_.append("\n");
  }

  // Refuses a space that could not be recognised again.
  static Json checked_header(const Problem& problem, const NamedValues& fingerprint) {
    Json header = header_to_json(problem, fingerprint);
    const Json read_back = as_utf8(header.at("space"));
    for (std::size_t d = 0; d < problem.schema.size(); ++d) {
      const Dimension& dimension = problem.schema[d];
      const auto* categories = std::get_if<Categories>(&dimension.range());
      require(categories == nullptr || !categories->unlabelled,
              "parameter '{}' has options without labels, which a journal needs: use hone::option(label, value)",
              dimension.path);
      require(read_back[d] == header.at("space")[d], "parameter '{}' has a name or a label that is not UTF-8",
              dimension.path);
    }
    return header;
  }

  void started(std::size_t number, const Point& point, int worker, Seconds at) override {
    file_.append(start_line(*schema_, number, point, worker, at, std::exchange(exclusions_, {})));
  }

  void finished(std::size_t number, const Outcome& outcome, std::size_t batch) override {
    const std::string line = finish_line(number, outcome, batch);
    try {
      file_.append(line);
    } catch (const Error&) {
      file_.append_to_rescue(line);
      throw;
    }
  }

  void excluded(const Exclusions& exclusions) override { exclusions_ = exclusions; }

  void flush() override { file_.flush(); }
  void abandon() override { file_.abandon(); }

 private:
  static Json as_utf8(const Json& json) { return Json::parse(json_text(json)); }

  const Schema* schema_;
  LockedFile file_;
  std::optional<Exclusions> exclusions_;  // to go with the next start
};

}  // namespace detail

HONE_INLINE std::unique_ptr<TrialLog> Journal::open(const Problem& problem, const NamedValues& fingerprint,
                                                    TrialLog& past) const {
  return std::make_unique<detail::JournalWriter>(path, problem,
                                                 detail::JournalWriter::checked_header(problem, fingerprint), past);
}

}  // namespace hone
