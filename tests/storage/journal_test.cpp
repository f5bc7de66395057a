#include <algorithm>
#include <csignal>
#include <filesystem>
#include <string>
#include <sys/resource.h>
#include <vector>

#include <boost/crc.hpp>

#include <hone/journal.hpp>
#include <hone/searchers/grid.hpp>
#include <hone/storage/checksum.hpp>

#include "support/rich_study.hpp"
#include "support/searchers.hpp"
#include "support/system.hpp"

TEST_CASE("the checksum is Boost's CRC-32") {
  const std::string text = "any bytes \xff at all";
  boost::crc_32_type oracle;
  oracle.process_bytes(text.data(), text.size());
  CHECK(hone::detail::crc32(text) == oracle.checksum());
}

TEST_CASE("a journal gives back all that the trials held, without the space's type") {
  const ScratchFolder folder;
  const auto trials = rich_study({.max_trials = 60, .journal = hone::Journal{folder / "j"}});
  const auto loaded = hone::load_trials(folder / "j");
  CHECK(essence(loaded) == essence(trials));
  CHECK((loaded.best().number == trials.best().number && loaded.best().duration == trials.best().duration));
  CHECK(loaded.best().params.get<int>("size") == trials.best().params.get<int>("size"));
}

TEST_CASE("cut at any byte, a journal keeps every whole trial and resumes to the same end") {
  const ScratchFolder folder;
  const hone::Options options{
      .max_trials = 4, .start = {hone::known(rich_space().sample(1), 2)}, .journal = hone::Journal{folder / "j"}};
  const auto straight = essence(rich_study(options));
  const std::string whole = contents_of(folder / "j");
  for (std::size_t size = 0; size <= whole.size(); ++size) {
    CAPTURE(size);
    save_text(folder / "j", whole.substr(0, size));
    REQUIRE(essence(rich_study(options)) == straight);
    const std::size_t whole_lines = whole.rfind('\n', size) + 1;
    REQUIRE(contents_of(folder / "j").starts_with(whole.substr(0, whole_lines)));
    REQUIRE(essence(hone::load_trials(folder / "j")) == straight);
  }
}

TEST_CASE("killed again and again at random moments, a search ends like an undisturbed one") {
  const ScratchFolder folder;
  const hone::Options options{.max_trials = 400, .journal = hone::Journal{folder / "j"}};
  hone::Rng rng(1);
  std::size_t size = 0;
  for (int kill = 0; kill < 8; ++kill) {
    const Child child([&] { return rich_study(options), 0; });
    size += 3'000 + rng.below(9'000);
    REQUIRE(eventually([&] { return contents_of(folder / "j").size() >= size; }));
  }
  CHECK(essence(rich_study(options)) == essence(rich_study({.max_trials = 400})));
}

TEST_CASE("a point that always kills the program is given up, and the search ends") {
  const ScratchFolder folder;
  const auto run = [&] {
    return search([](const hone::Params& p) { return p.get<int>("n") == 2 ? std::raise(SIGKILL) : 1.0; },
                  hone::Space{hone::param("n", hone::Int{1, 4})}, hone::Grid{},
                  {.journal = hone::Journal{folder / "j"}});
  };
  for (int attempt = 0; attempt < 3; ++attempt) CHECK(Child([&] { return run(), 0; }).wait() == -SIGKILL);
  const auto trials = run();
  CHECK((trials.count(hone::TrialState::complete) == 3 &&
         trials[1].error == "the process died 3 times during this trial"));
}

TEST_CASE("a trial that was asked to stop runs again, however often that happens") {
  const ScratchFolder folder;
  std::atomic<bool> flag = false;
  for (int run = 0; run < 6; ++run) {
    hone::Study study{
        unit_cube(1), hone::Grid{}, {.max_trials = 1, .stop = flag, .journal = hone::Journal{folder / "j"}}};
    const auto trial = study.ask();
    REQUIRE((trial && trial->number == 0));
    flag = run < 5;
    study.context(*trial).stop_requested();
    study.tell(*trial, 1);
    flag = false;
  }
  CHECK(hone::load_trials(folder / "j").best().value == 1);
}

TEST_CASE("a used-up space resumes without a call or a write, and a search that gave up tries again") {
  const ScratchFolder folder;
  const hone::Space bools{hone::param("a", hone::Bool{}), hone::param("b", hone::Bool{})};
  int calls = 0;
  const auto counted = [&](const hone::Params&) { return ++calls; };
  search(counted, bools, hone::Tpe{}, {.journal = hone::Journal{folder / "j"}});
  const std::string before = contents_of(folder / "j");
  CHECK(search(counted, bools, hone::Tpe{}, {.journal = hone::Journal{folder / "j"}}).stop_reason() ==
        hone::StopReason::exhausted);
  CHECK((calls == 4 && contents_of(folder / "j") == before));

  CHECK(search([](const hone::Params&) { return hone::not_a_number; }, unit_cube(1), hone::Tpe{},
               {.journal = hone::Journal{folder / "k"}})
            .size() == 50);
  CHECK(search(bowl, unit_cube(1), hone::Tpe{}, {.journal = hone::Journal{folder / "k"}})
            .count(hone::TrialState::complete) == 100);
}

