#include "Schema/EnvelopeValidation.h"

#include "Basic/Text.h"
#include "Syntax/TextValue.h"

#include <set>

namespace dialc {
namespace {

/// An envelope as XML in which the `>` of each tag opens a line, so that a line names its tag.
class NumberedXml {
public:
  NumberedXml(const Item &envelope, Language language) : language(language) {
    lines.push_back({&envelope, &envelope});
    writeElement(envelope, envelope);
  }

  /// The element that the parser was judging at this place.
  const Item &elementAt(size_t line, size_t column) const {
    const Line &found = lines[std::clamp<size_t>(line, 1, lines.size()) - 1];
    return column <= 2 ? *found.ofTag : *found.ofText;
  }

  std::string xml;

private:
  /// The element whose tag ends at the start of the line, and the one that holds what follows.
  struct Line {
    const Item *ofTag, *ofText;
  };

  void writeElement(const Item &element, const Item &parent) {
    bool isBare = element.tag == Tag::Document;
    StringRef name =
        isBare ? rootNameOf(language) : (element.implied ? nameOf(element.tag) : element.text);
    xml.append("<").append(name);
    if (isBare && language == Language::Dial)
      xml += R"( version="0.1" actor="agent")";
    for (const Attribute &attribute : element.attributes()) {
      if (language == Language::Wuce && attribute.value.empty())
        continue;
      xml.append(" ").append(attribute.name).append("=\"");
      writeEscaped(attribute.value);
      xml += '"';
    }
    endTag(element, element);
    // The text around bare acts is the reply's prose.
    if (!isBare)
      writeEscaped(textValue(element, buffer));
    for (const Item &child : element.children())
      if (isElement(child.tag))
        writeElement(child, element);
    xml.append("</").append(name);
    endTag(element, parent);
  }

  void endTag(const Item &element, const Item &open) {
    xml += "\n>";
    lines.push_back({&element, &open});
  }

  void writeEscaped(StringRef text) {
    for (char c : fitForXml(text)) {
      if (c == '<' || c == '>' || c == '&' || c == '"' || (isBlank(c) && c != ' '))
        xml += "&#" + std::to_string(c) + ";";
      else
        xml += c;
    }
  }

  Language language;
  std::vector<Line> lines;
  std::string buffer;
};

/// Xerces reports at the end of a tag, and names the attribute, value or child only in its message.
Range placeOf(StringRef message, const Item &element) {
  auto subject = [&](StringRef noun) {
    return message.split((noun + " '").str()).second.split('\'').first;
  };
  if (const Attribute *attribute = element.find(subject("attribute")))
    return attribute->nameRange;
  auto hasTheValue = [&](const Attribute &attribute) {
    return message.contains(("value '" + attribute.value + "'").str());
  };
  if (llvm::count_if(element.attributes(), hasTheValue) == 1)
    return llvm::find_if(element.attributes(), hasTheValue)->valueRange;

  if (StringRef name = subject("element"); message.contains("is not allowed for content model")) {
    auto isNamed = [&](const Item &child) { return isElement(child.tag) && child.text == name; };
    // If the model has a place for such a child, any of several may be the one too many.
    size_t count = llvm::count_if(element.children(), isNamed);
    if (count == 1 || (count > 1 && message.count(name) == 1))
      return llvm::find_if(element.children(), isNamed)->nameRange();
  }
  if (element.tag != Tag::Document)
    return element.nameRange();
  const Item *first =
      llvm::find_if(element.descendants(), [](auto &i) { return isElement(i.tag); });
  return first == element.descendants().end() ? Range() : first->nameRange();
}

} // namespace

bool validateEnvelope(XmlSchema &schema, const Item &envelope, Language language,
                      Diagnostics &diagnostics) {
  constexpr size_t longestMessage = 400;
  NumberedXml document(envelope, language);
  std::vector<XmlSchema::Fault> faults = schema.validate(document.xml);
  // An element with no declaration is one fault: not its attributes and children, nor its place.
  std::set<uint32_t> undeclared;
  Range skipped;
  for (const XmlSchema::Fault &fault : faults) {
    const Item &element = document.elementAt(fault.line, fault.column);
    Range place = placeOf(fault.message, element);
    if (skipped.contains(element.range) || undeclared.contains(place.begin))
      continue;
    if (startsWith(fault.message, "no declaration found for element")) {
      undeclared.insert(place.begin);
      skipped = element.range;
    }
    diagnostics.report(Code::SchemaViolation, place, shorten(fault.message, longestMessage))
        .withHelp("use only what the schema of this project allows");
  }
  return faults.empty();
}

bool isVocabularyCode(Code code) {
  return code == Code::UnknownElement || code == Code::MisplacedElement ||
         code == Code::UnknownAttribute || code == Code::MissingAttribute ||
         code == Code::IgnoredAttribute || code == Code::UnknownRender ||
         code == Code::InvalidValue || code == Code::IncompleteEnvelope;
}

} // namespace dialc
