#include <csignal>
#include <fcntl.h>
#include <filesystem>
#include <functional>
#include <optional>
#include <sched.h>
#include <string>

#include <hone/journal.hpp>
#include <hone/searchers/grid.hpp>

#include "support/searchers.hpp"
#include "support/system.hpp"

namespace {

hone::Study<hone::Params> open_writer(const std::filesystem::path& path) {
  return {unit_cube(1), hone::Grid{}, {.journal = hone::Journal{path}}};
}

constexpr int was_refused = 3;
constexpr int no_namespaces = 77;

int try_to_write(const std::filesystem::path& path) {
  try {
    open_writer(path);
  } catch (const hone::Error& error) {
    return std::string(error.what()).find("is being written by") == std::string::npos ? 1 : was_refused;
  }
  return 0;
}

// Runs `work` as process 1 of a new PID namespace, as in a container. To be called in a Child.
int in_pid_namespace(const std::function<int()>& work) {
  if (::unshare(CLONE_NEWPID) != 0 && ::unshare(CLONE_NEWUSER | CLONE_NEWPID) != 0) return no_namespaces;
  return Child(work).wait();
}

bool lock_byte(int file, int command, off_t byte) {
  struct flock region{};
  region.l_type = F_WRLCK;
  region.l_start = byte;
  region.l_len = 1;
  return ::fcntl(file, command, &region) == 0;
}

}  // namespace

TEST_CASE("the lock holds between PID namespaces, also after the writer has read its own journal") {
  if (Child([] { return in_pid_namespace([] { return 0; }); }).wait() == no_namespaces) {
    WARN("skipped: this system does not permit PID namespaces");
    return;
  }
  const bool writer_inside = GENERATE(false, true);
  const ScratchFolder folder;
  const auto write = [&] {
    auto study = open_writer(folder / "j");
    study.ask();
    hone::load_trials(folder / "j");
    save_text(folder / "ready", contents_of(folder / "j"));
    eventually([&] { return std::filesystem::exists(folder / "done"); });
    ::_exit(0);  // without letting go of anything
    return 1;
  };
  const auto intrude = [&] { return try_to_write(folder / "j"); };
  Child writer([&] { return writer_inside ? in_pid_namespace(write) : write(); });
  REQUIRE(eventually([&] { return !contents_of(folder / "ready").empty(); }));
  CHECK(intrude() == was_refused);
  CHECK(Child([&] { return in_pid_namespace(intrude); }).wait() == was_refused);
  CHECK(contents_of(folder / "j") == contents_of(folder / "ready"));
  save_text(folder / "done", "");
  CHECK(writer.wait() == 0);
  CHECK(Child([&] { return in_pid_namespace(intrude); }).wait() == 0);
}

// The first release locks byte 0 for its process, and the byte at twice its id for its open file.
TEST_CASE("a writer of the first release and one of this release exclude each other") {
  const ScratchFolder folder;
  const auto open_file = [&] { return ::open((folder / "j").c_str(), O_RDWR | O_CREAT, 0600); };
  {
    const auto study = open_writer(folder / "j");
    CHECK(Child([&] { return lock_byte(open_file(), F_SETLK, 0) ? 0 : was_refused; }).wait() == was_refused);
  }
  const bool has_read_its_journal = GENERATE(false, true);
  const Child release([&] {
    const int file = open_file();
    if (!lock_byte(file, F_SETLK, 0) || !lock_byte(file, F_OFD_SETLK, 2 * off_t{::getpid()})) return 1;
    if (has_read_its_journal) ::close(open_file());
    save_text(folder / "ready", "");
    return ::pause();
  });
  REQUIRE(eventually([&] { return std::filesystem::exists(folder / "ready"); }));
  CHECK(try_to_write(folder / "j") == was_refused);
}

TEST_CASE("the lock ends with its study, though a forked child lives on") {
  const ScratchFolder folder;
  std::optional<hone::Study<hone::Params>> study = open_writer(folder / "j");
  const Child child([] { return ::pause(); });
  study.reset();
  CHECK(try_to_write(folder / "j") == 0);
}

TEST_CASE("the lock moves to a copy that replaces the journal, unless another writer has taken that") {
  const ScratchFolder folder;
  auto first = open_writer(folder / "j");
  save_text(folder / "j", contents_of(folder / "j"));
  first.ask();
  CHECK(try_to_write(folder / "j") == was_refused);

  save_text(folder / "j", contents_of(folder / "j"));
  const auto second = open_writer(folder / "j");
  CHECK_THROWS_WITH(first.ask(), mentions("is being written by") && mentions("j.rescued-"));
}
