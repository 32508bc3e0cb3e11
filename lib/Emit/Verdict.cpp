#include "Emit/Verdict.h"

#include "Emit/Plan.h"
#include "Frontend/Fixing.h"
#include "Report/Format.h"
#include "Report/Json.h"
#include "Syntax/Json.h"

#include "llvm/ADT/StringExtras.h"

namespace dialc {
namespace {

/// Its source has no text, not even an empty one.
Compilation badLine(Code code, const Twine &message, const Twine &help) {
  Compilation bad{.source = {.name = replyName.str()}};
  bad.diagnostics.report(code, {}, message).withHelp(help);
  return bad;
}

bool isPointer(StringRef field) { return startsWith(field, "/"); }

struct FoundField {
  const JsonValue *value = nullptr;
  /// Some object on the way has the key twice.
  bool isRepeated = false;
};

FoundField findField(const JsonValue &line, StringRef field) {
  FoundField found{&line};
  auto descend = [&](StringRef key) {
    auto hasKey = [&](const JsonValue &member) { return member.key == key; };
    found.isRepeated |= found.value->isObject() && llvm::count_if(found.value->members, hasKey) > 1;
    found.value = isPointer(field) ? found.value->child(key) : found.value->find(key);
  };
  if (!isPointer(field))
    descend(field);
  else
    for (StringRef token : llvm::split(field.drop_front(), '/'))
      if (found.value)
        descend(replaceAll(replaceAll(token, "~1", "/"), "~0", "~"));
  return found;
}

/// The result points into `request`.
Compilation compileLine(StringRef line, JsonValue &request, const VerdictOptions &options,
                        const Settings &settings) {
  StringRef field = options.field;
  std::string shape = isPointer(field)
                          ? "each line is one JSON value, with the reply at " + field.str()
                          : "each line is one object: {" + jsonString(field) + ": \"…\"}";
  size_t depth = std::max({size_t{2}, field.count('/'), options.groupBy.count('/')});
  if (line.size() > maxSourceBytes)
    return badLine(Code::Limit, "the line is longer than " + Twine(maxSourceBytes >> 20) + " MiB",
                   shape);
  if (std::optional<JsonFault> fault = readJson(line, depth, request))
    return badLine(fault->kind == JsonFault::Kind::TooDeep ? Code::Limit : Code::Syntax,
                   "the line cannot be read as JSON, at byte " + Twine(fault->offset + 1) + ": " +
                       fault->message,
                   shape);
  auto [reply, isRepeated] = findField(request, field);
  if (!reply || !reply->isString())
    return badLine(Code::Syntax, "the line has no string " + quote(field),
                   shape + "; --field names another member");
  // The gate and the host must not each take a different one.
  if (isRepeated)
    return badLine(Code::Syntax, quote(field) + " is repeated", shape);

  std::vector<std::string> externals;
  if (const JsonValue *names = request.find("external"); names && !names->isNull()) {
    if (!names->isStringArray())
      return badLine(Code::Syntax, "'external' is not an array of strings",
                     R"(write "external": ["name"])");
    for (const JsonValue &name : names->members)
      externals.push_back(name.string.str());
  }
  Input input = checkedInput({replyName.str(), reply->string});
  input.externals = std::move(externals);
  return compile(std::move(input), settings);
}

Compilation checkLine(StringRef line, JsonValue &request, const VerdictOptions &options,
                      const Settings &settings) {
  Compilation compilation = compileLine(line, request, options, settings);
  if (compilation.envelopes.empty() && compilation.diagnostics.empty() &&
      compilation.envelopeCount > 0)
    return badLine(Code::NoDial,
                   "the reply has only " + countOf(compilation.envelopeCount, "envelope"),
                   "choose another with --envelope");
  return compilation;
}

std::optional<Compilation> mendToOk(const Compilation &faulty, const Settings &settings,
                                    bool strict) {
  std::optional<Compilation> mended = mend(faulty, settings);
  return mended && !totalsOf(mended->diagnostics).fails(strict) ? std::move(mended) : std::nullopt;
}

} // namespace

Standing standingOf(const Compilation &compilation, const Settings &settings, bool strict) {
  if (!totalsOf(compilation.diagnostics).fails(strict))
    return Standing::Ok;
  return mendToOk(compilation, settings, strict) ? Standing::Mendable : Standing::Refused;
}

bool countVerdict(Statistics &statistics, StringRef line, size_t number,
                  const VerdictOptions &options, const Settings &settings) {
  JsonValue request;
  Compilation compilation = checkLine(line, request, options, settings);
  if (!compilation.source.text.data()) {
    statistics.skip("on line " + Twine(number) + ", " + compilation.diagnostics.begin()->message);
    return false;
  }
  Standing standing = standingOf(compilation, settings, options.strict);
  Statistics::Group group;
  if (const JsonValue *name =
          options.groupBy.empty() ? nullptr : findField(request, options.groupBy).value;
      name && !name->isNull())
    group = name->isString() ? name->string.str() : compactJson(name->written);
  statistics.add(standing, compilation.diagnostics, group);
  return standing == Standing::Ok;
}

bool writeVerdict(raw_ostream &out, StringRef line, size_t number, const VerdictOptions &options,
                  const Settings &settings) {
  JsonValue request;
  Compilation compilation = checkLine(line, request, options, settings);
  bool ok = !totalsOf(compilation.diagnostics).fails(options.strict);
  JsonWriter json(out);
  json.object([&] {
    json.key("line").number(static_cast<int64_t>(number));
    if (const JsonValue *id = request.find("id"))
      json.key("id").raw(compactJson(id->written));
    json.key("ok").boolean(ok);
    json.key("diagnostics").array([&] {
      Locator locator(compilation.source.text);
      for (const Diagnostic &diagnostic : compilation.diagnostics)
        writeDiagnostic(json, diagnostic, compilation.source, locator);
    });
    if (std::optional<Compilation> mended = mendToOk(compilation, settings, options.strict))
      json.key("mended").string(mended->source.text);
    if (std::optional<ValidTurn> turn = ValidTurn::of(compilation); turn && ok && options.withPlan)
      writePlan(json.key("plan"), *turn, Lines::One);
  });
  out << '\n';
  return ok;
}

} // namespace dialc
