// Run by the build: writes the tables of Schema/Vocabulary.h from Xerces' model of each schema, so
// that checking a turn needs no Xerces. A schema that the tables cannot express fails the build.
//
// Usage: tabulate DIAL.xsd WUCE.xsd OUTPUT
#include "Basic/JsonWriter.h"
#include "Basic/Text.h"
#include "Schema/Xerces/Utf8.h"
#include "Syntax/Tree.h"

#include "llvm/ADT/StringExtras.h"

#include <xercesc/framework/LocalFileInputSource.hpp>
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

#include <map>

using namespace dialc;
using namespace xercesc;

namespace {

void require(bool holds, const Twine &rule) {
  if (!holds)
    llvm::report_fatal_error("a schema breaks a rule of the tables: " + rule, false);
}

std::string documentationOf(const XSAnnotation *annotation) {
  require(annotation, "each element and attribute has a line of documentation");
  return StringRef(narrow(annotation->getAnnotationString()))
      .split("documentation>")
      .second.split("</")
      .first.str();
}

using Facet = XSSimpleTypeDefinition;

/// The facets that the type adds to its base.
int ownFacets(XSSimpleTypeDefinition &type) {
  auto &base = *static_cast<XSSimpleTypeDefinition *>(type.getBaseType());
  return type.getDefinedFacets() & ~base.getDefinedFacets();
}

std::string baseOf(XSSimpleTypeDefinition &type) {
  std::string base = narrow(type.getBaseType()->getName());
  auto facet = [&](Facet::FACET kind) { return narrow(type.getLexicalFacetValue(kind)); };
  int facets = ownFacets(type);
  if (base == "string") {
    require((facets &
             ~(Facet::FACET_ENUMERATION | Facet::FACET_PATTERN | Facet::FACET_MINLENGTH)) == 0 &&
                (!(facets & Facet::FACET_MINLENGTH) || facet(Facet::FACET_MINLENGTH) == "1") &&
                facet(Facet::FACET_WHITESPACE) == "preserve",
            "a string has only an enumeration, a pattern, or a minLength of 1");
    return "String";
  }
  if (base == "decimal") {
    require(facets == Facet::FACET_MINEXCLUSIVE && facet(Facet::FACET_MINEXCLUSIVE) == "0",
            "a decimal has only a minExclusive of 0");
    return "PositiveDecimal";
  }
  require((base == "boolean" || base == "positiveInteger") && facets == 0 &&
              (base == "boolean" || facet(Facet::FACET_MININCLUSIVE) == "1"),
          "any other type is a plain boolean or positiveInteger");
  return base == "boolean" ? "Boolean" : "PositiveInteger";
}

/// The source of a function that matches the type's pattern.
std::string patternOf(XSSimpleTypeDefinition &type) {
  if (!(ownFacets(type) & Facet::FACET_PATTERN))
    return "nullptr";
  require(type.getLexicalPattern()->size() == 1, "a type has at most one pattern, with no '|'");
  std::string pattern = narrow(type.getLexicalPattern()->elementAt(0));
  require(llvm::isASCII(pattern) && StringRef(pattern).find_first_of("\\^$.") == npos &&
              !pattern.contains("-["),
          "a pattern means the same to POSIX as to XML Schema");
  return "[](StringRef value) { static const llvm::Regex pattern(" +
         jsonString("^(" + pattern + ")$") + "); return pattern.match(value); }";
}

class Tabulator {
public:
  Tabulator(raw_ostream &out, StringRef name) : out(out), name(name) {}

  void run(const char *xsdPath) {
    XMLGrammarPoolImpl pool;
    SAX2XMLReaderImpl reader(XMLPlatformUtils::fgMemoryManager, &pool);
    LocalFileInputSource input(widen(xsdPath).c_str());
    require(reader.loadGrammar(input, Grammar::SchemaGrammarType, true) &&
                reader.getErrorCount() == 0,
            "it is a valid XSD");
    bool changed = false;
    auto &elements = *pool.getXSModel(changed)->getComponents(XSConstants::ELEMENT_DECLARATION);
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

    XSAnnotationList *annotations = type.getAnnotations();
    std::string expected =
        annotations && annotations->size() > 0 ? documentationOf(annotations->elementAt(0)) : "";
    std::vector<std::string> choices;
    StringList *enumeration = type.getLexicalEnumeration();
    for (XMLSize_t index = 0; enumeration && index < enumeration->size(); ++index)
      choices.push_back(jsonString(narrow(enumeration->elementAt(index))));
    bool needsText = (ownFacets(type) & Facet::FACET_MINLENGTH) != 0;
    return types[typeName] = "&" + define("ValueType", "",
                                          {"ValueType::Base::" + baseOf(type), jsonString(expected),
                                           define("StringRef", "[]", choices),
                                           needsText ? "true" : "false", patternOf(type)});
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
      byName[attribute] =
          "{" + jsonString(attribute) + (use.getRequired() ? ", true, " : ", false, ") +
          jsonString(narrow(use.getConstraintValue())) + ", " +
          typeOf(*use.getAttrDeclaration()->getTypeDefinition()) + ", " +
          jsonString(documentationOf(use.getAttrDeclaration()->getAnnotation())) + "}";
    }
    std::vector<std::string> attributes;
    llvm::append_range(attributes, llvm::make_second_range(byName));
    return "{" + jsonString(narrow(element.getName())) + ", " +
           define("AttributeRule", "[]", attributes) + ", " +
           define("Tag", "[]", childrenOf(type)) + ", " +
           jsonString(documentationOf(element.getAnnotation())) + "}";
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
  StringRef name;
  size_t constants = 0;
  std::map<std::string, std::string> types;
};

} // namespace

int main(int argc, const char **argv) {
  if (argc != 4)
    llvm::report_fatal_error("usage: tabulate DIAL.xsd WUCE.xsd OUTPUT", false);
  std::error_code error;
  llvm::raw_fd_ostream out(argv[3], error);
  if (error)
    llvm::report_fatal_error(llvm::Twine(error.message()), false);
  XMLPlatformUtils::Initialize();
  Tabulator(out, "Dial").run(argv[1]);
  Tabulator(out, "Wuce").run(argv[2]);
}
