#include "Emit/Markup.h"

#include "Basic/Scan.h"
#include "Basic/Text.h"
#include "Syntax/CodeSpans.h"
#include "Syntax/Escapes.h"
#include "Syntax/TextValue.h"

namespace dialc {
namespace {

constexpr size_t lineWidth = 100;

size_t skipPlain(StringRef text, size_t at) {
  return skipPrintableAscii<'&', '<', '>', '"', '\'', '`', '~', '{'>(text, at);
}

bool isTextItem(const Item &item) { return isText(item.tag); }
bool isCodeMark(char byte) { return byte == '`' || byte == '~'; }

/// Whether the element's text is prose between its children, and not a value.
bool holdsOnlyChildren(Tag tag) {
  return tag == Tag::Dial || tag == Tag::Execute || tag == Tag::Wuce;
}

bool needsEndTag(Tag tag) { return tag == Tag::Dial || tag == Tag::Step || tag == Tag::Option; }

/// Whether a tag after the text could be read as part of a code span, a fence or a quotation.
bool couldHideTag(std::string written, Tag parent) {
  size_t tag = written.size();
  written += '<';
  TagScanner scanner(written, /*complete=*/false);
  CodeSpans code(scanner);
  code.restart(0, parent);
  return code.coverOf(tag) != Cover::None || code.isInQuotation(tag);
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
    if (out.size() == emptyAt && !needsEndTag(element.tag)) {
      out.insert(emptyAt - 1, "/");
      return;
    }
    if (endsLine && out.size() > emptyAt)
      newLine();
    out.append("</").append(element.text).push_back('>');
  }

private:
  void newLine(size_t extra = 0) {
    if (style.oneLine)
      return;
    out += style.lineEnd;
    lineStart = out.size();
    out.append(style.margin).append(2 * depth + extra, ' ');
  }

  bool fits(size_t size) const {
    return style.oneLine || out.size() - lineStart + size <= lineWidth;
  }

  void writeStartTag(const Item &element) {
    out.append("<").append(element.text);
    bool isFirst = true;
    for (const Attribute &attribute : element.attributes()) {
      if (std::exchange(isFirst, false) || fits(attribute.name.size() + attribute.value.size() + 5))
        out += ' ';
      else
        newLine(4);
      StringRef value = attribute.value;
      char mark = value.contains('"') && !value.contains('\'') ? '\'' : '"';
      out.append(attribute.name).append({'=', mark});
      writeEscaped(value, attribute.valueRange,
                   [&](size_t at) { return value[at] == mark || isBlank(value[at]); });
      out += mark;
    }
    out += '>';
  }

  /// Returns whether the end tag belongs on a new line.
  bool writeChildren(const Item &element) {
    const Item *previous = nullptr;
    const Item *firstText = nullptr;
    for (const Item &child : element.children()) {
      if (!isText(child.tag)) {
        if (previous && followsBlankLine(*previous, child))
          out += style.lineEnd;
        writeChild(child);
      } else {
        firstText = previous && isText(previous->tag) ? firstText : &child;
        if (const Item *next = element.childAfter(child); !next || !isText(next->tag))
          writeOnOwnLines(looseText(firstText->siblingsThrough(child)), {}, child.range,
                          element.tag);
      }
      previous = &child;
    }
    return true;
  }

  bool followsBlankLine(const Item &previous, const Item &item) const {
    StringRef gap = source.slice(previous.range.end, item.range.begin);
    return !isText(previous.tag) && gap.count(style.lineEnd.back()) > 1 && isAllBlank(gap);
  }

  void writeChild(const Item &child) {
    newLine();
    if (isElement(child.tag))
      return writeElement(child);
    if (child.text.contains("--") || endsWith(child.text, "-"))
      diagnostics.report(Code::NotRepresentable, child.range, "XML allows no '--' inside a comment")
          .withHelp("reword the comment");
    checkCharacters(child.text, child.range);
    out.append("<!--").append(child.text).append("-->");
  }

