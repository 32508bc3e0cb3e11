#include "Files/SchemaFile.h"

#include "Schema/EnvelopeValidation.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <dlfcn.h>

namespace dialc {

Expected<std::unique_ptr<XmlSchema>> loadSchema(StringRef path) {
  std::string program = llvm::sys::fs::getMainExecutable("dialc", nullptr);
  std::string modulePath = llvm::sys::path::parent_path(program).str() + "/../lib/dialc/xerces.so";
  void *module = dlopen(modulePath.c_str(), RTLD_LAZY);
  void *entry = module ? dlsym(module, "dialcLoadXmlSchema") : nullptr;
  if (!entry)
    return failure("--schema needs dialc's Xerces module: " + StringRef(dlerror()));

  std::string error;
  std::unique_ptr<XmlSchema> schema(
      reinterpret_cast<decltype(&dialcLoadXmlSchema)>(entry)(path.str().c_str(), error));
  if (schema && !schema->declares(rootNameOf(Language::Dial)) &&
      !schema->declares(rootNameOf(Language::Wuce)))
    error = "it declares neither <dial> nor <wuce>";
  if (!error.empty())
    return failure("cannot use the schema '" + path + "': " + error);
  return schema;
}

} // namespace dialc
