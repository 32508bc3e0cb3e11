// The tables, against Xerces validating the whole document with the XSD that they came from.
#include "Files/SchemaFile.h"
#include "Schema/Validator.h"
#include "Support/Property.h"
#include "Syntax/MarkupReader.h"

namespace dialc {
namespace {

std::unique_ptr<XmlSchema> xsdOf(Language language) {
  return llvm::cantFail(loadSchema(language == Language::Dial ? DIALC_ROOT "/schema/dial.xsd"
                                                              : DIALC_ROOT "/schema/wuce.xsd"));
}

bool dialcAccepts(StringRef text) {
  Diagnostics diagnostics;
  Tree tree = readMarkup(text, {0, text.size()}, diagnostics);
  Speller speller;
  Validator(tree, speller, diagnostics).validate(tree.root().descendants().front());
  return diagnostics.empty();
}

/// `element` at the end of a valid path from the root, with what each element requires.
std::string documentWith(const Vocabulary &vocabulary, Tag tag, const std::string &attribute,
                         const std::string &value, const std::string &content) {
  std::string text = "<" + nameOf(tag).str();
  for (const AttributeRule &rule : vocabulary[tag].attributes)
    if (rule.required && rule.name != attribute)
      text += " " + rule.name.str() + "=\"0.1\"";
  if (!attribute.empty() && value != "(absent)")
    text += " " + attribute + "=\"" + value + "\"";
  text += ">" + content + "</" + nameOf(tag).str() + ">";
  for (const ElementRule &parent : vocabulary.elements)
    if (parent.allows(tag))
      return documentWith(vocabulary, tagNamed(parent.name), "", "", text);
  return text;
}

void compare(Language language) {
  std::unique_ptr<XmlSchema> xerces = xsdOf(language);
  const Vocabulary &vocabulary = Vocabulary::of(language);
  std::set<std::string> attributes = {"oberve", "if", "ID"};
  std::set<std::string> values = {"(absent)",
                                  " ",
                                  "0",
                                  "1",
                                  "007",
                                  "+3",
                                  "-1",
                                  "1.5",
                                  ".5",
                                  "1e3",
                                  " 30 ",
                                  "30s",
                                  "1001",
                                  "99999999999999999999",
                                  "true",
                                  " true",
                                  "True",
                                  "yes",
                                  "runs >= 2",
                                  "runs>=0",
                                  " runs  >=  31 ",
                                  "runs > 2",
                                  "Confirm",
                                  " text",
                                  "é",
                                  "٣",
                                  std::string(200, '7'),
                                  std::string(200, ' ') + "true"};
  // In WUCE an empty value is an absent one, which an XSD cannot say.
  if (language == Language::Dial)
    values.insert("");
  std::vector<Tag> tags;
  for (const ElementRule &element : vocabulary.elements) {
    if (!element.name.empty())
      tags.push_back(tagNamed(element.name));
    for (const AttributeRule &rule : element.attributes) {
      attributes.insert(rule.name.str());
      for (StringRef choice : rule.type ? rule.type->choices : ArrayRef<StringRef>())
        values.insert(choice.str());
    }
  }

  auto expectSame = [&](const std::string &text) {
    EXPECT_EQ(dialcAccepts(text), xerces->validate(text).empty()) << text;
  };
  for (Tag tag : tags) {
    for (const std::string &attribute : attributes)
      for (const std::string &value : values)
        expectSame(documentWith(vocabulary, tag, attribute, value, ""));
    // To the tolerant reader, any tag in a payload is text, and so is `<step>` outside a block.
    for (Tag child : tags)
      if (tag != Tag::Payload &&
          (child != Tag::Step || vocabulary[tag].allows(child) || tag == Tag::Dial)) {
        std::string one = documentWith({.elements = {}}, child, "", "", "");
        for (const AttributeRule &rule : vocabulary[child].attributes)
          if (rule.required)
            one.insert(one.find('>'), " " + rule.name.str() + "=\"0.1\"");
        expectSame(documentWith(vocabulary, tag, "", "", one + one));
      }
  }
}

TEST(Schema, DialAgreesWithXerces) { compare(Language::Dial); }
TEST(Schema, WuceAgreesWithXerces) { compare(Language::Wuce); }

TEST(Schema, EveryShortValueOfEachTypeAgreesWithXerces) {
  const std::vector<std::string> pieces = {"",  "0", "1",    "9",     ".",    "+",     "-",
                                           "e", " ", "&#9;", "&#10;", "true", "runs>="};
  std::set<std::string> values = {""};
  for (int length = 0; length < 3; ++length)
    for (const std::string &start : std::set(values))
      for (const std::string &piece : pieces)
        values.insert(start + piece);

  std::unique_ptr<XmlSchema> xerces = xsdOf(Language::Dial);
  const Vocabulary &vocabulary = Vocabulary::of(Language::Dial);
  std::set<const ValueType *> types = {nullptr};
  size_t accepted = 0;
  for (const ElementRule &element : vocabulary.elements)
    for (const AttributeRule &rule : element.attributes) {
      if (!types.insert(rule.type).second)
        continue;
      for (const std::string &value : values) {
        std::string text =
            documentWith(vocabulary, tagNamed(element.name), rule.name.str(), value, "");
        EXPECT_EQ(dialcAccepts(text), xerces->validate(text).empty()) << text;
        accepted += dialcAccepts(text) ? 1 : 0;
      }
    }
  EXPECT_GT(accepted, values.size());
}

} // namespace
} // namespace dialc
