// The base protocol: each message is some header lines, an empty line, and its content.
#pragma once

#include "Basic/Failure.h"

#include <optional>

namespace dialc::lsp {

/// Cuts a stream of bytes into messages.
class Unframer {
public:
  void append(StringRef bytes);
  /// Nothing until a whole message has come. An error stands for a message that cannot be read;
  /// the next call goes on at the next `Content-Length`.
  std::optional<Expected<std::string>> next();

private:
  Error readHeader(StringRef line);

  std::string buffer;
  size_t consumed = 0;
  std::optional<size_t> length;
  bool isInHeaders = false;
  bool isInContent = false;
  bool isUtf8 = true;
  /// An error has been given for the bytes that are being passed over.
  bool isSkipping = false;
};

void writeFramed(raw_ostream &out, StringRef content);

} // namespace dialc::lsp
