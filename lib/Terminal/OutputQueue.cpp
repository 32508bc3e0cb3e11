#include "Terminal/OutputQueue.h"

#include "llvm/Support/raw_ostream.h"

namespace dialc {

void OutputQueue::add(raw_ostream &stream, StringRef text) {
  if (text.empty())
    return;
  if (waiting.empty() || waiting.back().first != &stream)
    waiting.emplace_back(&stream, "");
  waiting.back().second += text;
  backlogBytes += text.size();
}

void OutputQueue::write(const Pieces &pieces) {
  for (const auto &[stream, text] : pieces)
    (*stream << text).flush();
}

void OutputQueue::send() {
  if (waiting.empty() || !sending.empty())
    return;
  sending = std::exchange(waiting, {});
  request.data = this;
  auto work = [](uv_work_t *job) { write(static_cast<OutputQueue *>(job->data)->sending); };
  auto done = [](uv_work_t *job, int) {
    auto &self = *static_cast<OutputQueue *>(job->data);
    for (const auto &[stream, text] : std::exchange(self.sending, {}))
      self.backlogBytes -= text.size();
  };
  uv_queue_work(loop.get(), &request, work, done);
}

void OutputQueue::drain() {
  while (!sending.empty())
    loop.wait();
  write(std::exchange(waiting, {}));
  backlogBytes = 0;
}

} // namespace dialc
