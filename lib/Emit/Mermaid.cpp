#include "Emit/Palette.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/raw_ostream.h"

namespace dialc {
namespace {

std::pair<StringRef, StringRef> bracketsOf(Tag kind) {
  switch (kind) {
  case Tag::Ask:
    return {"{{", "}}"};
  case Tag::Suggest:
    return {"[/", "/]"};
  case Tag::Execute:
    return {"[[", "]]"};
  case Tag::Acknowledge:
    return {"([", "])"};
  case Tag::Declare:
    return {"[(", ")]"};
  case Tag::Delegate:
    return {"[/", "\\]"};
  case Tag::Phatic:
    return {"((", "))"};
  case Tag::Step:
    return {"[", "]"};
  case Tag::Text:
    return {">", "]"};
  default:
    return {"(", ")"};
  }
}

class MermaidCanvas : public Canvas {
public:
  explicit MermaidCanvas(raw_ostream &out) : out(out) { out << "flowchart TD\n"; }

  void add(const Figure &figure) override {
    auto [opener, closer] = bracketsOf(figure.kind);
    out << "  n" << figure.id << opener;
    writeLabel(figure.lines);
    out << closer << ":::" << paintOf(figure).name << '\n';
  }

  void beginGroup(const Figure &figure) override {
    out << "  subgraph n" << figure.id << '[';
    writeLabel(llvm::join(figure.lines, ", "));
    out << "]\n";
  }

  void endGroup(const Figure &figure) override {
    out << "  end\n  class n" << figure.id << ' ' << paintOf(figure).name << '\n';
  }

  void connect(Endpoint from, Endpoint to, StringRef label, Stroke stroke) override {
    out << "  n" << from.figure
        << (stroke == Stroke::Positive ? " -->" : (stroke == Stroke::Faulty ? " ==>" : " -.->"));
    if (!label.empty()) {
      out << '|';
      writeLabel(label.str());
      out << '|';
    }
    out << " n" << to.figure << '\n';
    if (stroke != Stroke::Positive)
      out << "  linkStyle " << arrows << " stroke:" << colourOf(stroke) << '\n';
    ++arrows;
  }

  void finish() override {
    for (const Paint &paint : paints)
      out << "  classDef " << paint.name << " fill:" << paint.fill << ",stroke:" << paint.line
          << ",color:" << paint.text << '\n';
  }

  std::string warning() const override {
    // Mermaid's defaults for `maxEdges` and `maxTextSize`, which a diagram cannot raise.
    constexpr size_t mostArrows = 500;
    constexpr size_t mostCharacters = 50'000;
    size_t size = out.tell() - start;
    if (arrows <= mostArrows && size <= mostCharacters)
      return {};
    return ("this picture has " + Twine(arrows) + " arrows in " + Twine(size) +
            " bytes, and Mermaid draws at most " + Twine(mostArrows) + " arrows and " +
            Twine(mostCharacters) + " characters; use --format=dot, or --envelope")
        .str();
  }

private:
  void writeLabel(ArrayRef<std::string> lines) {
    out << '"';
    llvm::interleave(lines, [&](StringRef line) { writeText(line); }, [&] { out << "<br>"; });
    out << '"';
  }

  /// A label is HTML and Markdown to Mermaid, so all but a few characters become entities.
  void writeText(StringRef text) {
    static constexpr ByteSet plain([](char c) {
      return c < 0 || c >= 0x7F || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') ||
             (c >= '0' && c <= '9') || std::string_view(" -.,?/()=").contains(c);
    });
    // It also looks for statements, icons and links inside quotes.
    std::string_view view = text;
    bool keyword = llvm::any_of(std::array{"direction", "style", "classDef", ":fa", ":/"},
                                [&](std::string_view word) { return view.contains(word); });
    for (size_t at = 0; at < text.size(); ++at) {
      char c = text[at];
      bool startsList =
          at < 3 && (c == '-' || c == '.' || c == ')') && startsWith(text.substr(at + 1), " ");
      if ((c == ':' || c == ' ') ? !keyword : plain.has(c) && !startsList)
        out << c;
      else
        out << '#' << static_cast<int>(c) << ';';
    }
  }

  raw_ostream &out;
  uint64_t start = out.tell();
  size_t arrows = 0;
};

} // namespace

std::unique_ptr<Canvas> makeMermaidCanvas(raw_ostream &out) {
  return std::make_unique<MermaidCanvas>(out);
}

} // namespace dialc
