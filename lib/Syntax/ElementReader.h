// Reads one element that stands in prose, with everything inside it.
#pragma once

#include "Basic/Diagnostic.h"
#include "Syntax/CodeSpans.h"
#include "Syntax/ReadListener.h"

namespace dialc {

/// In a text that may still grow, it stops before whatever the text so far does not settle. Each
/// method that returns a bool gives false for that, and has then changed nothing in the tree.
class ElementReader {
public:
  ElementReader(TagScanner &scanner, Tree &tree, Diagnostics &diagnostics,
                ReadListener *listener = nullptr)
      : scanner(scanner), tree(tree), diagnostics(diagnostics), listener(listener), code(scanner) {}

  /// Returns the index that the element will have in the tree.
  size_t start(const TagHead &head);
  /// Reads on. Returns whether the element has ended.
  bool read();

private:
  /// How the content of an element is read.
  enum class Mode : uint8_t {
    Envelope, ///< Every tag is markup, and loose text is prose.
    Block,    ///< Every tag is markup, and loose text is a fault.
    Prose,    ///< DIAL tags are markup, outside code spans.
    Command,  ///< Only a payload may open.
    Payload,  ///< Only its own end tag is markup.
  };

  /// What follows a piece of text.
  enum class Next : uint8_t { Child, MoreText, End };

  struct Open {
    size_t index;
    TagHead head;
    Mode mode;
    bool inBlock;
    bool hasText = false;
    /// Its text opens as JSON does, so a comment within that text is data.
    bool holdsJson = false;
    bool tagInCommandReported = false;
  };

  static bool opensAsJson(Tag tag, StringRef content) {
    return tag == Tag::Declare && (startsWith(content, "{") || startsWith(content, "["));
  }

  Mode modeOf(Tag tag) const;
  bool readUpToNextMarkup();
  bool readTag(const TagHead &head);
  Answer isMarkup(const TagHead &head);
  bool openElement(const TagHead &head);
  bool readEndTag(const TagHead &head);
  void addText(size_t end, Next next);
  void addContent(Tag tag, Range content, Range range, size_t firstNonBlank);
  void startText(size_t offset) {
    textBegin = at = offset;
    nonBlank = skipIndentation(text, offset);
  }
  void closeTop(size_t end);
  bool waitToReread();
  bool isWorthRereading();
  void tellGrowingText() const;

  // In ElementSections.cpp.
  bool readSection();
  Answer skipQuoted(Tag tag);
  bool readCData();
  bool readComment();
  Answer isComment(size_t end);
  Answer endsText(size_t from);

  // In ElementRecovery.cpp.
  bool readTagInCommand(const TagHead &head);
  void readUnmatchedEndTag(const TagHead &head, bool ownEndFollows);
  void abandonTop(const TagHead &next);
  void offerEndTag(Diagnostic &diagnostic, size_t latest) const;
  void endInput(std::optional<Range> unclosedSection = std::nullopt);

  TagScanner &scanner;
  Tree &tree;
  Diagnostics &diagnostics;
  ReadListener *listener;
  CodeSpans code;
  /// The scanner's text.
  StringRef text;
  TagHead outermost;
  size_t outermostIndex = 0;
  size_t firstDiagnostic = 0;
  SmallVector<Open, 8> stack;
  /// Where the search for the next `<` goes on.
  size_t at = 0;
  /// Where the text that is not yet in the tree begins.
  size_t textBegin = 0;
  /// The first offset from there that is not blank, or the size of the text.
  size_t nonBlank = 0;
  /// Whether that text follows the end of a child element.
  bool afterChild = false;
  /// What `endsText` has already found for the comments before these offsets.
  size_t commentsAreTextUntil = 0;
  size_t commentsEndTextUntil = 0;
  /// Whether `at` is at a CDATA section whose closer has yet to come.
  bool inCData = false;
  /// Where the prose that `code` follows begins.
  size_t codeBegin = npos;

  /// A tag whose end has yet to come is read again from its start.
  struct Reread {
    /// How much text there was at the last look.
    size_t size;
    /// How many bytes may be read again.
    size_t credit = 0;
    size_t at;
    bool mayHaveEnded = false;
  };
  std::optional<Reread> reread;
};

/// Reports an end tag that closes nothing.
void reportStrayEndTag(const TagHead &head, Diagnostics &diagnostics);
/// Reports a comment, CDATA section or reasoning block that the input ends in.
void reportUnclosedSection(StringRef text, Range opener, StringRef closer,
                           Diagnostics &diagnostics);

} // namespace dialc
