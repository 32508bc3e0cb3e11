#include "Frontend/Compilation.h"

#include "Analysis/JsonText.h"
#include "Analysis/Portability.h"
#include "Frontend/Directives.h"
#include "Frontend/Linting.h"
#include "Host/Description.h"
#include "IR/Assumptions.h"
#include "IR/Lowering.h"
#include "Schema/EnvelopeValidation.h"
#include "Schema/Validator.h"
#include "Syntax/Envelopes.h"
#include "Syntax/JsonWuceReader.h"
#include "Syntax/Markdown.h"
#include "Syntax/MarkupReader.h"
#include "Wuce/ToDial.h"

#include "llvm/ADT/DenseSet.h"

namespace dialc {
namespace {

class Compiler {
public:
  Compiler(Compilation &result, const Settings &settings)
      : result(result), diagnostics(result.diagnostics), text(result.source.text),
        settings(settings), isMarkdown(result.kind == InputKind::Markdown) {}

  void run(ReadListener *listener) {
    if (isMarkdown)
      for (Range example : findExamples(text))
        addTree([&] { return readMarkup(text, example, diagnostics); });
    else if (result.kind == InputKind::JsonWuce)
      addTree([&] { return readJsonWuce(text, diagnostics); });
    else
      addTree([&] { return readMarkup(text, {0, text.size()}, diagnostics, listener); });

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
    if (checksPortability(tree.language))
      checkPortableMarkup(tree, diagnostics);
    choose(envelopes, first);

    Directives directives =
        settings.directives == AllowedDirectives::None ? Directives() : Directives(tree);
    Validator validator(tree, speller, diagnostics);
    for (const Item *envelope : envelopes) {
      result.envelopes.push_back(envelope);
      if (settings.syntaxOnly)
        validator.validate(*envelope);
      else
        addGraph(*envelope, tree.language, validator, directives.externalsOf(*envelope));
    }
    if (settings.directives == AllowedDirectives::All)
      suppress(directives, envelopes, first);
    result.trees.push_back(std::move(tree));
  }

  void suppress(Directives &directives, ArrayRef<const Item *> envelopes, size_t firstDiagnostic) {
    result.hasHiddenErrors |= directives.suppress(diagnostics, firstDiagnostic, [&](Range range) {
      const auto *envelope = llvm::partition_point(
          envelopes, [&](const Item *e) { return e->range.end <= range.begin; });
      bool inside = envelope != envelopes.end() && (*envelope)->range.contains(range);
      return inside ? !(*envelope)->hasSyntaxError : !settings.options.envelope;
    });
  }

  bool checksPortability(Language language) const {
    auto found = settings.severities.find(Code::NotPortable);
    return language == Language::Dial && found != settings.severities.end() && found->second;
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

  std::vector<StrayValue> checkVocabulary(const Item &envelope, Language language,
                                          Validator &validator) {
    size_t first = diagnostics.size();
    std::vector<StrayValue> strayValues = validator.validate(envelope);
    bool isFragment = isMarkdown && envelope.tag == Tag::Document;
    if (!settings.schema || !settings.schema->declares(rootNameOf(language)) ||
        envelope.hasSyntaxError || isFragment)
      return strayValues;
    if (settings.mayLowerErrors) {
      size_t before = diagnostics.size();
      diagnostics.eraseIf(first, [](const Diagnostic &d) { return isVocabularyCode(d.code); });
      result.hasHiddenErrors |= diagnostics.size() < before;
    }
    // What the team's schema allows is no misspelt `yield`, so it must not excuse a dead node.
    // But an element of the team's own does fire what it yields.
    if (validateEnvelope(*settings.schema, envelope, language, diagnostics) &&
        settings.mayLowerErrors)
      llvm::erase_if(strayValues, [](const StrayValue &value) { return !value.yields; });
    return strayValues;
  }

  /// The host's list of renders takes the place of a schema's, so what that says of one is void.
  void dropRenderFaults(const Item &envelope, size_t firstDiagnostic) {
    llvm::DenseSet<uint32_t> places;
    for (const Item &act : envelope.children())
      if (const Attribute *render = act.find("render"))
        places.insert(render->valueRange.begin);
    diagnostics.eraseIf(firstDiagnostic, [&](const Diagnostic &diagnostic) {
      return !makesUnreadable(diagnostic.code) && places.contains(diagnostic.range.begin);
    });
  }

  void addGraph(const Item &envelope, Language language, Validator &validator,
                const std::vector<std::string> &declared) {
    std::optional<Options> extended;
    if (!result.externals.empty() || !declared.empty() || isMarkdown) {
      extended = settings.options;
      extended->isExample = isMarkdown;
      llvm::append_range(extended->externals,
                         llvm::concat<const std::string>(result.externals, declared));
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
    size_t first = diagnostics.size();
    std::vector<StrayValue> strayValues = checkVocabulary(envelope, language, validator);
    if (options.host && options.host->renders)
      dropRenderFaults(envelope, first);
    checkJsonText(envelope, isMarkdown, diagnostics);
    checked.graph = lower(*dial, text, options);
    // A name in an unknown attribute is excused only while that attribute is reported.
    if (auto found = settings.severities.find(Code::UnknownAttribute);
        settings.mayLowerErrors && found != settings.severities.end() && !found->second)
      llvm::erase_if(strayValues, [](const StrayValue &value) { return !value.yields; });
    assumeFired(checked.graph, strayValues);
    if (isMarkdown && dial->tag == Tag::Document)
      assumeRestOfTurn(checked.graph, speller);
    if (checksPortability(language))
      checkPortableEvents(checked.graph, diagnostics);
    runPasses(checked, text, options, speller, diagnostics);
    if (settings.linting)
      settings.linting->visit(checked.graph, diagnostics);
  }

  Compilation &result;
  Diagnostics &diagnostics;
  StringRef text;
  const Settings &settings;
  bool isMarkdown;
  Speller speller;
};

} // namespace

Compilation compile(Input input, const Settings &settings) {
  if (input.kind == InputKind::Detect)
    input.kind = opensAsJsonWuce(input.source.text) ? InputKind::JsonWuce : InputKind::Reply;
  Compilation result{.source = std::move(input.source),
                     .kind = input.kind,
                     .externals = std::move(input.externals),
                     .diagnostics = std::move(input.faults)};
  if (result.diagnostics.empty())
    Compiler(result, settings).run(input.listener);
  applySeverities(result, settings);
  return result;
}

void applySeverities(Compilation &compilation, const Settings &settings) {
  Diagnostics &diagnostics = compilation.diagnostics;
  auto changeOf = [&](const Diagnostic &diagnostic) -> const std::optional<Severity> * {
    auto found = settings.severities.find(diagnostic.code);
    bool allowed = settings.mayLowerErrors || diagnostic.severity == Severity::Warning;
    return found != settings.severities.end() && allowed ? &found->second : nullptr;
  };
  for (Diagnostic &diagnostic : diagnostics) {
    const std::optional<Severity> *change = changeOf(diagnostic);
    if (!change)
      continue;
    compilation.hasHiddenErrors |=
        diagnostic.severity == Severity::Error && *change != Severity::Error;
    diagnostic.severity = change->value_or(diagnostic.severity);
  }
  diagnostics.eraseIf(0, [&](const Diagnostic &diagnostic) {
    return changeOf(diagnostic) && !*changeOf(diagnostic);
  });
  diagnostics.removeHidden();
  diagnostics.sortByPosition();
}

} // namespace dialc
