#include "Driver/Compilation.h"

#include "IR/Lowering.h"
#include "Schema/Validator.h"
#include "Syntax/Envelopes.h"
#include "Syntax/MarkupReader.h"

namespace dialc {

Compilation compile(Input input, const Options &options) {
  Compilation result{.source = std::move(input.source), .diagnostics = std::move(input.faults)};
  Diagnostics &diagnostics = result.diagnostics;
  if (!diagnostics.empty())
    return result;

  StringRef text = result.source.text;
  const Tree &tree = result.trees.emplace_back(readMarkup(text, {0, text.size()}, diagnostics));
  SmallVector<const Item *, 1> envelopes = findEnvelopes(tree, diagnostics);
  result.envelopeCount = envelopes.size();
  if (options.envelope && *options.envelope <= envelopes.size()) {
    envelopes = {envelopes[*options.envelope - 1]};
    llvm::erase_if(diagnostics, [&](const Diagnostic &diagnostic) {
      return !envelopes.front()->range.contains(diagnostic.range);
    });
  }

  Speller speller;
  Validator validator(tree, speller, diagnostics);
  for (const Item *envelope : envelopes) {
    std::vector<StringRef> strayValues = validator.validate(*envelope);
    Envelope &added =
        result.envelopes.emplace_back(Envelope{lower(*envelope, text, strayValues, options)});
    added.findings = runPasses(added.graph, options, speller, diagnostics);
  }
  diagnostics.sortByPosition();
  return result;
}

} // namespace dialc
