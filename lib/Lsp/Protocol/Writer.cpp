#include "Lsp/Protocol/Writer.h"

#include "Lsp/DeadNodes.h"

#include "llvm/Support/FormatVariadic.h"

namespace dialc::lsp {
namespace {

/// More would only slow the editor down.
constexpr size_t maxDiagnostics = 1000;

/// The protocol's CompletionItemKind.
int numberOf(Offer::Kind kind) {
  constexpr int function = 3, field = 5, variable = 6, property = 10, keyword = 14, enumMember = 20,
                event = 23;
  constexpr int numbers[] = {keyword, property, enumMember, event, variable, function, field};
  return numbers[static_cast<size_t>(kind)];
}

/// The protocol's SymbolKind, of those that every client knows.
int symbolKindOf(Tag tag) {
  constexpr int module = 2, method = 6, function = 12, variable = 13, constant = 14;
  switch (tag) {
  case Tag::Execute:
    return module;
  case Tag::Step:
    return method;
  case Tag::Declare:
    return variable;
  case Tag::Option:
    return constant;
  default:
    return function;
  }
}

} // namespace

void Writer::range(Range range) {
  auto position = [&](size_t offset) {
    TextPosition at = positions.positionOf(offset);
    json.object([&] {
      json.key("line").number(at.line);
      json.key("character").number(at.character);
    });
  };
  json.object([&] {
    json.key("start");
    position(range.begin);
    json.key("end");
    position(range.end);
  });
}

void Writer::rangeMember(Range where) {
  json.key("range");
  range(where);
}

void Writer::location(Range where) {
  json.object([&] {
    json.key("uri").string(uri);
    rangeMember(where);
  });
}

void Writer::edit(Range where, StringRef text) {
  json.object([&] {
    rangeMember(where);
    json.key("newText").string(text);
  });
}

void Writer::edits(ArrayRef<Edit> all) {
  json.array([&] {
    for (const Edit &each : all)
      edit(each.range, each.text);
  });
}

void Writer::workspaceEdit(ArrayRef<Edit> all) {
  auto versioned = [&] {
    json.key("textDocument").object([&] {
      json.key("uri").string(uri);
      json.key("version").number(version);
    });
    json.key("edits");
    edits(all);
  };
  json.object([&] {
    if (client.takesVersionedEdits)
      return json.key("documentChanges").array([&] { json.object(versioned); });
    json.key("changes").object([&] {
      json.key(uri);
      edits(all);
    });
  });
}

void Writer::remark(Range where, Level level, StringRef message) {
  rangeMember(where);
  json.key("severity").number(static_cast<int>(level));
  json.key("source").string("dialc");
  json.key("message").string(printableLines(message));
}

void Writer::diagnostic(const Diagnostic &diagnostic) {
  std::string message = printable(diagnostic.message);
  for (const Note &note : client.showsNotes ? ArrayRef<Note>() : ArrayRef<Note>(diagnostic.notes))
    message += "\nline " + std::to_string(positions.positionOf(note.range.begin).line + 1) + ": " +
               note.message;
  if (!diagnostic.help.empty())
    message += "\nhelp: " + diagnostic.help;
  json.object([&] {
    remark(diagnostic.range, diagnostic.severity == Severity::Error ? Level::Error : Level::Warning,
           message);
    json.key("code").string(infoOf(diagnostic.code).name);
    if (diagnostic.notes.empty())
      return;
    json.key("relatedInformation").array([&] {
      for (const Note &note : diagnostic.notes)
        json.object([&] {
          json.key("location");
          location(note.range);
          json.key("message").string(printable(note.message));
        });
    });
  });
}

void Writer::publication(const Snapshot &snapshot, StringRef configError) {
  constexpr int unnecessaryTag = 1;
  ArrayRef<Diagnostic> all = snapshot.compilation.diagnostics;
  json.key("uri").string(uri);
  json.key("version").number(version);
  json.key("diagnostics").array([&] {
    if (!configError.empty())
      json.object([&] {
        remark({}, Level::Error,
               (configError + "\nhelp: until that is mended, the default settings hold").str());
      });
    for (const Diagnostic &each : all.take_front(maxDiagnostics))
      diagnostic(each);
    if (all.size() > maxDiagnostics)
      json.object([&] {
        remark(all[maxDiagnostics].range, Level::Information,
               countOf(all.size() - maxDiagnostics, "more diagnostic") + " from here on");
      });
    for (const DeadNode &dead : findDeadNodes(snapshot, maxDiagnostics))
      json.object([&] {
        remark(dead.range, Level::Hint, dead.message);
        json.key("tags").array([&] { json.number(unnecessaryTag); });
      });
  });
}

void Writer::completionItem(const Offer &offer, Range replaced, size_t index) {
  constexpr int snippetFormat = 2;
  json.key("label").string(printable(offer.label));
  json.key("kind").number(numberOf(offer.kind));
  if (!offer.detail.empty())
    json.key("detail").string(printable(offer.detail));
  if (!offer.documentation.empty())
    json.key("documentation").string(printableLines(offer.documentation));
  json.key("sortText").string(llvm::formatv("{0,0+7}", index).str());
  std::string text = offer.insertion.empty() ? offer.label : offer.insertion;
  if (offer.wantsValue && client.takesSnippets) {
    json.key("insertTextFormat").number(snippetFormat);
    text += R"(="$1")";
  }
  json.key("textEdit");
  edit(replaced, text);
}

void Writer::completions(const Completions &completions) {
  json.object([&] {
    json.key("isIncomplete").boolean(false);
    json.key("items").array([&] {
      for (size_t index = 0; index < completions.offers.size(); ++index)
        json.object([&] { completionItem(completions.offers[index], completions.range, index); });
    });
  });
}

void Writer::flatSymbols(ArrayRef<OutlineEntry> entries, StringRef container) {
  for (const OutlineEntry &entry : entries) {
    json.object([&] {
      json.key("name").string(entry.name);
      json.key("kind").number(symbolKindOf(entry.tag));
      json.key("containerName").string(container);
      json.key("location");
      location(entry.range);
    });
    flatSymbols(entry.children, entry.name);
  }
}

void Writer::symbols(ArrayRef<OutlineEntry> entries) {
  json.array([&] {
    if (!client.takesSymbolTrees)
      return flatSymbols(entries, "");
    for (const OutlineEntry &entry : entries)
      json.object([&] {
        json.key("name").string(entry.name);
        json.key("detail").string(entry.detail);
        json.key("kind").number(symbolKindOf(entry.tag));
        rangeMember(entry.range);
        json.key("selectionRange");
        range(entry.selection);
        json.key("children");
        symbols(entry.children);
      });
  });
}

} // namespace dialc::lsp
