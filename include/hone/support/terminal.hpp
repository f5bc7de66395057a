// Asking the terminal for its width.
#pragma once

#include <cstddef>
#include <cstdlib>
#include <string_view>

#include <hone/support/platform.hpp>

#if HONE_POSIX
#include <sys/ioctl.h>
#include <unistd.h>
#endif

namespace hone::detail {

// The width of the terminal on stderr, or 0 if that is not one that can redraw a line.
inline std::size_t terminal_width() {
#if HONE_POSIX
  const char* kind = std::getenv("TERM");
  winsize size{};
  if ((kind != nullptr && kind == std::string_view("dumb")) || ::ioctl(STDERR_FILENO, TIOCGWINSZ, &size) != 0) return 0;
  return size.ws_col > 0 ? size.ws_col : 80;
#else
  return 0;
#endif
}

}  // namespace hone::detail
