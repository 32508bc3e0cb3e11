// Reads one element that stands in prose, with everything inside it.
#pragma once

#include "Basic/Diagnostic.h"
#include "Syntax/CodeSpans.h"
#include "Syntax/TagScanner.h"

namespace dialc {

class ElementReader {
public:
  ElementReader(StringRef text, Tree &tree, Diagnostics &diagnostics)
      : text(text), tree(tree), diagnostics(diagnostics), scanner(text), code(text) {}

  /// Adds the element to the tree, and returns its index there.
  size_t read(const TagHead &head);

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

  Mode modeOf(Tag tag) const;
  void readUpToNextMarkup();
  bool skipCode(size_t bracket);
  void readCData(size_t begin);
  void readComment(size_t begin);
  bool isComment(size_t begin, size_t end);
  bool endsText(size_t from);
  bool isMarkup(const TagHead &head);
  bool readTagInCommand(const TagHead &head);
  void openElement(const TagHead &head);
  void readEndTag(const TagHead &head);
  void readUnmatchedEndTag(const TagHead &head);
  void addText(size_t end, Next next);
  void addContent(Tag tag, StringRef content, Range range);
  void closeTop(size_t end);
  void abandonTop(const TagHead &next);
  void endInput(std::optional<Range> unclosedSection = std::nullopt);

  StringRef text;
  Tree &tree;
  Diagnostics &diagnostics;
  TagScanner scanner;
  CodeSpans code;
  SmallVector<Open, 8> stack;
  /// Where the search for the next `<` goes on.
  size_t at = 0;
  /// Where the text that is not yet in the tree begins.
  size_t textBegin = 0;
  /// Whether that text follows the end of a child element.
  bool afterChild = false;
  /// What `endsText` has already found for the comments before these offsets.
  size_t commentsAreTextUntil = 0;
  size_t commentsEndTextUntil = 0;
};

/// Reports an end tag that closes nothing.
void reportStrayEndTag(const TagHead &head, Diagnostics &diagnostics);
/// Reports a comment, CDATA section or thinking block that the input ends in.
void reportUnclosedSection(StringRef text, Range opener, Diagnostics &diagnostics);

} // namespace dialc
