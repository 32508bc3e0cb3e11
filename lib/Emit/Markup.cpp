#include "Emit/Markup.h"

#include "Basic/Text.h"
#include "Syntax/TextValue.h"

namespace dialc {
namespace {

constexpr size_t lineWidth = 100;
constexpr ByteSet plainBytes([](char byte) {
  return byte >= ' ' && byte < 0x7F && std::string_view("&<>\"'").find(byte) == npos;
});

bool isText(const Item &item) { return !isElement(item.tag) && item.tag != Tag::Comment; }

/// Whether the element's text is prose between its children, and not a value.
bool holdsOnlyChildren(Tag tag) {
  return tag == Tag::Dial || tag == Tag::Execute || tag == Tag::Wuce;
}

class MarkupWriter {
public:
  MarkupWriter(std::string &out, StringRef source, const MarkupStyle &style,
               Diagnostics &diagnostics)
      : out(out), source(source), style(style), diagnostics(diagnostics), lineStart(out.size()) {}

  void writeElement(const Item &element) {
    writeStartTag(element);
    size_t emptyAt = out.size();
    ++depth;
    bool endsLine = holdsOnlyChildren(element.tag) ? writeChildren(element) : writeContent(element);
    --depth;
    if (out.size() == emptyAt) {
      out.insert(emptyAt - 1, "/");
      return;
    }
    if (endsLine)
      newLine();
    out.append("</").append(element.text).push_back('>');
  }

private:
  void newLine(size_t extra = 0) {
    out += style.lineEnd;
    lineStart = out.size();
    out.append(style.margin).append(2 * depth + extra, ' ');
  }

  void writeStartTag(const Item &element) {
    out.append("<").append(element.text);
    for (const Attribute &attribute : element.attributes()) {
      bool fits =
          out.size() - lineStart + attribute.name.size() + attribute.value.size() + 5 <= lineWidth;
      if (fits || &attribute == element.attributeData)
        out += ' ';
      else
        newLine(4);
      char mark = attribute.value.contains('"') && !attribute.value.contains('\'') ? '\'' : '"';
      out.append(attribute.name).append({'=', mark});
      writeEscaped(attribute.value, attribute.valueRange,
                   [&](char c) { return c == mark || isBlank(c); });
      out += mark;
    }
    out += '>';
  }

  /// Returns whether the end tag belongs on a new line.
  bool writeChildren(const Item &element) {
    const Item *previous = nullptr;
    for (const Item &child : element.children()) {
      if (previous && followsBlankLine(*previous, child))
        out += style.lineEnd;
      writeChild(child);
      previous = &child;
    }
    return true;
  }

  bool followsBlankLine(const Item &previous, const Item &item) const {
    StringRef gap = source.slice(previous.range.end, item.range.begin);
    return !isText(previous) && !isText(item) && gap.count(style.lineEnd.back()) > 1 &&
           isAllBlank(gap);
  }

  void writeChild(const Item &child) {
    newLine();
    if (isElement(child.tag))
      return writeElement(child);
    if (child.tag == Tag::Text)
      return writeLooseText(child);
    bool isComment = child.tag == Tag::Comment;
    if (isComment && (child.text.contains("--") || child.text.endswith("-")))
      diagnostics.report(Code::NotRepresentable, child.range, "XML allows no '--' inside a comment")
          .withHelp("reword the comment");
    checkCharacters(child.text, child.range);
    out.append(isComment ? "<!--" : "<![CDATA[")
        .append(child.text)
        .append(isComment ? "-->" : "]]>");
  }

  void writeLooseText(const Item &piece) {
    // As a value of its own, so that it is indented like any other text.
    std::array<Item, 2> wrapped = {Item{.descendantCount = 1}, piece};
    writeValue(textValue(wrapped[0]), piece.range, {.cdata = false, .indented = true});
  }

  struct Layout {
    bool cdata;
    /// Its lines are indented, which reading undoes.
    bool indented;
    /// The line breaks before and after it are its own.
    bool framed = false;
  };

  static bool startsOnOwnLine(const Item &element) {
    const Item *first = llvm::find_if(element.descendants(), isText);
    return first->tag != Tag::Value && llvm::any_of(first->text.take_while(isBlank), isLineEnd);
  }

