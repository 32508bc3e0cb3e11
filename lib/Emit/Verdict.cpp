#include "Emit/Verdict.h"

#include "Emit/Plan.h"
#include "Frontend/Fixing.h"
#include "Report/Format.h"
#include "Report/Json.h"
#include "Syntax/Json.h"

namespace dialc {
namespace {

Compilation badLine(Code code, const Twine &message, const Twine &help) {
  Compilation bad{.source = {.name = replyName.str()}};
  bad.diagnostics.report(code, {}, message).withHelp(help);
  return bad;
}

/// The result points into `request`.
Compilation checkLine(StringRef line, JsonValue &request, StringRef field,
                      const Settings &settings) {
  std::string shape = "each line is one object: {" + jsonString(field) + ": \"…\"}";
  if (line.size() > maxSourceBytes)
    return badLine(Code::Limit, "the line is longer than " + Twine(maxSourceBytes >> 20) + " MiB",
                   shape);
  if (std::optional<JsonFault> fault = readJson(line, 2, request))
    return badLine(fault->kind == JsonFault::Kind::TooDeep ? Code::Limit : Code::Syntax,
                   "the line cannot be read as JSON, at byte " + Twine(fault->offset + 1) + ": " +
                       fault->message,
                   shape);
  const JsonValue *reply = request.find(field);
  if (!reply || !reply->isString())
    return badLine(Code::Syntax, "the line has no string " + quote(field),
                   shape + "; --field names another member");
  // The gate and the host must not each take a different one.
  if (llvm::count_if(request.members,
                     [&](const JsonValue &member) { return member.key == field; }) > 1)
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

} // namespace

bool writeVerdict(raw_ostream &out, StringRef line, size_t number, const VerdictOptions &options,
                  const Settings &settings) {
  JsonValue request;
  Compilation compilation = checkLine(line, request, options.field, settings);
  if (compilation.envelopes.empty() && compilation.diagnostics.empty() &&
      compilation.envelopeCount > 0)
    compilation = badLine(Code::NoDial,
                          "the reply has only " + countOf(compilation.envelopeCount, "envelope"),
                          "choose another with --envelope");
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
    if (std::optional<Compilation> mended = mend(compilation, settings);
        mended && !totalsOf(mended->diagnostics).fails(options.strict))
      json.key("mended").string(mended->source.text);
    if (std::optional<ValidTurn> turn = ValidTurn::of(compilation); turn && ok && options.withPlan)
      writePlan(json.key("plan"), *turn, Lines::One);
  });
  out << '\n';
  return ok;
}

} // namespace dialc
