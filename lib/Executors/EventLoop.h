// libuv's loop and handles, closed when their owners go.
#pragma once

#include <array>
#include <functional>
#include <memory>
#include <utility>
#include <uv.h>

namespace dialc {

class EventLoop {
public:
  EventLoop() { uv_loop_init(&loop); }
  EventLoop(const EventLoop &) = delete;
  EventLoop &operator=(const EventLoop &) = delete;
  ~EventLoop() {
    poll();
    uv_loop_close(&loop);
  }

  uv_loop_t *get() { return &loop; }
  /// Sleeps until something has happened.
  void wait() { uv_run(&loop, UV_RUN_ONCE); }
  /// Deals with what has happened, and does not sleep.
  void poll() { uv_run(&loop, UV_RUN_NOWAIT); }

private:
  uv_loop_t loop{};
};

/// libuv uses a handle until the turn of the loop after it is closed, so it is freed then.
struct HandleCloser {
  template <typename Type> void operator()(Type *handle) const {
    uv_close(reinterpret_cast<uv_handle_t *>(handle),
             [](uv_handle_t *closed) { delete reinterpret_cast<Type *>(closed); });
  }
};

template <typename Type> using Handle = std::unique_ptr<Type, HandleCloser>;

/// The caller must initialise it before it is closed.
template <typename Type> Handle<Type> makeHandle(void *owner) {
  Handle<Type> handle(new Type{});
  handle->data = owner;
  return handle;
}

inline Handle<uv_signal_t> watchSignal(EventLoop &loop, int number, void *owner,
                                       uv_signal_cb then) {
  Handle<uv_signal_t> handle = makeHandle<uv_signal_t>(owner);
  uv_signal_init(loop.get(), handle.get());
  uv_signal_start(handle.get(), then, number);
  return handle;
}

/// Calls `onRead` of the stream's owner with each piece, and with none at the end.
template <typename Owner, typename Stream> void startReading(Stream *stream) {
  auto allocate = [](uv_handle_t *, size_t, uv_buf_t *buffer) {
    static std::array<char, 1 << 16> space;
    *buffer = uv_buf_init(space.data(), space.size());
  };
  auto read = [](uv_stream_t *from, ssize_t count, const uv_buf_t *buffer) {
    if (count != 0)
      static_cast<Owner *>(from->data)
          ->onRead({buffer->base, static_cast<size_t>(std::max<ssize_t>(count, 0))});
  };
  uv_read_start(reinterpret_cast<uv_stream_t *>(stream), allocate, read);
}

class Timer {
public:
  explicit Timer(EventLoop &loop) : handle(makeHandle<uv_timer_t>(this)) {
    uv_timer_init(loop.get(), handle.get());
  }
  Timer(const Timer &) = delete;
  Timer &operator=(const Timer &) = delete;

  void start(double seconds, std::function<void()> then) {
    constexpr double longest = 1e15;
    action = std::move(then);
    uv_update_time(handle->loop);
    uv_timer_start(handle.get(), onTimeout,
                   static_cast<uint64_t>(std::min(seconds * 1000, longest)), 0);
  }
  void stop() { uv_timer_stop(handle.get()); }

private:
  static void onTimeout(uv_timer_t *timer) {
    // Timers run before the loop sleeps, and it must not sleep on what the action has done.
    uv_stop(timer->loop);
    std::exchange(static_cast<Timer *>(timer->data)->action, nullptr)();
  }

  Handle<uv_timer_t> handle;
  std::function<void()> action;
};

} // namespace dialc