  bool writeContent(const Item &element) {
    std::string buffer;
    StringRef text = textValue(element, buffer);
    bool hasOthers = !llvm::all_of(element.descendants(), isText);
    // An open code span or fence would turn the tags after it into text.
    bool cdata = text.contains('<') || text.contains('&') || text.contains("]]>") ||
                 (hasOthers && (text.contains('`') || text.contains("~~~")));
    if (!hasOthers) {
      if (text.empty())
        return false;
      // A command that other tools read right, since it needs no indentation removed, stays so.
      bool framed =
          text.contains('\n')
              ? element.tag != Tag::Step || startsOnOwnLine(element)
              : out.size() - lineStart + text.size() + element.text.size() + 3 > lineWidth;
      writeValue(text, element.range, {cdata, framed, framed});
      return false;
    }
    for (const Item &child : element.children()) {
      if (!isText(child)) {
        writeChild(child);
      } else if (!text.empty() && (child.tag == Tag::Value || !isAllBlank(child.text))) {
        newLine();
        writeValue(std::exchange(text, {}), element.range, {cdata, true});
      }
    }
    return true;
  }

  void writeValue(StringRef text, Range range, Layout layout) {
    checkCharacters(text, range);
    out += layout.cdata ? "<![CDATA[" : "";
    if (layout.framed)
      newLine();
    for (size_t at = 0; at < text.size();) {
      // Blank space at either end is layout, unless it is a reference.
      size_t end = at == 0 && isBlank(text[0]) ? 0 : plainBytes.skip(text.drop_back(), at);
      out += text.slice(at, end);
      Character character = decodeAt(text, end);
      at = end + character.bytes.size();
      bool outermost = end == 0 || at == text.size();
      if ((outermost && isBlank(text[end])) || text[end] == '\r' || !canEncode(character))
        writeReference(character.point, layout.cdata);
      else if (text[end] == '\n' && layout.indented && (text[at] != '\n' || at + 1 == text.size()))
        newLine();
      else if (text[end] == '\n')
        out += style.lineEnd;
      else if (text[end] == '>' && StringRef(out).endswith("]]"))
        out += layout.cdata ? "]]><![CDATA[>" : "&gt;";
      else if (!layout.cdata && (text[end] == '&' || text[end] == '<'))
        writeReference(character.point, false);
      else
        out += character.bytes;
    }
    if (layout.framed) {
      --depth;
      newLine();
      ++depth;
    }
    out += layout.cdata ? "]]>" : "";
  }

  void writeEscaped(StringRef text, Range range, function_ref<bool(char)> alsoEscaped) {
    if (!plainBytes.hasAll(text))
      checkCharacters(text, range);
    for (size_t at = 0; at < text.size();) {
      size_t end = plainBytes.skip(text, at);
      out += text.slice(at, end);
      Character character = decodeAt(text, end);
      at = end + character.bytes.size();
      if (end == text.size())
        return;
      if (text[end] == '&' || text[end] == '<' || alsoEscaped(text[end]) || !canEncode(character))
        writeReference(character.point, false);
      else
        out += character.bytes;
    }
  }

  bool canEncode(Character character) const {
    return character.point < 0x80 || !style.canEncode || style.canEncode(character.bytes);
  }

  void writeReference(char32_t point, bool inCData) {
    out += inCData ? "]]>" : "";
    if (point == '&' || point == '<' || point == '"')
      out += point == '&' ? "&amp;" : (point == '<' ? "&lt;" : "&quot;");
    else
      out += "&#" + std::to_string(point) + ";";
    out += inCData ? "<![CDATA[" : "";
  }

  void checkCharacters(StringRef text, Range range) {
    if (size_t at = findNonXml(text); at != npos)
      diagnostics
          .report(Code::NotRepresentable, range,
                  "XML cannot hold the character " + printable(characterAt(text, at)))
          .withHelp("remove it; in a command, write it as an escape of that language");
  }

  std::string &out;
  StringRef source;
  const MarkupStyle &style;
  Diagnostics &diagnostics;
  size_t lineStart;
  size_t depth = 0;
};

} // namespace

void writeMarkup(std::string &out, const Item &element, StringRef source, const MarkupStyle &style,
                 Diagnostics &diagnostics) {
  MarkupWriter(out, source, style, diagnostics).writeElement(element);
}

} // namespace dialc
