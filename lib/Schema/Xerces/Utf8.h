// Between UTF-8 and Xerces' UTF-16.
#pragma once

#include <xercesc/util/TransService.hpp>

#include <string>

namespace dialc {

inline std::string narrow(const XMLCh *text) {
  if (!text || !*text)
    return {};
  return reinterpret_cast<const char *>(xercesc::TranscodeToStr(text, "UTF-8").str());
}

inline std::u16string widen(std::string_view text) {
  const auto *bytes = reinterpret_cast<const XMLByte *>(text.data());
  return text.empty() ? u"" : xercesc::TranscodeFromStr(bytes, text.size(), "UTF-8").str();
}

} // namespace dialc
