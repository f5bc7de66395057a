// What others do to a journal's file, before a search and during it.
#include <cstddef>
#include <filesystem>
#include <fstream>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include <hone/journal.hpp>
#include <hone/searchers/random.hpp>

#include "support/rich_study.hpp"
#include "support/searchers.hpp"
#include "support/system.hpp"

namespace {

namespace fs = std::filesystem;
using Disturbance = std::function<void(const fs::path&)>;

enum class Moment { in_a_middle_trial, in_the_last_trial, after_the_last_trial };
constexpr std::size_t disturbed_trials = 8;

std::size_t trial_at(Moment moment) { return moment == Moment::in_a_middle_trial ? 3 : disturbed_trials - 1; }

hone::Trials<hone::Params> disturbed_search(const fs::path& path, Moment moment, const Disturbance& disturb) {
  const auto objective = [&](const hone::Params& p, hone::TrialContext& trial) {
    if (moment != Moment::after_the_last_trial && trial.number() == trial_at(moment)) disturb(path);
    return bowl(p);
  };
  const auto on_trial = [&](const hone::Record& trial) {
    if (moment == Moment::after_the_last_trial && trial.number == trial_at(moment)) disturb(path);
  };
  return hone::Study(unit_cube(1), hone::Random{},
                     {.max_trials = disturbed_trials, .on_trial = on_trial, .journal = hone::Journal{path}})
      .run(objective);
}

void overwrite_in_place(const fs::path& path, std::streamoff offset, const std::string& text) {
  std::fstream(path).seekp(offset) << text;
}

std::string error_of(const std::function<void()>& work) {
  try {
    work();
  } catch (const hone::Error& error) {
    return error.what();
  }
  return "no error";
}

fs::path rescue_file_in(const std::string& message) {
  REQUIRE_THAT(message, mentions("Every finished trial is in /"));
  const std::size_t begin = message.find(" is in /") + 7;
  return message.substr(begin, message.find(". Trial", begin) - begin);
}

}  // namespace

TEST_CASE("a journal that is deleted, moved, cut or replaced by a copy ends up with every trial") {
  const Moment moment = GENERATE(Moment::in_a_middle_trial, Moment::in_the_last_trial, Moment::after_the_last_trial);
  const std::vector<std::pair<std::string, Disturbance>> disturbances{
      {"deleted", [](const fs::path& path) { fs::remove(path); }},
      {"moved", [](const fs::path& path) { fs::rename(path, path.string() + "~"); }},
      {"emptied", [](const fs::path& path) { fs::resize_file(path, 0); }},
      {"cut", [](const fs::path& path) { fs::resize_file(path, fs::file_size(path) - 150); }},
      {"copied", [](const fs::path& path) { save_text(path, contents_of(path)); }},
      {"an older copy", [](const fs::path& path) { save_text(path, contents_of(path).substr(0, 400)); }},
      {"saved unchanged", [](const fs::path& path) { overwrite_in_place(path, 0, contents_of(path)); }}};
  for (const auto& [name, disturb] : disturbances) {
    CAPTURE(name, moment);
    const ScratchFolder folder;
    const auto trials = disturbed_search(folder / "j", moment, disturb);
    CHECK(trials.count(hone::TrialState::complete) == disturbed_trials);
    CHECK(essence(hone::load_trials(folder / "j")) == essence(trials));
  }
}

TEST_CASE("a journal that gets other contents is left alone, and the error says where the trials are") {
  const Moment moment = GENERATE(Moment::in_a_middle_trial, Moment::in_the_last_trial, Moment::after_the_last_trial);
  const std::vector<std::pair<std::string, Disturbance>> disturbances{
      {"replaced", [](const fs::path& path) { save_text(path, "my notes"); }},
      {"rewritten", [](const fs::path& path) { std::ofstream(path) << "my notes"; }},
      {"added to", [](const fs::path& path) { std::ofstream(path, std::ios::app) << "my notes\n"; }},
      {"of the same size and time", [](const fs::path& path) {
         const auto time = fs::last_write_time(path);
         overwrite_in_place(path, 300, "#");
         fs::last_write_time(path, time);
       }}};
  for (const auto& [name, disturb] : disturbances) {
    CAPTURE(name, moment);
    const ScratchFolder folder;
    std::string theirs;
    const fs::path rescued = rescue_file_in(error_of([&, &act = disturb] {
      disturbed_search(folder / "j", moment, [&](const fs::path& path) { act(path), theirs = contents_of(path); });
    }));
    CHECK(contents_of(folder / "j").starts_with(theirs));  // coarse file times can hide the last kind until the end
    if (name != disturbances.back().first) CHECK(contents_of(folder / "j") == theirs);
    CHECK(hone::load_trials(rescued).count(hone::TrialState::complete) > trial_at(moment));
    const Disturbance nothing = [](const fs::path&) {};
    CHECK(essence(disturbed_search(rescued, moment, nothing)) ==
          essence(disturbed_search(folder / "calm", moment, nothing)));
  }
}

