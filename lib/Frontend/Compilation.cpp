#include "Frontend/Compilation.h"

#include "Analysis/JsonText.h"
#include "Basic/Parallel.h"
#include "Files/FileSearch.h"
#include "Frontend/Directives.h"
#include "IR/Assumptions.h"
#include "IR/Lowering.h"
#include "Schema/Validator.h"
#include "Syntax/Envelopes.h"
#include "Syntax/JsonWuceReader.h"
#include "Syntax/Markdown.h"
#include "Syntax/MarkupReader.h"
#include "Wuce/ToDial.h"

namespace dialc {
namespace {

class Compiler {
public:
  Compiler(Compilation &result, const Settings &settings, ArrayRef<std::string> externals)
      : result(result), diagnostics(result.diagnostics), text(result.source.text),
        settings(settings), isMarkdown(isMarkdownName(result.source.name)),
        externals(externals.vec()) {
    if (settings.externalsByPath.empty())
      return;
    std::string absolute = absolutePath(result.source.name);
    if (StringRef path = absolute; path.consume_front(settings.root))
      for (const auto &[pattern, names] : settings.externalsByPath)
        if (pattern.covers(path))
          llvm::append_range(this->externals, names);
  }

  void run() {
    if (isMarkdown)
      for (Range example : findExamples(text))
        addTree([&] { return readMarkup(text, example, diagnostics); });
    else if (isJsonWuce(result.source))
      addTree([&] { return readJsonWuce(text, diagnostics); });
    else
      addTree([&] { return readMarkup(text, {0, text.size()}, diagnostics); });

    bool seen = false;
    llvm::erase_if(diagnostics, [&](const Diagnostic &diagnostic) {
      return diagnostic.code == Code::IncompleteEnvelope && std::exchange(seen, true);
    });
  }

private:
  void addTree(function_ref<Tree()> read) {
    size_t first = diagnostics.size();
    Tree tree = read();
    SmallVector<const Item *, 1> envelopes = findEnvelopes(tree, isMarkdown, diagnostics);
    // An example with no DIAL in it cannot be wrong.
    if (isMarkdown && envelopes.empty())
      diagnostics.resize(first);
    choose(envelopes, first);

    Directives directives = settings.heeds == Inline::None ? Directives() : Directives(tree);
    Validator validator(tree, spellers.markup, diagnostics);
    for (const Item *envelope : envelopes) {
      result.envelopes.push_back(envelope);
      if (settings.syntaxOnly)
        validator.validate(*envelope);
      else
        addGraph(*envelope, tree.language, validator, directives.externalsOf(*envelope));
    }
    if (settings.heeds == Inline::All)
      directives.quiet(diagnostics, first, [&](Range range) {
        auto *const *envelope = llvm::partition_point(
            envelopes, [&](const Item *e) { return e->range.end <= range.begin; });
        bool inside = envelope != envelopes.end() && (*envelope)->range.contains(range);
        return inside ? !(*envelope)->hasSyntaxError : !settings.options.envelope;
      });
    result.trees.push_back(std::move(tree));
  }

  /// Keeps only the envelope that the options choose, and only the faults within it.
  void choose(SmallVectorImpl<const Item *> &envelopes, size_t firstDiagnostic) {
    size_t before = std::exchange(result.envelopeCount, result.envelopeCount + envelopes.size());
    std::optional<unsigned> chosen = settings.options.envelope;
    if (!chosen || (envelopes.empty() && !isMarkdown))
      return;
    const Item *kept = *chosen > before && *chosen <= result.envelopeCount
                           ? envelopes[*chosen - before - 1]
                           : nullptr;
    envelopes.assign(kept ? 1 : 0, kept);
    diagnostics.eraseIf(firstDiagnostic, [&](const Diagnostic &diagnostic) {
      return !kept || !kept->range.contains(diagnostic.range);
    });
  }

  void addGraph(const Item &envelope, Language language, Validator &validator,
                const std::vector<std::string> &declared) {
    std::optional<Options> extended;
    if (!externals.empty() || !declared.empty()) {
      extended = settings.options;
      llvm::append_range(extended->externals, llvm::concat<const std::string>(externals, declared));
    }
    const Options &options = extended ? *extended : settings.options;

    CheckedGraph &checked = result.graphs.emplace_back();
    const Item *dial = &envelope;
    if (language == Language::Wuce) {
      result.trees.push_back(wuceToDial(envelope, text, settings.catalog, options,
                                        settings.carryWuceFields, diagnostics));
      dial = result.trees.back().root().firstChild(Tag::Dial);
      checked.wuceSteps = stepsOf(envelope);
    }
    std::vector<StrayValue> strayValues;
    sideBySide(
        options.splitsWork(envelope.descendantCount),
        [&] {
          strayValues = validator.validate(envelope);
          checkJsonText(envelope, diagnostics);
        },
        [&] { checked.graph = lower(*dial, text, options); });
    assumeFired(checked.graph, strayValues);
    if (isMarkdown && dial->tag == Tag::Document)
      assumeRestOfTurn(checked.graph, spellers.events);
    runPasses(checked, text, options, spellers, diagnostics);
  }

  Compilation &result;
  Diagnostics &diagnostics;
  StringRef text;
  const Settings &settings;
  bool isMarkdown;
  std::vector<std::string> externals;
  Spellers spellers;
};

} // namespace

Compilation compile(Input input, const Settings &settings, ArrayRef<std::string> externals) {
  Compilation result{.source = std::move(input.source), .diagnostics = std::move(input.faults)};
  if (result.diagnostics.empty())
    Compiler(result, settings, externals).run();
  settle(result.diagnostics, settings);
  return result;
}

void settle(Diagnostics &diagnostics, const Settings &settings) {
  auto changeOf = [&](const Diagnostic &diagnostic) -> const std::optional<Severity> * {
    auto found = settings.severities.find(diagnostic.code);
    bool allowed = settings.mayLowerErrors || infoOf(diagnostic.code).severity == Severity::Warning;
    return found != settings.severities.end() && allowed ? &found->second : nullptr;
  };
  diagnostics.eraseIf(0, [&](const Diagnostic &diagnostic) {
    return changeOf(diagnostic) && !*changeOf(diagnostic);
  });
  for (Diagnostic &diagnostic : diagnostics)
    if (const auto *change = changeOf(diagnostic))
      diagnostic.severity = **change;
  diagnostics.sortByPosition();
}

} // namespace dialc
