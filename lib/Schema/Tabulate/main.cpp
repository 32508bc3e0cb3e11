// Run by the build: writes the tables of Schema/Vocabulary.h from Xerces' model of each schema, so
// that dialc itself starts Xerces only for an unusual value.
#include "Basic/JsonWriter.h"
#include "Basic/Text.h"
#include "Schema/Xerces.h"

#include "llvm/Support/ConvertUTF.h"

#include <xercesc/framework/psvi/XSAnnotation.hpp>
#include <xercesc/framework/psvi/XSAttributeDeclaration.hpp>
#include <xercesc/framework/psvi/XSAttributeUse.hpp>
#include <xercesc/framework/psvi/XSComplexTypeDefinition.hpp>
#include <xercesc/framework/psvi/XSElementDeclaration.hpp>
#include <xercesc/framework/psvi/XSModelGroup.hpp>
#include <xercesc/framework/psvi/XSParticle.hpp>
#include <xercesc/framework/psvi/XSSimpleTypeDefinition.hpp>

#include <map>
#include <set>

using namespace dialc;
using namespace xercesc;

namespace {

std::string narrow(const XMLCh *text) {
  std::string result;
  llvm::convertUTF16ToUTF8String(
      {reinterpret_cast<const llvm::UTF16 *>(text), XMLString::stringLen(text)}, result);
  return result;
}

/// The tables can say only which children an element may have, in any order and number.
void require(bool holds, const Twine &rule) {
  if (!holds)
    llvm::report_fatal_error("a schema breaks a rule of the tables: " + rule, false);
}

std::set<std::string> commonValues() {
  std::set<std::string> values = {"true", "false", "1800", "3600"};
  for (int number = 0; number <= 1000; ++number)
    values.insert(std::to_string(number));
  for (int runs = 1; runs <= 20; ++runs)
    values.insert({"runs >= " + std::to_string(runs), "runs>=" + std::to_string(runs)});
  return values;
}

class Tabulator {
public:
  Tabulator(raw_ostream &out, Language language, StringRef name)
      : out(out), language(language), name(name) {}

  void run() {
    auto &elements = *modelOf(language).getComponents(XSConstants::ELEMENT_DECLARATION);
    std::vector<std::string> rules(knownTagCount + 1, "{}");
    for (XMLSize_t index = 0; index < elements.getLength(); ++index) {
      auto &element = *static_cast<XSElementDeclaration *>(elements.item(index));
      rules[indexOf(element)] = ruleOf(element);
    }
    out << "constexpr Vocabulary " << name << " = {{{\n";
    for (const std::string &rule : rules)
      out << rule << ",\n";
    out << "}}};\n";
  }

private:
  static size_t indexOf(XSElementDeclaration &element) {
    Tag tag = tagNamed(narrow(element.getName()));
    require(tag != Tag::Unknown, "each element has a Tag in Syntax/Tree.h");
    return static_cast<size_t>(tag);
  }

  /// Defines a constant, and returns its name.
  std::string define(StringRef type, StringRef suffix, ArrayRef<std::string> parts) {
    if (parts.empty())
      return "{}";
    std::string constant = (name + Twine(++constants)).str();
    out << "constexpr " << type << ' ' << constant << suffix << " = {";
    llvm::interleaveComma(parts, out);
    out << "};\n";
    return constant;
  }

