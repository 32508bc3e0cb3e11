#include "Schema/Xerces.h"

#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/ErrorHandling.h"

#include <xercesc/framework/MemBufInputSource.hpp>
#include <xercesc/framework/XMLGrammarPoolImpl.hpp>
#include <xercesc/framework/psvi/XSAnnotation.hpp>
#include <xercesc/framework/psvi/XSAttributeDeclaration.hpp>
#include <xercesc/framework/psvi/XSAttributeUse.hpp>
#include <xercesc/framework/psvi/XSComplexTypeDefinition.hpp>
#include <xercesc/framework/psvi/XSElementDeclaration.hpp>
#include <xercesc/framework/psvi/XSModelGroup.hpp>
#include <xercesc/framework/psvi/XSParticle.hpp>
#include <xercesc/framework/psvi/XSSimpleTypeDefinition.hpp>
#include <xercesc/parsers/SAX2XMLReaderImpl.hpp>
#include <xercesc/validators/datatype/DatatypeValidator.hpp>

#include <map>
#include <mutex>

namespace dialc {

using namespace xercesc;

struct ValueType {
  DatatypeValidator *validator;
};

namespace {

/// Everything that Xerces allocates lives until the process ends, since tearing it down would
/// only cost time.
struct Library {
  Library() { XMLPlatformUtils::Initialize(); }

  std::mutex mutex;
  std::vector<std::unique_ptr<XMLGrammarPoolImpl>> pools;
  std::map<DatatypeValidator *, ValueType> types;
};

Library &library() {
  static auto *instance = new Library;
  return *instance;
}

std::string narrow(const XMLCh *text) {
  std::string result;
  llvm::convertUTF16ToUTF8String(
      {reinterpret_cast<const llvm::UTF16 *>(text), XMLString::stringLen(text)}, result);
  return result;
}

std::string documentationOf(XSSimpleTypeDefinition &type) {
  XSAnnotationList *annotations = type.getAnnotations();
  if (!annotations || annotations->size() == 0)
    return {};
  std::string markup = narrow(annotations->elementAt(0)->getAnnotationString());
  return StringRef(markup).split("documentation>").second.split("</").first.str();
}

AttributeRule ruleOf(XSAttributeUse &use) {
  XSSimpleTypeDefinition &type = *use.getAttrDeclaration()->getTypeDefinition();
  AttributeRule rule{.name = narrow(use.getAttrDeclaration()->getName()),
                     .required = use.getRequired(),
                     .defaultValue = narrow(use.getConstraintValue()),
                     .expected = documentationOf(type)};
  if (StringList *choices = type.getLexicalEnumeration())
    for (XMLSize_t index = 0; index < choices->size(); ++index)
      rule.choices.push_back(narrow(choices->elementAt(index)));
  if (!XMLString::equals(type.getName(), SchemaSymbols::fgDT_STRING)) {
    DatatypeValidator *validator = type.getDatatypeValidator();
    rule.type = &library().types.try_emplace(validator, ValueType{validator}).first->second;
  }
  return rule;
}

void addElement(XSElementDeclaration &element, Vocabulary &vocabulary) {
  Tag tag = tagNamed(narrow(element.getName()));
  if (tag == Tag::Unknown)
    llvm::report_fatal_error("the schema has an element that Syntax/Tree.h lacks");
  ElementRule &rule = vocabulary.elements[static_cast<size_t>(tag)];
  rule.name = nameOf(tag);

  auto &type = *static_cast<XSComplexTypeDefinition *>(element.getTypeDefinition());
  if (XSAttributeUseList *uses = type.getAttributeUses())
    for (XMLSize_t index = 0; index < uses->size(); ++index)
      rule.attributes.push_back(ruleOf(*uses->elementAt(index)));
  if (XSParticle *content = type.getParticle()) {
    XSParticleList &choice = *content->getModelGroupTerm()->getParticles();
    for (XMLSize_t index = 0; index < choice.size(); ++index)
      rule.children.push_back(
          tagNamed(narrow(choice.elementAt(index)->getElementTerm()->getName())));
  }
}

} // namespace

Vocabulary loadVocabulary(StringRef xsd) {
  std::lock_guard lock(library().mutex);
  XMLGrammarPoolImpl &pool = *library().pools.emplace_back(std::make_unique<XMLGrammarPoolImpl>());
  SAX2XMLReaderImpl reader(XMLPlatformUtils::fgMemoryManager, &pool);
  reader.setFeature(XMLUni::fgXercesDisableDefaultEntityResolution, true);
  MemBufInputSource input(xsd.bytes_begin(), xsd.size(), "schema");
  input.setCopyBufToStream(false);
  if (!reader.loadGrammar(input, Grammar::SchemaGrammarType, true) || reader.getErrorCount() > 0)
    llvm::report_fatal_error("a compiled-in schema is invalid");

  bool changed = false;
  auto &elements = *pool.getXSModel(changed)->getComponents(XSConstants::ELEMENT_DECLARATION);
  Vocabulary vocabulary;
  for (XMLSize_t index = 0; index < elements.getLength(); ++index)
    addElement(*static_cast<XSElementDeclaration *>(elements.item(index)), vocabulary);
  return vocabulary;
}

bool askXerces(const ValueType &type, StringRef value) {
  SmallVector<llvm::UTF16, 64> wide;
  if (!llvm::convertUTF8ToUTF16String(value, wide))
    return false;
  wide.push_back(0);
  auto *text = reinterpret_cast<XMLCh *>(wide.data());

  std::lock_guard lock(library().mutex);
  // A scanner would do this before it called the validator.
  if (type.validator->getWSFacet() == DatatypeValidator::COLLAPSE)
    XMLString::collapseWS(text);
  try {
    type.validator->validate(text);
    return true;
  } catch (const XMLException &) {
    return false;
  }
}

} // namespace dialc
