#include "Report/Format.h"

namespace dialc {

ArrayRef<const Format *> allFormats() {
  static const Format *const formats[] = {&textFormat, &jsonFormat};
  return formats;
}

} // namespace dialc
