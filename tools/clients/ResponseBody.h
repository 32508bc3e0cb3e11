// Turns the body of an HTTP response into UTF-8, by its Content-Encoding and its charset.
#pragma once

#include "Basic/LLVM.h"

#include <iconv.h>
#include <optional>
#include <string>
#include <zlib.h>

namespace dialc {

/// libcurl could inflate a body too, but it takes a stream that is cut for a whole one.
class ResponseBody {
public:
  explicit ResponseBody(raw_ostream &out);
  ResponseBody(const ResponseBody &) = delete;
  ResponseBody &operator=(const ResponseBody &) = delete;
  ~ResponseBody();

  void readHeader(StringRef line);
  void append(StringRef bytes);
  void finish();

  /// Why the body cannot be read; empty if it can.
  std::string problem;

private:
  void write(StringRef bytes);

  raw_ostream &out;
  std::string encoding;
  z_stream stream{};
  bool isInStream = false;
  std::optional<iconv_t> converter;
  /// The start of a character whose other bytes have not come yet.
  std::string pending;
};

} // namespace dialc
