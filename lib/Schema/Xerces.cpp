#include "Schema/Xerces.h"

#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/ErrorHandling.h"

#include <xercesc/framework/MemBufInputSource.hpp>
#include <xercesc/framework/XMLGrammarPoolImpl.hpp>
#include <xercesc/framework/psvi/XSSimpleTypeDefinition.hpp>
#include <xercesc/parsers/SAX2XMLReaderImpl.hpp>
#include <xercesc/validators/datatype/DatatypeValidator.hpp>

#include <mutex>

namespace dialc {
namespace {

using namespace xercesc;

std::u16string widen(StringRef text) {
  SmallVector<llvm::UTF16, 64> wide;
  llvm::convertUTF8ToUTF16String(text, wide);
  return {wide.begin(), wide.end()};
}

/// It lives until the process ends, since tearing it down would only cost time.
XMLGrammarPool *load(StringRef xsd) {
  static std::once_flag started;
  std::call_once(started, [] { XMLPlatformUtils::Initialize(); });
  auto *pool = new XMLGrammarPoolImpl;
  SAX2XMLReaderImpl reader(XMLPlatformUtils::fgMemoryManager, pool);
  reader.setFeature(XMLUni::fgXercesDisableDefaultEntityResolution, true);
  MemBufInputSource input(xsd.bytes_begin(), xsd.size(), "schema");
  if (!reader.loadGrammar(input, Grammar::SchemaGrammarType, true) || reader.getErrorCount() > 0)
    llvm::report_fatal_error("a compiled-in schema is invalid");
  return pool;
}

} // namespace

StringRef schemaText(Language language) {
  if (language == Language::Wuce)
    return
#include "schema/wuce.xsd.inc"
        ;
  return
#include "schema/dial.xsd.inc"
      ;
}

XSModel &modelOf(Language language) {
  static std::array<XMLGrammarPool *, 2> pools{};
  XMLGrammarPool *&pool = pools[static_cast<size_t>(language)];
  if (!pool)
    pool = load(schemaText(language));
  bool changed = false;
  return *pool->getXSModel(changed);
}

bool askXerces(Language language, StringRef type, StringRef value) {
  static std::mutex mutex;
  std::lock_guard lock(mutex);
  XSTypeDefinition *definition = modelOf(language).getTypeDefinition(widen(type).c_str(), u"");
  DatatypeValidator &validator =
      *static_cast<XSSimpleTypeDefinition *>(definition)->getDatatypeValidator();
  std::u16string text = widen(value);
  // A scanner would do this before it called the validator.
  if (validator.getWSFacet() == DatatypeValidator::COLLAPSE)
    XMLString::collapseWS(text.data());
  try {
    validator.validate(text.c_str());
    return true;
  } catch (const XMLException &) {
    return false;
  }
}

} // namespace dialc