  std::string typeOf(XSSimpleTypeDefinition &type) {
    std::string typeName = narrow(type.getName());
    if (typeName == "string")
      return "nullptr";
    require(narrow(type.getNamespace()).empty() && !type.getAnonymous(),
            "each attribute is a string or has a named type");
    if (auto known = types.find(typeName); known != types.end())
      return known->second;

    std::string expected;
    if (XSAnnotationList *annotations = type.getAnnotations();
        annotations && annotations->size() > 0)
      expected = StringRef(narrow(annotations->elementAt(0)->getAnnotationString()))
                     .split("documentation>")
                     .second.split("</")
                     .first;
    std::set<std::string> candidates = commonValues();
    std::vector<std::string> choices;
    StringList *enumeration = type.getLexicalEnumeration();
    for (XMLSize_t index = 0; enumeration && index < enumeration->size(); ++index)
      choices.push_back(
          jsonString(*candidates.insert(narrow(enumeration->elementAt(index))).first));
    bool anyText = narrow(type.getBaseType()->getName()) == "string" &&
                   (type.getDefinedFacets() & ~XSSimpleTypeDefinition::FACET_WHITESPACE) ==
                       XSSimpleTypeDefinition::FACET_MINLENGTH &&
                   askXerces(language, typeName, " ");
    std::vector<std::string> accepted;
    for (const std::string &value : candidates)
      if (!anyText && askXerces(language, typeName, value))
        accepted.push_back(jsonString(value));
    return types[typeName] =
               "&" + define("ValueType", "",
                            {"Language::" + name.str(), jsonString(typeName), jsonString(expected),
                             define("StringRef", "[]", choices),
                             define("StringRef", "[]", accepted), anyText ? "true" : "false"});
  }

  std::string ruleOf(XSElementDeclaration &element) {
    require(element.getTypeDefinition()->getTypeCategory() == XSTypeDefinition::COMPLEX_TYPE &&
                !element.getIdentityConstraints(),
            "no text is typed, and there are no keys");
    auto &type = *static_cast<XSComplexTypeDefinition *>(element.getTypeDefinition());
    require(type.getContentType() != XSComplexTypeDefinition::CONTENTTYPE_SIMPLE,
            "no text is typed");

    std::map<std::string, std::string> byName;
    XSAttributeUseList *uses = type.getAttributeUses();
    for (XMLSize_t index = 0; uses && index < uses->size(); ++index) {
      XSAttributeUse &use = *uses->elementAt(index);
      std::string attribute = narrow(use.getAttrDeclaration()->getName());
      byName[attribute] = "{" + jsonString(attribute) +
                          (use.getRequired() ? ", true, " : ", false, ") +
                          jsonString(narrow(use.getConstraintValue())) + ", " +
                          typeOf(*use.getAttrDeclaration()->getTypeDefinition()) + "}";
    }
    std::vector<std::string> attributes;
    llvm::append_range(attributes, llvm::make_second_range(byName));
    return "{" + jsonString(narrow(element.getName())) + ", " +
           define("AttributeRule", "[]", attributes) + ", " +
           define("Tag", "[]", childrenOf(type)) + "}";
  }

  static std::vector<std::string> childrenOf(XSComplexTypeDefinition &type) {
    std::vector<std::string> children;
    XSParticle *content = type.getParticle();
    XSParticleList *choice = content ? content->getModelGroupTerm()->getParticles() : nullptr;
    for (XMLSize_t index = 0; choice && index < choice->size(); ++index) {
      XSParticle &particle = *choice->elementAt(index);
      require(content->getModelGroupTerm()->getCompositor() == XSModelGroup::COMPOSITOR_CHOICE &&
                  content->getMinOccurs() == 0 && content->getMaxOccursUnbounded() &&
                  particle.getElementTerm() && particle.getMinOccurs() <= 1,
              "each content model is an optional, unbounded choice of elements");
      children.push_back("Tag(" + std::to_string(indexOf(*particle.getElementTerm())) + ")");
    }
    return children;
  }

  raw_ostream &out;
  Language language;
  StringRef name;
  size_t constants = 0;
  std::map<std::string, std::string> types;
};

} // namespace

int main(int argc, const char **argv) {
  std::error_code error;
  llvm::raw_fd_ostream out(argc > 1 ? argv[1] : "-", error);
  if (error)
    llvm::report_fatal_error(llvm::Twine(error.message()), false);
  Tabulator(out, Language::Dial, "Dial").run();
  Tabulator(out, Language::Wuce, "Wuce").run();
}
