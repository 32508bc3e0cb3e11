#include "Api/Compiler.h"

#include "Basic/Text.h"
#include "Emit/Conversion.h"
#include "Emit/Drawing.h"
#include "Emit/Fmt.h"
#include "Emit/Plan.h"
#include "Files/ConfigFile.h"
#include "Files/Input.h"
#include "Frontend/Fixing.h"
#include "Host/Prompt.h"
#include "Report/Feedback.h"
#include "Report/Json.h"
#include "Session/Context.h"
#include "Syntax/StreamDisplay.h"

namespace dialc::api {
namespace {

Input inputOf(StringRef reply) { return checkedInput({replyName.str(), reply}); }

/// A path that names a file, and not standard input.
std::string pathOf(StringRef path) {
  if (path.empty() || path.contains('\0'))
    fail(DIALC_BAD_ARGUMENT, quote(printable(path)) + " is no path");
  return path == "-" ? "./-" : path.str();
}

/// An option that is either JSON data, or the path of a file that holds it.
Source dataOf(const JsonValue &option) {
  return option.isString() ? orFail(DIALC_BAD_ARGUMENT, readText(pathOf(option.string)))
                           : Source{option.key.str(), option.written};
}

HostDescription::Names namesOf(const JsonValue &option) {
  if ((!option.isArray() && !option.isObject()) ||
      !llvm::all_of(option.members, std::mem_fn(&JsonValue::isString)))
    Fields::wrongType(option.key, "an array of names, or an object that describes each");
  HostDescription::Names names;
  for (const JsonValue &member : option.members)
    names[(option.isArray() ? member.string : member.key).str()] =
        option.isArray() ? "" : member.string;
  return names;
}

std::vector<std::string> externalsOf(const Fields &fields) {
  std::vector<std::string> names;
  for (const std::string &list : fields.strings("externals").value_or(names))
    forEachWord(list, [&](StringRef name) { names.push_back(name.str()); });
  return names;
}

void writeDiagnostics(JsonWriter &json, const Compilation &compilation) {
  json.array([&] {
    Locator locator(compilation.source.text);
    for (const Diagnostic &diagnostic : compilation.diagnostics)
      writeDiagnostic(json, diagnostic, compilation.source, locator);
  });
}

Settings withOptions(Settings settings, const ReplyOptions &options) {
  settings.options.envelope = options.envelope;
  settings.options.suppliedKeys.insert(options.suppliedKeys.begin(), options.suppliedKeys.end());
  return settings;
}

std::string textResult(StringRef text, const Compilation &compilation) {
  return jsonObject([&](JsonWriter &json) {
    json.key("text").string(text);
    writeDiagnostics(json.key("diagnostics"), compilation);
  });
}

} // namespace

void refuse(const Compilation &compilation, const Twine &reason, const Secrets &secrets) {
  CallError error{DIALC_REFUSED, reason.str(), printed([&](raw_ostream &out) {
                    JsonWriter json(out);
                    writeDiagnostics(json, compilation);
                  })};
  error.feedback = error.message.empty() ? feedbackOn(compilation.source, compilation.diagnostics)
                                         : feedbackOn(error.message);
  if (error.message.empty())
    error.message = summaryOf(compilation.source, compilation.diagnostics);
  for (std::string *text : {&error.message, &error.feedback})
    *text = secrets.mask(*text);
  throw CallError(std::move(error));
}

ReplyOptions::ReplyOptions(const Fields &fields)
    : externals(externalsOf(fields)), envelope(fields.integer("envelope", 1)),
      strict(fields.flag("strict")) {
  for (StringRef key : {"values", "secrets", "context"})
    for (const JsonValue &member : fields.members(key))
      suppliedKeys.push_back(member.key.str());
  for (const JsonValue &secret : fields.members("secrets"))
    secrets.add(secret.key, secret.text());
}

Compiler::Compiler(StringRef options) {
  Fields fields(options,
                "config actions envs inputs delegates renders externals catalog ignore strict");
  Settings &settings = config.settings;
  if (std::optional<std::string> path = fields.string("config")) {
    orFail(DIALC_BAD_ARGUMENT, loadConfig(pathOf(*path), config));
    // A reply has no path, so it gets the events that every file does.
    settings.options.externals = config.externalsOf(config.root + replyName.str());
  }
  // A model can write comments too.
  settings.directives = AllowedDirectives::None;
  strict = fields.flag("strict").value_or(false);
  llvm::append_range(settings.options.externals, externalsOf(fields));
  if (const JsonValue *catalog = fields.find("catalog"))
    orFail(DIALC_BAD_ARGUMENT, addCatalog(dataOf(*catalog), settings));
  for (const std::string &code : fields.strings("ignore").value_or(std::vector<std::string>()))
    orFail(DIALC_BAD_ARGUMENT, setSeverity(code, std::nullopt, settings));
  describeHost(fields);
}

void Compiler::describeHost(const Fields &fields) {
  if (const JsonValue *actions = fields.find("actions")) {
    Source source = dataOf(*actions);
    orFail(DIALC_BAD_ARGUMENT, config.editHost().addActions(source.text, source.name));
  }
  for (auto [key, names] :
       {std::pair("envs", &HostDescription::envs), std::pair("inputs", &HostDescription::inputs),
        std::pair("delegates", &HostDescription::delegates),
        std::pair("renders", &HostDescription::renders)})
    if (const JsonValue *option = fields.find(key))
      config.editHost().*names = namesOf(*option);
  if (!config.host)
    return;
  hostWarnings = config.host->takeWarnings();
  if (config.host->inputs)
    for (const auto &input : *config.host->inputs)
      config.settings.options.suppliedKeys.insert(input.first);
}

std::string Compiler::warnings() const {
  return printed([&](raw_ostream &out) { JsonWriter(out).strings(hostWarnings); });
}

std::string Compiler::prompt(StringRef options) const {
  Fields fields(options, "context values conversation");
  std::map<StringRef, StringRef> values;
  for (StringRef key : {"context", "values"})
    for (const JsonValue &member : fields.members(key))
      values[member.key] = member.written;
  values.erase(Context::hostKeysMember);
  PromptData data;
  if (!values.empty())
    data.context = compactJson(jsonObject([&](JsonWriter &json) {
      for (auto [key, value] : values)
        json.key(key).raw(value);
    }));
  return fields.flag("conversation").value_or(false) ? conversationPrompt(data.context)
                                                     : promptFor(config.host.get(), data);
}

std::string Compiler::conversationPrompt(StringRef context) const {
  std::call_once(hasPromptStart,
                 [&] { promptStart = promptFor(config.host.get(), {}, PromptUse::Conversation); });
  return promptStart + promptPartFor({context.str()});
}

Compilation Compiler::compile(Input input, const ReplyOptions &options, const Settings &base) {
  input.externals = options.externals;
  if (!options.envelope && options.suppliedKeys.empty())
    return dialc::compile(std::move(input), base);

  Compilation compilation = dialc::compile(std::move(input), withOptions(base, options));
  if (compilation.envelopeCount > 0 && options.envelope > compilation.envelopeCount)
    compilation.diagnostics.report(
        Code::NoDial, {}, "the reply has only " + countOf(compilation.envelopeCount, "envelope"));
  return compilation;
}

bool Compiler::accepts(const Compilation &compilation, const ReplyOptions &options) const {
  return ValidTurn::of(compilation) &&
         (compilation.diagnostics.empty() || !options.strict.value_or(strict));
}

std::optional<Compilation> Compiler::mend(const Compilation &faulty,
                                          const ReplyOptions &options) const {
  if (!faulty.diagnostics.hasErrors())
    return std::nullopt;
  std::optional<Compilation> mended = dialc::mend(faulty, withOptions(settings(), options));
  return mended && accepts(*mended, options) && mended->graphs.size() == 1 ? std::move(mended)
                                                                           : std::nullopt;
}

void Compiler::writeVerdict(JsonWriter &json, const Compilation &compilation,
                            const ReplyOptions &options) const {
  bool ok = accepts(compilation, options);
  json.key("ok").boolean(ok);
  writeDiagnostics(json.key("diagnostics"), compilation);
  json.key("feedback")
      .string(ok ? ""
                 : options.secrets.mask(feedbackOn(compilation.source, compilation.diagnostics)));
  if (std::optional<Compilation> mended = mend(compilation, options))
    json.key("mended").string(mended->source.text);
}

void Compiler::requireTurn(const Compilation &compilation, const ReplyOptions &options) const {
  if (!accepts(compilation, options))
    refuse(compilation, {}, options.secrets);
  if (compilation.graphs.size() > 1)
    refuse(compilation,
           "the reply has " + Twine(compilation.graphs.size()) + " envelopes, and a turn is one");
}

Compilation Compiler::compileReply(StringRef reply, const ReplyOptions &options) const {
  return compile(inputOf(reply), options, settings());
}

std::string Compiler::check(StringRef reply, const ReplyOptions &options) const {
  Compilation compilation = compile(inputOf(reply), options, settings());
  return jsonObject([&](JsonWriter &json) { writeVerdict(json, compilation, options); });
}

std::string Compiler::plan(StringRef reply, const ReplyOptions &options) const {
  std::string prose;
  auto collect = [&](const StreamEvent &event) {
    if (event.kind == StreamEvent::Kind::Reset)
      prose.clear();
    else if (event.kind == StreamEvent::Kind::Prose)
      prose += event.text;
  };
  Input input = inputOf(reply);
  StreamDisplay display(/*showsActText=*/false);
  display.showIn(input.source.text, collect);
  input.listener = &display;
  Compilation compilation = compile(std::move(input), options, settings());
  bool ok = accepts(compilation, options);
  return jsonObject([&](JsonWriter &json) {
    writeVerdict(json, compilation, options);
    json.key("prose").string(prose);
    if (ok)
      writePlan(json.key("plan"), *ValidTurn::of(compilation), Lines::One);
  });
}

std::string Compiler::format(StringRef reply) const {
  Settings own = settings();
  own.syntaxOnly = true;
  Compilation compilation = compile(inputOf(reply), {}, own);
  if (compilation.kind == InputKind::JsonWuce)
    fail(DIALC_BAD_ARGUMENT, "the text is JSON, and format is for markup");
  Diagnostics &faults = compilation.diagnostics;
  llvm::erase_if(faults, std::not_fn(stopsFormatting));
  std::string text;
  if (faults.empty())
    text = formatEnvelopes(compilation, nullptr, faults);
  if (!faults.empty())
    refuse(compilation);
  return textResult(compilation.source.encoding.byteOrderMark.str() + text, compilation);
}

std::string Compiler::graph(StringRef reply, StringRef format, StringRef options) const {
  if (format != "dot" && format != "mermaid")
    Fields::wrongType("format", "'dot' or 'mermaid'");
  Compilation compilation =
      compile(inputOf(reply), ReplyOptions(Fields(options, ReplyOptions::keys)), settings());
  if (compilation.graphs.empty())
    refuse(compilation);
  return textResult(printed([&](raw_ostream &out) {
                      draw(*(format == "dot" ? makeDotCanvas : makeMermaidCanvas)(out),
                           compilation.graphs, compilation.diagnostics);
                    }),
                    compilation);
}

std::string Compiler::convert(StringRef source, StringRef target, StringRef options) const {
  if (target != "dial" && target != "wuce" && target != "wuce-xml")
    Fields::wrongType("target", "'dial', 'wuce' or 'wuce-xml'");
  Target to =
      target == "dial" ? Target::Dial : (target == "wuce" ? Target::JsonWuce : Target::XmlWuce);
  Fields fields(options,
                (ReplyOptions::keys + (to == Target::Dial ? " comments" : " block")).str());
  ReplyOptions replyOptions(fields);
  Settings own = settings();
  own.carryWuceFields = fields.flag("comments").value_or(true);
  Compilation compilation = compile(inputOf(source), replyOptions, own);
  requireTurn(compilation, replyOptions);
  Converted converted =
      orFail(DIALC_BAD_ARGUMENT,
             dialc::convert(compilation, to, fields.string("block").value_or(""), own));
  requireTurn(compilation, replyOptions);
  return textResult(converted.text, compilation);
}

} // namespace dialc::api
