// What a picture of an envelope shows. DOT and Mermaid differ only in how they spell it.
#pragma once

#include "Analysis/Pass.h"

#include <memory>

namespace dialc {

enum class Health : uint8_t { Fine, Dead, Faulty };

struct Figure {
  size_t id;
  /// Text for an event that is drawn as a figure.
  Tag kind;
  Health health = Health::Fine;
  /// Printable and short.
  SmallVector<std::string, 4> lines;
  /// The full id of its node, if it is one.
  std::string node;
};

struct Endpoint {
  size_t figure;
  /// Set for a block with steps, which is a group: the step nearest to this end of an arrow.
  std::optional<size_t> anchor;
};

enum class Stroke : uint8_t { Positive, Negative, Dead, Faulty };

class Canvas {
public:
  virtual ~Canvas() = default;
  virtual void add(const Figure &figure) = 0;
  virtual void beginGroup(const Figure &figure) = 0;
  virtual void endGroup(const Figure &figure) = 0;
  virtual void connect(Endpoint from, Endpoint to, StringRef label, Stroke stroke) = 0;
  virtual void finish() = 0;
  /// Why the tool that draws the finished picture will refuse it; empty if it will not.
  virtual std::string warning() const { return {}; }
};

std::unique_ptr<Canvas> makeDotCanvas(raw_ostream &out);
std::unique_ptr<Canvas> makeMermaidCanvas(raw_ostream &out);

/// `diagnostics` are in the order of the source. Each error marks the node that it is in.
void draw(Canvas &canvas, ArrayRef<CheckedGraph> envelopes, ArrayRef<Diagnostic> diagnostics);

} // namespace dialc