TEST_CASE("damage and foreign files get a clear error, and stay as they were") {
  const ScratchFolder folder;
  const hone::Options options{.max_trials = 5, .journal = hone::Journal{folder / "j"}};
  rich_study(options);
  const std::string whole = contents_of(folder / "j");
  const auto refused = [&](const std::string& text, const std::string& cause) {
    save_text(folder / "j", text);
    REQUIRE_THROWS_WITH(rich_study(options), mentions(cause));
    REQUIRE(contents_of(folder / "j") == text);
  };
  for (std::size_t at = 20; at + 1 < whole.size(); at += 13) {
    std::string damaged = whole;
    damaged[at] ^= 1;
    refused(damaged, fmt::format("damaged at line {}",
                                 1 + std::count(whole.begin(), whole.begin() + hone::detail::to_index(at), '\n')));
  }
  refused("my only copy of something", "not a hone journal");
  refused("{\"op_code\":0}\n", "not a hone journal");
  refused(hone::detail::with_checksum(R"({"hone_journal":2})"), "format version 2");
  refused(whole + whole.substr(whole.rfind('\n', whole.size() - 2) + 1), "trial 4 finishes without having started");
  refused(whole + hone::detail::with_checksum("{\"x\":" + std::string(100'000, '[') + std::string(100'000, ']') + "}"),
          "nested too deeply");
  CHECK_THROWS_WITH(rich_study({.journal = hone::Journal{folder / "no/folder"}}), mentions("No such file"));
  CHECK_THROWS_WITH(hone::load_trials(folder / "."), mentions("not a regular file"));
}

TEST_CASE("a journal that an editor has saved still resumes") {
  const ScratchFolder folder;
  rich_study({.max_trials = 3, .journal = hone::Journal{folder / "j"}});
  std::string edited = "\xef\xbb\xbf";
  for (const char c : contents_of(folder / "j") + '\n') edited += c == '\n' ? "\r\n" : std::string(1, c);
  save_text(folder / "j", edited);
  rich_study({.max_trials = 6, .journal = hone::Journal{folder / "j"}});
  CHECK(essence(hone::load_trials(folder / "j")) == essence(rich_study({.max_trials = 6})));
}

TEST_CASE("another study is refused, with what differs") {
  const ScratchFolder folder;
  const hone::Journal journal{folder / "j"};
  const auto kind = hone::param("kind", hone::Choice{"a", "b"});
  const auto x = hone::param("x", hone::Real{0, 1});
  const auto open = [&](const hone::Space<hone::Params>& space, hone::Options options = {},
                        const hone::AnySearcher& searcher = hone::Tpe{}) {
    options.journal = journal;
    hone::Study(space, searcher, options).ask();
  };
  open(hone::Space{kind, x});
  const std::string before = contents_of(journal.path);
  CHECK_THROWS_WITH(open(hone::Space{hone::param("kind", hone::Choice{"b", "a", "c"}), x}),
                    mentions("'kind' was") && mentions(R"(["b","a","c"])"));
  CHECK_THROWS_WITH(open(hone::Space{kind, hone::param("x", hone::Real{0.5, 2})}), mentions("'x' was"));
  CHECK_THROWS_WITH(open(hone::Space{kind, x, hone::param("y", hone::Bool{})}), mentions("'y' was null"));
  CHECK_THROWS_WITH(open(hone::Space{x, kind}), mentions("another order"));
  CHECK_THROWS_WITH(open(hone::Space{kind, x}, {.direction = hone::Direction::maximize}), mentions("maximize"));
  CHECK_THROWS_WITH(open(hone::Space{kind, x}, {.seed = 5}), mentions("seed was 0 and is now 5"));
  CHECK_THROWS_WITH(open(hone::Space{kind, x}, {.fingerprint = {{"model", 2}}}),
                    mentions("model was null and is now 2"));
  CHECK_THROWS_WITH(open(hone::Space{kind, x}, {}, hone::Grid{}), mentions(R"(searcher was "Tpe" and is now "Grid")"));
  CHECK_THROWS_WITH(open(hone::Space{kind, x}, {}, hone::Tpe{.candidates = 5}),
                    mentions("searcher.candidates was 24 and is now 5"));
  CHECK_THROWS_WITH(open(hone::Space{hone::param("f", hone::Choice{&bowl})}),
                    mentions("'f' has options without labels"));
  CHECK_THROWS_WITH(open(hone::Space{hone::param("f", hone::Choice{"\xff"})}), mentions("not UTF-8"));
  CHECK(contents_of(journal.path) == before);
}

TEST_CASE("an estimator is compared only as far as the journal records it") {
  const ScratchFolder folder;
  const auto open = [&](const std::string& name, const hone::NamedValues& fingerprint) {
    hone::Study(unit_cube(1), hone::Grid{}, {.fingerprint = fingerprint, .journal = hone::Journal{folder / name}});
  };
  open("without", {});
  CHECK_NOTHROW(open("without", {{"estimator", "Svr"}, {"estimator.c", 1}}));
  CHECK_THROWS_WITH(open("without", {{"estimators", 2}}), mentions("estimators was null"));
  open("with", {{"estimator", "Svr"}, {"estimator.c", 1}});
  CHECK_NOTHROW(open("with", {{"estimator", "Svr"}, {"estimator.c", 1}, {"estimator.gamma", 1}}));
  CHECK_THROWS_WITH(open("with", {{"estimator", "Ridge"}, {"estimator.c", 1}}), mentions("estimator was"));
  CHECK_THROWS_WITH(open("with", {{"estimator", "Svr"}, {"estimator.c", 2}}), mentions("estimator.c was 1"));
}

TEST_CASE("a second writer is refused while the first lives, though a reader is not") {
  const ScratchFolder folder;
  const auto open = [&] { return hone::Study(unit_cube(1), hone::Grid{}, {.journal = hone::Journal{folder / "j"}}); };
  {
    auto first = open();
    first.ask();
    CHECK(hone::load_trials(folder / "j").count(hone::TrialState::running) == 1);
    CHECK_THROWS_WITH(open(), mentions("another study in this program"));
    CHECK(Child([&] { return open(), 0; }).wait() == 99);
  }
  Child holder([&] {
    const auto study = open();
    if (::fork() == 0) {  // a child of the user's own, which outlives its parent
      eventually([&] { return !std::filesystem::exists(folder / "j"); });
      return 0;
    }
    save_text(folder / "ready", "");
    return ::pause();
  });
  REQUIRE(eventually([&] { return std::filesystem::exists(folder / "ready"); }));
  CHECK_THROWS_WITH(open(), mentions("being written by process"));
  holder.send(SIGKILL);
  holder.wait();
  CHECK(open().ask()->number == 0);
}

TEST_CASE("a full disk gets a clear error, and leaves whole lines") {
  const ScratchFolder folder;
  const hone::Options options{.max_trials = 30, .journal = hone::Journal{folder / "j"}};
  for (const rlim_t room : {2000U, 2200U}) {
    Child cramped([&] {
      std::signal(SIGXFSZ, SIG_IGN);
      const rlimit limit{room, room};
      ::setrlimit(RLIMIT_FSIZE, &limit);
      try {
        rich_study(options);
      } catch (const hone::Error& error) {
        save_text(folder / "error", error.what());
      }
      return 0;
    });
    cramped.wait();
    CHECK_THAT(contents_of(folder / "error"), mentions("cannot write") && mentions("File too large"));
    CHECK(contents_of(folder / "j").ends_with("}\n"));
  }
  CHECK(essence(rich_study(options)) == essence(rich_study({.max_trials = 30})));
}

TEST_CASE("trials are imported by name, with a report of what no longer fits") {
  const hone::Space before{hone::param("kind", hone::Choice{"a", "b"}), hone::param("x", hone::Int{0, 2}),
                           hone::param("old", hone::Bool{})};
  const auto earlier = search([](const hone::Params& p) { return p.get<double>("x"); }, before, hone::Grid{});
  const hone::Space after{hone::param("x", hone::Real{0.5, 3}), hone::param("kind", hone::Choice{"b", "a", "c"}),
                          hone::param("new", hone::Int{1, 5})};

  const auto bare = hone::import_trials(earlier, after, {{"old", true}});
  CHECK(bare.start.empty());
  CHECK_THAT(bare.misfits.at(1).reason, mentions("'x' is 0"));
  CHECK_THAT(bare.misfits.at(2).reason, mentions("no parameter 'old'"));
  CHECK_THAT(bare.misfits.at(3).reason, mentions("'new' is new"));

  const auto imported = hone::import_trials(earlier, after, {{"old", true}, {"new", 4}});
  CHECK((imported.start.size() == 4 && imported.misfits.size() == 8));
  const auto trials =
      search([](const hone::Params&) { return 9.0; }, after, hone::Tpe{}, {.max_trials = 5, .start = imported.start});
  CHECK((trials.best().params.text() == "x=1, kind=a, new=4" && trials.best().value == 1 && trials[4].value == 9));
}

// The file must never be written again: it stands for what users have stored.
TEST_CASE("a version 1 journal opens whole, and resumes") {
  const std::filesystem::path fixture = HONE_TESTS_DIR "/storage/version1.jsonl";
  std::string lines;
  for (const std::string& line : essence(hone::load_trials(fixture))) lines += line + '\n';
  CHECK(lines == contents_of(HONE_TESTS_DIR "/storage/version1.txt"));

  const ScratchFolder folder;
  std::filesystem::copy_file(fixture, folder / "j");
  const auto trials = rich_study({.max_trials = 12, .journal = hone::Journal{folder / "j"}});
  CHECK((trials.size() == 12 && trials.history().pending().empty()));
}
