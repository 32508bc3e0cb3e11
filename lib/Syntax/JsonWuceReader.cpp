#include "Syntax/JsonWuceReader.h"

#include "Basic/Text.h"
#include "Syntax/Json.h"
#include "Syntax/StartTag.h"

namespace dialc {
namespace {

class JsonWuceReader {
public:
  JsonWuceReader(StringRef source, Diagnostics &diagnostics)
      : source(source), diagnostics(diagnostics), tree(source, {0, source.size()}) {}

  Tree read() {
    tree.language = Language::Wuce;
    size_t first = skipBlanks(source, 0);
    size_t flow = tree.openImplied(Tag::Wuce, first, {});
    bool isArray = startsWith(source.substr(first), "[");
    JsonValue root;
    auto take = [&](JsonValue &step) {
      if (isArray)
        readStep(step);
    };
    if (std::optional<JsonFault> fault = readJson(source, 3, root, take))
      report(*fault);
    else if (!isArray)
      diagnostics.report(Code::Syntax, {first, first + 1}, "a WUCE flow is an array of steps")
          .withHelp("put the steps in [ … ]; for a reply inside JSON, use 'dialc check --jsonl'");
    tree.close(flow, source.size());
    tree[flow].hasSyntaxError = diagnostics.hasUnreadable();
    tree.close(Tree::rootIndex, source.size());
    return std::move(tree);
  }

private:
  /// A view of the source where the string has no escapes.
  StringRef keep(StringRef content, StringRef written) {
    return content.size() + 2 == written.size() ? written.substr(1, content.size())
                                                : tree.keep(content);
  }

  void report(const JsonFault &fault) {
    Code code = fault.kind == JsonFault::Kind::TooDeep      ? Code::Limit
                : fault.kind == JsonFault::Kind::Unfinished ? Code::Truncated
                                                            : Code::Syntax;
    diagnostics
        .report(code, {fault.offset, fault.offset + characterAt(source, fault.offset).size()},
                "the flow cannot be read as JSON: " + fault.message)
        .withHelp(fault.help);
  }

  void reportType(const JsonValue &value, const Twine &subject, StringRef wanted) {
    diagnostics
        .report(Code::InvalidValue, rangeIn(source, value.written), subject + " is not " + wanted)
        .withHelp("write " + wanted + " here");
  }

  void readStep(const JsonValue &step) {
    if (!step.isObject())
      return reportType(step, "this step", "an object");
    SmallVector<Attribute, 12> attributes;
    for (const JsonValue &field : step.members) {
      StringRef written = field.isString() ? field.written.drop_front().drop_back() : field.written;
      addAttribute(attributes,
                   {keep(field.key, field.writtenKey), valueOf(field),
                    rangeIn(source, field.writtenKey.drop_front().drop_back()),
                    rangeIn(source, written)},
                   diagnostics);
    }
    Range range = rangeIn(source, step.written);
    tree.close(tree.openImplied(Tag::WuceStep, range.begin, attributes), range.end);
  }

  /// The field as the XML spelling has it.
  StringRef valueOf(const JsonValue &field) {
    if (field.isNull() || field.written == "\"\"")
      return {};
    if (field.key == "actionMeta")
      return field.written;
    if (field.isString())
      return keep(field.string, field.written);
    bool isList = field.key == "observe" || field.key == "yield";
    // An unknown field is one fault, whatever its type.
    bool isText = startsWith(field.key, "step") || field.key == "actionDomain" ||
                  field.key == "actionType" || field.key == "observationDomain";
    if (field.isArray() && !isText)
      return joinNames(field, isList);
    if (isList || isText)
      reportType(field, quote(field.key), isList ? "a string or an array of strings" : "a string");
    return isList ? StringRef() : field.written;
  }

  StringRef joinNames(const JsonValue &list, bool check) {
    std::string names;
    for (const JsonValue &name : list.members) {
      if (check && !name.isString() && !name.isNull())
        reportType(name, "this name", "a string");
      else if (check && llvm::any_of(name.string, isBlank))
        diagnostics
            .report(Code::InvalidValue, rangeIn(source, name.written),
                    quote(name.string) + " has a space in it, so DIAL would read two names")
            .withHelp("join the words with '-', or list them apart");
      if (!name.string.empty())
        names.append(names.empty() ? 0 : 1, ' ') += name.string;
    }
    return tree.keep(names);
  }

  StringRef source;
  Diagnostics &diagnostics;
  Tree tree;
};

} // namespace

bool opensAsJsonWuce(StringRef text) {
  size_t first = skipBlanks(text, 0);
  StringRef second = text.substr(skipBlanks(text, first + 1), 1);
  return text.substr(first, 1) == "[" && (second == "{" || second == "]");
}

Tree readJsonWuce(StringRef source, Diagnostics &diagnostics) {
  return JsonWuceReader(source, diagnostics).read();
}

} // namespace dialc
