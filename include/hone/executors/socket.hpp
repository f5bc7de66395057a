// The connection to a worker process.
#pragma once

#include <array>
#include <cerrno>
#include <cstddef>
#include <cstring>
#include <fcntl.h>
#include <functional>
#include <string>
#include <sys/socket.h>
#include <sys/time.h>
#include <utility>

#include <hone/executors/remote.hpp>
#include <hone/support/error.hpp>
#include <hone/support/posix.hpp>

namespace hone::detail {

// One end of a pair of local sockets. Sending to a dead peer does nothing: the next `receive` tells.
class Socket final : public Channel {
 public:
  explicit Socket(Descriptor descriptor = Descriptor()) : descriptor_(std::move(descriptor)) {}

  static std::pair<Socket, Socket> pair() {
    std::array<int, 2> ends{};
    if (::socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) != 0)
      fail("cannot connect to a worker: {}", last_system_error());
    return {adopt(ends[0]), adopt(ends[1])};
  }

  int get() const { return descriptor_.get(); }

  // The peer sees the end of the stream, even if a forked child still has this end open.
  void hang_up() const { ::shutdown(get(), SHUT_RDWR); }

  // A wait for the peer asks `condition` ten times a second, and hangs up once that is false.
  void wait_only_while(std::function<bool()> condition) {
    keep_waiting_ = std::move(condition);
    const timeval interval{0, 100'000};
    for (const int option : {SO_RCVTIMEO, SO_SNDTIMEO})
      ::setsockopt(get(), SOL_SOCKET, option, &interval, sizeof interval);
  }

  void send(const std::string& message) override {
    const std::string framed = to_wire(message);
    for (std::size_t done = 0; done < framed.size();) {
      const auto count =
          transfer([&] { return ::send(get(), framed.data() + done, framed.size() - done, MSG_NOSIGNAL); });
      if (count <= 0) return;
      done += to_size(count);
    }
  }

  std::string receive() override {
    std::size_t size = 0;
    if (!read(&size, sizeof size)) return {};
    std::string message(size, '\0');
    return read(message.data(), size) ? message : std::string();
  }

  void send_socket(const Socket& socket) const {
    Envelope envelope;
    cmsghdr* header = CMSG_FIRSTHDR(&envelope.message);
    header->cmsg_level = SOL_SOCKET;
    header->cmsg_type = SCM_RIGHTS;
    header->cmsg_len = CMSG_LEN(sizeof(int));
    const int number = socket.get();
    std::memcpy(CMSG_DATA(header), &number, sizeof number);
    transfer([&] { return ::sendmsg(get(), &envelope.message, MSG_NOSIGNAL); });
  }

  Socket receive_socket() const {
    Envelope envelope;
    int number = -1;
    if (transfer([&] { return ::recvmsg(get(), &envelope.message, 0); }) > 0) {
      if (const cmsghdr* header = CMSG_FIRSTHDR(&envelope.message))
        std::memcpy(&number, CMSG_DATA(header), sizeof number);
    }
    return adopt(number);
  }

 private:
  // One byte, with room for a descriptor beside it.
  struct Envelope {
    char byte = 0;
    iovec payload{&byte, 1};
    alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(int))> control{};
    msghdr message{};

    Envelope() {
      message.msg_iov = &payload;
      message.msg_iovlen = 1;
      message.msg_control = control.data();
      message.msg_controllen = control.size();
    }
  };

  static Socket adopt(int number) {
    ::fcntl(number, F_SETFD, FD_CLOEXEC);
    return Socket(Descriptor(number));
  }

  template <class Call>
  ssize_t transfer(const Call& call) const {
    while (true) {
      const ssize_t count = call();
      if (count >= 0 || (errno != EINTR && errno != EAGAIN)) return count;
      if (keep_waiting_ && !keep_waiting_()) return hang_up(), -1;
    }
  }

  bool read(void* target, std::size_t size) const {
    for (std::size_t done = 0; done < size;) {
      const auto count = transfer([&] { return ::recv(get(), static_cast<char*>(target) + done, size - done, 0); });
      if (count <= 0) return false;
      done += to_size(count);
    }
    return true;
  }

  Descriptor descriptor_;
  std::function<bool()> keep_waiting_;
};

}  // namespace hone::detail
