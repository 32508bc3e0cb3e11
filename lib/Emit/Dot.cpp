#include "Basic/Text.h"
#include "Emit/Palette.h"

#include "llvm/Support/raw_ostream.h"

namespace dialc {
namespace {

StringRef shapeOf(Tag kind) {
  switch (kind) {
  case Tag::Ask:
    return "hexagon,margin=0";
  case Tag::Suggest:
    return "tab";
  case Tag::Execute:
    return "box3d";
  case Tag::Acknowledge:
    return "ellipse,margin=0.03";
  case Tag::Declare:
    return "cylinder";
  case Tag::Delegate:
    return "component";
  case Tag::Phatic:
    return "octagon";
  case Tag::Step:
    return "box";
  case Tag::Text:
    return "underline";
  default:
    return "note";
  }
}

class DotCanvas : public Canvas {
public:
  explicit DotCanvas(raw_ostream &out) : out(out) {
    out << "digraph dial {\n"
           "  graph [compound=true,fontname=Helvetica,fontsize=11,labeljust=l,ranksep=0.45];\n"
           "  node [fontname=Helvetica,fontsize=11,style=filled,margin=\"0.15,0.07\"];\n"
           "  edge [fontname=Helvetica,fontsize=10,color=\""
        << colourOf(Stroke::Positive) << "\"];\n";
  }

  void add(const Figure &figure) override {
    out << "  n" << figure.id << " [shape=" << shapeOf(figure.kind) << ',';
    writeLooks(figure);
    out << "];\n";
  }

  void beginGroup(const Figure &figure) override {
    out << "  subgraph cluster" << figure.id << " {\n  graph [";
    writeLooks(figure);
    out << (figure.health == Health::Fine ? ",style=\"filled,rounded\"];\n" : "];\n");
  }

  void endGroup(const Figure &) override { out << "  }\n"; }

  void connect(Endpoint from, Endpoint to, StringRef label, Stroke stroke) override {
    out << "  n" << from.anchor.value_or(from.figure) << " -> n" << to.anchor.value_or(to.figure)
        << " [label=\" ";
    writeText(label);
    out << " \"";
    // Graphviz cannot clip an arrow that stays within one cluster.
    if (from.figure != to.figure) {
      if (from.anchor)
        out << ",ltail=cluster" << from.figure;
      if (to.anchor)
        out << ",lhead=cluster" << to.figure;
      if (from.anchor || to.anchor)
        out << ",minlen=2";
    }
    if (stroke != Stroke::Positive)
      out << ",color=\"" << colourOf(stroke) << "\",fontcolor=\"" << colourOf(stroke) << "\",style="
          << (stroke == Stroke::Negative ? "dashed" : (stroke == Stroke::Dead ? "dotted" : "bold"));
    out << "];\n";
  }

  void finish() override { out << "}\n"; }

private:
  void writeLooks(const Figure &figure) {
    const Paint &paint = paintOf(figure);
    out << "label=\"";
    llvm::interleave(figure.lines, [&](StringRef line) { writeText(line); }, [&] { out << "\\n"; });
    out << "\",fillcolor=\"" << paint.fill << "\",color=\"" << paint.line << '"';
    if (figure.health != Health::Fine)
      out << ",fontcolor=\"" << paint.text
          << (figure.health == Health::Dead ? "\",style=\"filled,dashed\""
                                            : "\",style=\"filled,bold\"");
    // SVG keeps an id, so that a page can find the node's figure.
    if (!figure.node.empty()) {
      out << ",id=\"node:";
      writeText(printable(figure.node));
      out << '"';
    }
  }

  /// Graphviz gives a meaning to backslashes and to HTML entities, even in a plain label.
  void writeText(StringRef text) {
    static constexpr ByteSet plain([](char c) { return c != '"' && c != '\\' && c != '&'; });
    for (size_t end = plain.skip(text, 0); end < text.size(); end = plain.skip(text, 0)) {
      out << text.take_front(end)
          << (text[end] == '&' ? "&amp;" : (text[end] == '"' ? "\\\"" : "\\\\"));
      text = text.drop_front(end + 1);
    }
    out << text;
  }

  raw_ostream &out;
};

} // namespace

std::unique_ptr<Canvas> makeDotCanvas(raw_ostream &out) { return std::make_unique<DotCanvas>(out); }

} // namespace dialc
