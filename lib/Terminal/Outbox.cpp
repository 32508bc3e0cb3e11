#include "Terminal/Outbox.h"

#include "llvm/Support/raw_ostream.h"

namespace dialc {

void Outbox::add(raw_ostream &stream, StringRef text) {
  if (text.empty())
    return;
  if (waiting.empty() || waiting.back().first != &stream)
    waiting.emplace_back(&stream, "");
  waiting.back().second += text;
  backlogBytes += text.size();
}

void Outbox::write(const Pieces &pieces) {
  for (const auto &[stream, text] : pieces)
    (*stream << text).flush();
}

void Outbox::send() {
  if (waiting.empty() || !sending.empty())
    return;
  sending = std::exchange(waiting, {});
  request.data = this;
  auto work = [](uv_work_t *job) { write(static_cast<Outbox *>(job->data)->sending); };
  auto done = [](uv_work_t *job, int) {
    auto &self = *static_cast<Outbox *>(job->data);
    for (const auto &[stream, text] : std::exchange(self.sending, {}))
      self.backlogBytes -= text.size();
  };
  uv_queue_work(loop.get(), &request, work, done);
}

void Outbox::drain() {
  while (!sending.empty())
    loop.wait();
  write(std::exchange(waiting, {}));
  backlogBytes = 0;
}

} // namespace dialc
