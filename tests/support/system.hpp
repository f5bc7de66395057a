// Files and processes of a test's own.
#pragma once

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <functional>
#include <sstream>
#include <string>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

class ScratchFolder {
 public:
  ScratchFolder() {
    std::string pattern = (std::filesystem::temp_directory_path() / "hone-test-XXXXXX").string();
    path_ = ::mkdtemp(pattern.data());
  }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder() { std::filesystem::remove_all(path_); }

  std::filesystem::path operator/(const std::string& name) const { return path_ / name; }

 private:
  std::filesystem::path path_;
};

inline std::string contents_of(const std::filesystem::path& path) {
  std::ostringstream text;
  text << std::ifstream(path, std::ios::binary).rdbuf();
  return text.str();
}

inline void save_text(const std::filesystem::path& path, const std::string& text) {
  std::filesystem::create_directories(path.parent_path());
  std::filesystem::remove(path);  // a file that is truncated instead gets flushed to disk on closing
  std::ofstream(path, std::ios::binary) << text;
}

// Runs `work` in a forked process, whose exit code is its result.
class Child {
 public:
  explicit Child(const std::function<int()>& work) : id_((std::fflush(nullptr), ::fork())) {
    if (id_ != 0) return;
    for (const int signal : {SIGINT, SIGABRT, SIGSEGV}) std::signal(signal, SIG_DFL);  // Catch2 has handlers
    try {
      ::_exit(work());
    } catch (...) {
      ::_exit(99);
    }
  }
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child() {
    send(SIGKILL);
    wait();
  }

  void send(int signal) const {
    if (id_ > 0) ::kill(id_, signal);
  }

  // The exit code, or minus the signal.
  int wait() {
    int status = 0;
    if (id_ > 0) ::waitpid(std::exchange(id_, 0), &status, 0);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
  }

 private:
  pid_t id_;
};

// False if it does not come true within 20 seconds.
inline bool eventually(const std::function<bool()>& condition) {
  for (int tries = 0; tries < 10'000; ++tries) {
    if (condition()) return true;
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
  return false;
}

inline bool is_running(pid_t process) {
  const std::string status = contents_of("/proc/" + std::to_string(process) + "/stat");
  return !status.empty() && status.find(") Z") == std::string::npos;
}
