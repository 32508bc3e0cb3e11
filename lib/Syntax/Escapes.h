// Entities and numeric references.
#pragma once

#include "Basic/Diagnostic.h"
#include "Syntax/Tree.h"

#include "llvm/Support/ConvertUTF.h"

namespace dialc {

struct Entity {
  llvm::StringLiteral written;
  char32_t character;
};

inline constexpr Entity entities[] = {
    {"&amp;", '&'}, {"&lt;", '<'}, {"&gt;", '>'}, {"&quot;", '"'}, {"&apos;", '\''}};

constexpr size_t longestReference = 32;

/// One of the five XML entities, or a numeric reference.
struct Reference {
  /// How many bytes it takes as written; 0 if there is no reference.
  size_t size = 0;
  char32_t character = 0;
};

/// The reference that `text` starts with, at its `&`.
Reference referenceAt(StringRef text);

/// Calls `visit(text, offset, fromReference)` with each stretch of plain text and each reference.
template <typename Visit> void forEachRun(StringRef written, size_t offset, Visit visit) {
  size_t done = 0;
  for (size_t at = written.find('&'); at != npos; at = written.find('&', at + 1)) {
    Reference reference = referenceAt(written.substr(at));
    if (reference.size == 0)
      continue;
    visit(written.slice(done, at), offset + done, false);
    char bytes[UNI_MAX_UTF8_BYTES_PER_CODE_POINT];
    char *end = bytes;
    llvm::ConvertCodePointToUTF8(reference.character, end);
    visit(StringRef(bytes, end - bytes), offset + at, true);
    done = at + reference.size;
  }
  visit(written.substr(done), offset + done, false);
}

/// Reports a step whose text outside CDATA has both a reference and a raw `&` or `<`.
void checkEscapes(const Item &step, Diagnostics &diagnostics);

} // namespace dialc
