// The libFuzzer entry. The build defines ORACLE as one of the functions of Oracles.h.
#include "Support/Library.h"
#include "Support/Oracles.h"
#include "Support/TestFileOracle.h"

#include "llvm/Support/ErrorHandling.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer names it.
extern "C" int LLVMFuzzerTestOneInput(const char *data, size_t size) {
  if (std::string fault = dialc::ORACLE({data, size}); !fault.empty())
    llvm::report_fatal_error(llvm::Twine(fault));
  return 0;
}