  bool writeContent(const Item &element) {
    std::string buffer;
    StringRef text = textValue(element, buffer);
    std::vector<size_t> braces = findEscapedBraces(element, text);
    if (llvm::all_of(element.children(), isTextItem)) {
      bool staysInLine = !text.contains('\n') && fits(text.size() + element.text.size() + 3);
      if (staysInLine)
        writeText(text, braces, element.range, false);
      else
        writeOnOwnLines(text, braces, element.range, Tag::Unknown);
      return !staysInLine;
    }
    for (const Item &child : element.children()) {
      if (!isText(child.tag))
        writeChild(child);
      else if (child.tag == Tag::Value || !isAllBlank(child.text))
        writeOnOwnLines(std::exchange(text, {}), braces, element.range, element.tag);
    }
    return true;
  }

  /// `parent` is Unknown if only its end tag follows. Several lines are not indented, so a reader
  /// that only trims them gets the same text.
  void writeOnOwnLines(StringRef text, ArrayRef<size_t> escapedBraces, Range range, Tag parent) {
    if (text.empty())
      return;
    size_t begin = out.size();
    if (!text.contains('\n') || style.oneLine)
      newLine();
    else
      out.append(style.lineEnd).append(style.textMargin);
    size_t textBegin = out.size();
    writeText(text, escapedBraces, range, false);
    if (parent == Tag::Unknown || text.find_first_of("`~>") == npos ||
        !couldHideTag(out.substr(begin) + (style.oneLine ? "" : "\n"), parent))
      return;
    out.resize(textBegin);
    writeText(text, escapedBraces, range, true);
  }

  void writeText(StringRef text, ArrayRef<size_t> escapedBraces, Range range,
                 bool escapesMarkdown) {
    // Blank space at either end is layout, unless it is a reference.
    if (startsWith(text, " "))
      writeReference(' ');
    bool endsInSpace = text.size() > 1 && endsWith(text, " ");
    StringRef inner = text.drop_front(startsWith(text, " ") ? 1 : 0).drop_back(endsInSpace ? 1 : 0);
    writeEscaped(inner, range, [&](size_t at) {
      const char *byte = inner.data() + at;
      if (*byte == '{')
        return std::binary_search(escapedBraces.begin(), escapedBraces.end(),
                                  static_cast<size_t>(byte - text.begin()));
      if (isCodeMark(*byte))
        return escapesMarkdown || closesFence(inner, at);
      if (*byte == '>')
        return escapesMarkdown || endsWith(inner.take_front(at), "]]");
      return *byte == '\r' || (*byte == '\n' && style.oneLine) ||
             (isBlank(*byte) && (byte == text.begin() || byte + 1 == text.end()));
    });
    if (endsInSpace)
      writeReference(' ');
  }

  bool closesFence(StringRef text, size_t at) const {
    if (style.fence.empty() || !startsWith(text.substr(at), style.fence))
      return false;
    StringRef before = text.take_front(at).rtrim(" \t");
    return before.empty() || before.back() == '\n';
  }

  /// `alsoEscaped` is asked about the offset of each byte that is not plain.
  void writeEscaped(StringRef text, Range range, function_ref<bool(size_t)> alsoEscaped) {
    if (skipPlain(text, 0) == text.size()) {
      out += text;
      return;
    }
    checkCharacters(text, range);
    for (size_t at = 0; at < text.size();) {
      size_t end = skipPlain(text, at);
      out += text.slice(at, end);
      if (end == text.size())
        return;
      Character character = decodeAt(text, end);
      at = end + character.bytes.size();
      if (text[end] == '&' || text[end] == '<' || alsoEscaped(end) || !canEncode(character))
        writeReference(character.point);
      else if (text[end] == '\n')
        out.append(style.lineEnd)
            .append(startsWith(text.substr(at, 2), "\n") && at + 1 < text.size()
                        ? ""
                        : style.textMargin);
      else
        out += character.bytes;
    }
  }

  bool canEncode(Character character) const {
    return character.point < 0x80 || !style.canEncode || style.canEncode(character.bytes);
  }

  void writeReference(char32_t point) {
    const auto *entity =
        llvm::find_if(entities, [&](const Entity &e) { return e.character == point; });
    if (entity != std::end(entities))
      out += entity->written;
    else
      out += "&#" + std::to_string(point) + ";";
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
