#include <string>

#include <hone/journal.hpp>
#include <hone/searchers/grid.hpp>
#include <hone/storage/byte_escapes.hpp>
#include <hone/storage/checksum.hpp>

#include "support/rich_study.hpp"
#include "support/searchers.hpp"
#include "support/system.hpp"

TEST_CASE("any bytes are escaped to what nlohmann/json takes for UTF-8, and come back") {
  const std::string edges = "a0\x7f\x80\x8f\x90\x9f\xa0\xb7\xbd\xbf\xc1\xc2\xdf\xe0\xed\xef\xf0\xf4\xf5";
  hone::Rng rng(1);
  for (int draw = 0; draw < 20'000; ++draw) {
    std::string text = draw % 50 == 0 ? std::string(hone::detail::byte_escape) : "";
    for (auto left = rng.below(5); left > 0; --left) text += edges[rng.below(edges.size())];
    const std::string escaped = hone::detail::escape_bytes(text);
    REQUIRE(nlohmann::json::accept('"' + escaped + '"'));
    REQUIRE(hone::detail::unescape_bytes(escaped) == text);
    if (text.find('\xef') == std::string::npos) REQUIRE((escaped == text) == nlohmann::json::accept('"' + text + '"'));
  }
}

TEST_CASE("fingerprints and extras that differ only in bytes that are not UTF-8 stay apart") {
  const ScratchFolder folder;
  const auto objective = [](const hone::Params&, hone::TrialContext& trial) {
    trial.set("\xe8", "cr\xe8me");
    trial.set("\xe9", "caf\xe9");
    return trial.number() == 0 ? 1.0 : throw std::runtime_error("d\xe9j\xe0 vu");
  };
  const auto run = [&](const std::string& file, const hone::NamedValues& fingerprint) {
    return hone::Study(unit_cube(1), hone::Grid{},
                       {.max_trials = 2, .fingerprint = fingerprint, .journal = hone::Journal{folder / file}})
        .run(objective);
  };
  const auto trials = run("j", {{"n\xe9", "v\xe9"}});
  CHECK(essence(hone::load_trials(folder / "j")) == essence(trials));
  CHECK(essence(run("j", {{"n\xe9", "v\xe9"}})) == essence(trials));
  CHECK_THROWS_WITH(run("j", {{"n\xe9", "v\xe8"}}), mentions("another study"));
  CHECK_THROWS_WITH(run("j", {{"n\xe8", "v\xe9"}}), mentions("another study"));
  CHECK_THROWS_WITH(run("j", {{"n\xe9", "v\uFFFD"}}), mentions("another study"));
  run("k", {{"n", "v\uFFFD"}});
  CHECK_THROWS_WITH(run("k", {{"n", "v\xe9"}}), mentions("another study"));

  // The first release stored U+FFFD for such a byte.
  const std::string text = contents_of(folder / "k");
  auto header = nlohmann::ordered_json::parse(text.substr(0, text.find('\n')));
  header.erase("crc");
  header["fingerprint"]["n"] = "v\uFFFD";
  save_text(folder / "k", hone::detail::with_checksum(header.dump()));
  CHECK(run("k", {{"n", "v\xe9"}}).size() == 2);
  CHECK_THROWS_WITH(run("k", {{"n", "w\xe9"}}), mentions("another study"));
}
