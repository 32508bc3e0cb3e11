#include "ResponseBody.h"

#include "Basic/Text.h"

#include "llvm/Support/raw_ostream.h"

#include <cerrno>

namespace dialc {

ResponseBody::ResponseBody(raw_ostream &out) : out(out) {
  constexpr int eitherHeader = 32;
  inflateInit2(&stream, MAX_WBITS + eitherHeader);
}

ResponseBody::~ResponseBody() {
  inflateEnd(&stream);
  if (converter)
    iconv_close(*converter);
}

void ResponseBody::readHeader(StringRef line) {
  std::string lowered = line.lower();
  auto [name, value] = StringRef(lowered).split(':');
  if (name == "content-encoding" && value.trim() != "identity")
    encoding = value.trim();
  std::string charset = value.split("charset=").second.split(';').first.trim(" \t\r\n\"").str();
  if (name != "content-type" || converter || charset.empty() || charset == "utf-8")
    return;
  // A body in a charset that nobody knows, such as `binary`, stays as it is.
  if (iconv_t opened = iconv_open("UTF-8", charset.c_str());
      reinterpret_cast<intptr_t>(opened) != -1)
    converter = opened;
}

void ResponseBody::append(StringRef bytes) {
  if (encoding.empty())
    return write(bytes);
  if (encoding != "gzip" && encoding != "x-gzip" && encoding != "deflate")
    problem = "its body has the encoding " + quote(encoding) + ", which dialc cannot read";
  stream.next_in = const_cast<Bytef *>(bytes.bytes_begin());
  stream.avail_in = bytes.size();
  while (problem.empty() && (stream.avail_in > 0 || (isInStream && stream.avail_out == 0))) {
    std::array<char, 1 << 16> buffer;
    stream.next_out = reinterpret_cast<Bytef *>(buffer.data());
    stream.avail_out = buffer.size();
    int status = inflate(&stream, Z_NO_FLUSH);
    write({buffer.data(), buffer.size() - stream.avail_out});
    isInStream = status != Z_STREAM_END;
    // A gzip file may hold several streams.
    if (!isInStream)
      inflateReset(&stream);
    else if (status != Z_OK && status != Z_BUF_ERROR)
      problem = "its " + encoding + " stream is damaged";
  }
}

void ResponseBody::finish() {
  if (isInStream && problem.empty())
    problem = "its " + encoding + " stream is cut";
  if (!pending.empty())
    out << "\uFFFD";
}

void ResponseBody::write(StringRef bytes) {
  if (!converter)
    return (out << bytes).flush();
  pending += bytes;
  char *in = pending.data();
  size_t left = pending.size();
  for (int error = 0; left > 0 && error != EINVAL;) {
    std::array<char, 1 << 14> buffer;
    char *end = buffer.data();
    size_t room = buffer.size();
    error = iconv(*converter, &in, &left, &end, &room) == npos ? errno : 0;
    out << StringRef(buffer.data(), end - buffer.data());
    if (error == EILSEQ) {
      out << "\uFFFD";
      ++in;
      --left;
    }
  }
  pending.erase(0, pending.size() - left);
  out.flush();
}

} // namespace dialc
