#include "Session/ToolResult.h"

#include "Basic/JsonWriter.h"
#include "Basic/Text.h"
#include "Host/Assertion.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

namespace dialc {
namespace {

/// An embedded resource has its text or its blob one level down.
const JsonValue &bodyOf(const JsonValue &block) {
  const JsonValue *resource = block.find("resource");
  return resource ? *resource : block; // NOLINT(bugprone-return-const-ref-from-parameter)
}

/// The Base64 of an image, a sound or a blob. It is empty for any other value.
StringRef base64Of(const JsonValue &block) {
  StringRef type = block.stringAt("type");
  if (type == "image" || type == "audio")
    return block.stringAt("data");
  return block.find("uri") ? block.stringAt("blob") : "";
}

bool isBlock(const JsonValue &block) {
  StringRef type = block.stringAt("type");
  if (type == "image" || type == "audio")
    return block.find("data");
  if (type == "resource" || type == "resource_link")
    return bodyOf(block).find("uri");
  return type == "text" && block.find("text");
}

/// A block that has no text is only named.
std::string textOfBlock(const JsonValue &block) {
  const JsonValue &body = bodyOf(block);
  if (const JsonValue *text = body.find("text"))
    return text->text().str();
  StringRef about = body.stringAt(body.find("uri") ? "uri" : "mimeType");
  return ("[" + block.stringAt("type") + ": " + about + "]").str();
}

/// The content's texts that say more than the structured content. Servers repeat that as a whole,
/// as the value that it wraps, or with one block for each element of that value.
std::vector<std::string> textsBeyond(const JsonValue &structured, ArrayRef<JsonValue> blocks) {
  bool isWrapper = structured.isObject() && structured.members.size() == 1;
  const JsonValue &value = isWrapper ? structured.members[0] : structured;
  llvm::StringSet<> repeats{canonicalJson(structured), canonicalJson(value)};
  if (value.isArray())
    for (const JsonValue &element : value.members)
      repeats.insert(canonicalJson(element));
  std::vector<std::string> texts;
  for (const JsonValue &block : blocks) {
    std::string text = textOfBlock(block);
    JsonValue json;
    if (!repeats.contains(canonicalJson(block)) && !repeats.contains(jsonString(text)) &&
        (readJson(text, maxJsonDepth, json) || !repeats.contains(canonicalJson(json))))
      texts.push_back(std::move(text));
  }
  return texts;
}

/// Takes out the Base64 of a result's blocks wherever it stands, as in a `data:` URL. Any other
/// Base64 stays, since it may be part of a file that a later step writes back.
class Base64Filter {
public:
  explicit Base64Filter(const JsonValue &result) { collect(result); }

  std::string filterText(StringRef text) const {
    if (binaries.contains(text))
      return placeholder.str();
    auto isDigit = [](char c) { return llvm::isAlnum(c) || c == '+' || c == '/' || c == '='; };
    std::string kept;
    while (!text.empty()) {
      StringRef word = text.take_front(std::max<size_t>(text.take_while(isDigit).size(), 1));
      kept += binaries.contains(word) ? placeholder : word;
      text = text.drop_front(word.size());
    }
    return kept;
  }

  /// The result is compact, and has its numbers as they are written.
  std::string filterJson(const JsonValue &value) const {
    if (value.isString())
      return jsonString(filterText(value.string));
    if (value.members.empty())
      return compactJson(value.written);
    std::vector<std::string> members;
    members.reserve(value.members.size());
    for (const JsonValue &member : value.members)
      members.push_back((value.isObject() ? member.writtenKey.str() + ":" : "") +
                        filterJson(member));
    return value.written.front() + llvm::join(members, ",") + value.written.back();
  }

private:
  void collect(const JsonValue &value) {
    if (StringRef base64 = base64Of(value); !base64.empty())
      binaries.insert(base64);
    for (const JsonValue &member : value.members)
      collect(member);
  }

  static constexpr StringRef placeholder = "[Base64 left out]";
  llvm::DenseSet<StringRef> binaries;
};

} // namespace

bool isToolResult(const JsonValue &value) {
  constexpr StringRef keys[] = {"content", "structuredContent", "isError", "resultType", "_meta"};
  const JsonValue *content = value.find("content");
  return content && content->isArray() && llvm::all_of(content->members, isBlock) &&
         llvm::all_of(value.members, [&](const JsonValue &member) {
           return member.isNull() || llvm::is_contained(keys, member.key);
         });
}

StepResult readToolResult(const JsonValue &result) {
  if (StringRef type = result.stringAt("resultType"); !type.empty() && type != "complete")
    return {.problem = "the tool answered " + quote(type) + ", and did not finish the call"};
  const JsonValue *content = result.find("content");
  ArrayRef<JsonValue> blocks =
      content ? ArrayRef<JsonValue>(content->members) : ArrayRef<JsonValue>();
  std::vector<std::string> texts;
  llvm::transform(blocks, std::back_inserter(texts), textOfBlock);
  std::string text = llvm::join(texts, "\n");

  Base64Filter filter(result);
  const JsonValue *structured = result.find("structuredContent");
  // Structured content had to be an object, so servers wrap a plain text in one.
  bool isPlain = !structured || structured->isNull() ||
                 (structured->isObject() && structured->members.size() == 1 &&
                  structured->members[0].isString() && structured->members[0].string == text);
  std::string output = isPlain ? filter.filterText(text) : filter.filterJson(*structured);
  std::string remark =
      isPlain ? "" : filter.filterText(llvm::join(textsBeyond(*structured, blocks), "\n"));
  if (!isTrue(result.find("isError")))
    return {.exit = 0, .out = CappedText(output), .err = CappedText(remark)};
  return {.exit = 1,
          .err = CappedText(remark.empty() ? output : remark + "\n" + output),
          .problem = output.empty() ? "the tool reported an error, and gave no reason" : ""};
}

} // namespace dialc
