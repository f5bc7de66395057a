// Plays macOS, where only F_FULLFSYNC reaches the drive, and where some file systems refuse it.
#include <fcntl.h>
#include <unistd.h>

namespace {
int full_sync_command = F_GETFD;  // a command that succeeds
int plain_syncs = 0;
int counted_fsync(int /*file*/) { return ++plain_syncs, 0; }
}  // namespace

#undef F_FULLFSYNC
#define F_FULLFSYNC full_sync_command
#define fsync counted_fsync  // NOLINT(readability-identifier-naming)

#include <hone/storage/locked_file.hpp>

#include "support/system.hpp"

int main() {
  const ScratchFolder folder;
  hone::detail::LockedFile file(folder / "j", "");
  file.continue_at(0);
  file.append("a");
  file.flush();
  if (plain_syncs != 0) return 1;
  full_sync_command = -1;
  file.append("b");
  file.flush();
  return plain_syncs == 1 ? 0 : 2;
}
