// The file of `--state`: lines of JSON that are only ever appended. docs/state.md has the format.
#pragma once

#include "Basic/Failure.h"
#include "Syntax/Json.h"

#include <memory>

namespace dialc {

class StateFile {
public:
  enum class Access : uint8_t { Read, Append };

  /// To append, creates it if need be, and locks it. Changes nothing in a file that exists.
  static Expected<std::unique_ptr<StateFile>> open(StringRef path, Access access);
  StateFile(const StateFile &) = delete;
  StateFile &operator=(const StateFile &) = delete;
  ~StateFile();

  /// Calls `visit` with each record and its line. A last line that a crash cut short is no record.
  Error read(function_ref<Error(const JsonValue &, size_t)> visit);
  StringRef name() const { return path; }
  Error damaged(size_t line, const Twine &reason) const;

  void append(StringRef record) { pending.append(record).push_back('\n'); }
  /// Writes what was appended. With `durably`, returns once it is on the disk.
  Error commit(bool durably);

private:
  StateFile(StringRef path, int descriptor) : path(path), descriptor(descriptor) {}
  Error checkHeader(StringRef line) const;
  Error systemError() const;

  std::string path;
  /// -1 if a file that is only to be read does not exist.
  int descriptor;
  std::string text;
  /// The size of the whole lines.
  size_t intact = 0;
  bool prepared = false;
  std::string pending;
};

} // namespace dialc