TEST_CASE("when the journal's folder is gone, the trials are rescued to the temporary folder") {
  const ScratchFolder folder;
  fs::create_directory(folder / "run");
  const fs::path rescued = rescue_file_in(error_of([&] {
    disturbed_search(folder / "run/j", Moment::in_a_middle_trial, [&](const auto&) { fs::remove_all(folder / "run"); });
  }));
  CHECK(hone::load_trials(rescued).count(hone::TrialState::complete) == 4);
  fs::remove(rescued);
}

TEST_CASE("trials that are still running when the journal is lost are rescued too") {
  const ScratchFolder folder;
  hone::Study study{unit_cube(1), hone::Random{}, {.journal = hone::Journal{folder / "j"}}};
  const auto first = study.ask();
  const auto second = study.ask();
  save_text(folder / "j", "my notes");
  const fs::path rescued = rescue_file_in(error_of([&] { study.ask(); }));
  CHECK(rescue_file_in(error_of([&] { study.tell(*second, 2); })) == rescued);
  CHECK(rescue_file_in(error_of([&] { study.tell(*first, 1); })) == rescued);
  CHECK(essence(hone::load_trials(rescued)) == essence(study.trials()));
}

TEST_CASE("the last ask checks the journal, and a file removed after that stays removed") {
  const ScratchFolder folder;
  {
    hone::Study study{unit_cube(1), hone::Random{}, {.max_trials = 2, .journal = hone::Journal{folder / "j"}}};
    while (const auto trial = study.ask()) {
      study.tell(*trial, 1);
      fs::remove(folder / "j");
    }
    CHECK(hone::load_trials(folder / "j").count(hone::TrialState::complete) == 2);
    fs::remove(folder / "j");
  }
  CHECK(!fs::exists(folder / "j"));
}

TEST_CASE("a relative path keeps its meaning when the working directory changes") {
  const ScratchFolder folder;
  save_text(folder / "other/j", "my notes");
  Child program([&] {
    fs::current_path(folder / ".");
    disturbed_search("j", Moment::in_a_middle_trial, [](const fs::path& path) {
      fs::remove(path);
      fs::current_path("other");
    });
    return 0;
  });
  CHECK(program.wait() == 0);
  CHECK(hone::load_trials(folder / "j").count(hone::TrialState::complete) == disturbed_trials);
  CHECK(contents_of(folder / "other/j") == "my notes");
}

TEST_CASE("a child that the objective forks cannot write to the journal") {
  const ScratchFolder folder;
  Child program([&] {
    disturbed_search(folder / "j", Moment::in_a_middle_trial, [](const fs::path&) {
      const pid_t child = ::fork();
      if (child == 0) throw std::runtime_error("exec failed");
      ::waitpid(child, nullptr, 0);
    });
    return 0;
  });
  CHECK(program.wait() == 0);
  CHECK(hone::load_trials(folder / "j").count(hone::TrialState::complete) == disturbed_trials);
}

TEST_CASE("a last line is dropped only if it is a torn write") {
  const ScratchFolder folder;
  const hone::Options options{.max_trials = 3, .journal = hone::Journal{folder / "j"}};
  const auto straight = essence(rich_study(options));
  const std::string whole = contents_of(folder / "j");
  const auto with_line_ends = [&](const std::string& end, std::size_t from = 0) {
    std::string text = whole.substr(0, from);
    for (const char c : whole.substr(from)) text += c == '\n' ? end : std::string(1, c);
    return text;
  };
  const auto without_last = [&](std::size_t count) { return whole.substr(0, whole.size() - count); };
  std::string utf16;
  for (const char c : whole) utf16 += {c, '\0'};
  std::string wrong_digit = without_last(1);
  wrong_digit[wrong_digit.rfind("\"seconds\":") + 10] ^= 1;

  for (const std::string& text :
       {with_line_ends("\r"), with_line_ends(""), with_line_ends(" "), with_line_ends("\xc2\x85"),
        with_line_ends(std::string(1, '\0')), with_line_ends("\r", whole.find('\n') + 1),
        with_line_ends("\r").substr(0, whole.size() - 30), utf16, "\xff\xfe" + utf16, wrong_digit, whole + "my notes",
        whole + R"({"mine":1)", without_last(1) + " my notes", without_last(5) + " my notes", std::string(99, '\0')}) {
    CAPTURE(text);
    save_text(folder / "j", text);
    CHECK_THROWS_WITH(rich_study(options), mentions("left as it is"));
    CHECK_THROWS_WITH(hone::load_trials(folder / "j"), mentions("left as it is"));
    CHECK(contents_of(folder / "j") == text);
  }
  const std::string zeros(500, '\0');
  for (const std::string& text : {whole + zeros, without_last(1) + zeros, without_last(40) + zeros, whole + "  "}) {
    save_text(folder / "j", text);
    CHECK(essence(rich_study(options)) == straight);
    CHECK(essence(hone::load_trials(folder / "j")) == straight);
  }
}
