#include "Files/Config.h"

#include "Basic/Speller.h"
#include "Basic/Text.h"
#include "Files/Input.h"
#include "IR/Words.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#define TOML_EXCEPTIONS 0
#define TOML_ENABLE_FORMATTERS 0
#include <toml++/toml.h>

namespace dialc {
namespace {

Expected<Source> readText(StringRef path) {
  Expected<Input> input = readInput(path);
  if (!input)
    return input.takeError();
  if (!input->faults.empty())
    return failure(path + ": " + input->faults.front().message);
  return std::move(input->source);
}

class ConfigReader {
public:
  ConfigReader(StringRef path, Settings &settings) : path(path), settings(settings) {}

  Error read(StringRef text) {
    toml::parse_result parsed = toml::parse(std::string_view(text));
    if (!parsed)
      return fail(parsed.error(), StringRef(parsed.error().description()));
    for (const auto &[key, value] : parsed.table())
      if (Error error = readSection(key, value))
        return error;
    return Error::success();
  }

private:
  using Key = const toml::key &;
  using Value = const toml::node &;

  template <typename Placed> Error fail(const Placed &place, const Twine &message) const {
    toml::source_position position = place.source().begin;
    return failure(path + ":" + Twine(position.line) + ":" + Twine(position.column) + ": " +
                   message);
  }

  Error readSection(Key key, Value value) {
    struct Section {
      StringRef name;
      bool isTable;
      Error (ConfigReader::*read)(Key, Value);
    };
    static constexpr Section sections[] = {{"exclude", false, &ConfigReader::readExcludes},
                                           {"catalog", false, &ConfigReader::readCatalogs},
                                           {"severity", true, &ConfigReader::readSeverity},
                                           {"externals", true, &ConfigReader::readExternals},
                                           {"words", true, &ConfigReader::readWords},
                                           {"executors", true, &ConfigReader::readExecutor}};
    std::vector<std::string> names;
    for (const Section &section : sections) {
      names.push_back(section.name.str());
      if (section.name != StringRef(key.str()))
        continue;
      if (!section.isTable)
        return (this->*section.read)(key, value);
      if (!value.is_table())
        return fail(value, "expected a table: [" + section.name + "]");
      for (const auto &[innerKey, innerValue] : *value.as_table())
        if (Error error = (this->*section.read)(innerKey, innerValue))
          return error;
      return Error::success();
    }
    StringRef near = Speller().nearest(key.str(), names);
    return fail(key, "unknown key " + quote(key.str()) + "; " +
                         (near.empty() ? "the keys are " + listOf(names, "and")
                                       : "did you mean " + quote(near) + "?"));
  }

  /// One string, or each of an array.
  Error forEachString(Value value, function_ref<Error(StringRef, Value)> visit) const {
    if (const auto *text = value.as_string())
      return visit(text->get(), value);
    if (!value.is_array())
      return fail(value, "expected a string, or an array of strings");
    for (Value element : *value.as_array())
      if (Error error = forEachString(element, visit))
        return error;
    return Error::success();
  }

  Error readExcludes(Key, Value value) {
    return forEachString(value, [&](StringRef pattern, Value) {
      settings.excludes.emplace_back(pattern);
      return Error::success();
    });
  }

  Error readCatalogs(Key, Value value) {
    return forEachString(value, [&](StringRef file, Value place) -> Error {
      if (Error error =
              loadCatalog(file.startswith("/") ? file.str() : settings.root + file.str(), settings))
        return fail(place, llvm::toString(std::move(error)));
      return Error::success();
    });
  }

  Error readSeverity(Key code, Value value) {
    std::string level = value.value_or(std::string());
    if (level != "off" && level != "warning" && level != "error")
      return fail(value, R"(a severity is "error", "warning" or "off")");
    std::optional<Severity> severity;
    if (level != "off")
      severity = level == "error" ? Severity::Error : Severity::Warning;
    if (Error error = setSeverity(code.str(), severity, settings))
      return fail(code, llvm::toString(std::move(error)));
    return Error::success();
  }

  Error readExternals(Key pattern, Value value) {
    auto &names = settings.externalsByPath.emplace_back(PathPattern(pattern.str()), 0).second;
    return forEachString(value, [&](StringRef list, Value) {
      forEachWord(list, [&](StringRef name) { names.push_back(name.str()); });
      return Error::success();
    });
  }

  Error readWords(Key name, Value value) {
    std::optional<WordClass> wordClass = wordClassNamed(name.str());
    if (!wordClass)
      return fail(name, "unknown class " + quote(name.str()) +
                            "; the classes are approval, done, refusal, failure and timeout");
    return forEachString(value, [&](StringRef word, Value place) -> Error {
      SmallVector<StringRef, 6> words = wordsOf(word);
      if (words.size() != 1 || words.front() != word)
        return fail(place, quote(word) + " is not one word");
      WordClass present = classOfWord(word, settings.options);
      if (present != WordClass::Unlisted && present != *wordClass)
        return fail(place, quote(word) + " is already in another class");
      settings.options.outcomeWords[word.lower()] = *wordClass;
      return Error::success();
    });
  }

  Error readExecutor(Key env, Value value) {
    std::string command = value.value_or(std::string());
    if (isAllBlank(command))
      return fail(value, "an executor is a shell command, in a string");
    settings.executors[std::string(env.str())] = command;
    return Error::success();
  }

  StringRef path;
  Settings &settings;
};

} // namespace

std::string findConfig() {
  std::string start = absolutePath(".");
  for (StringRef folder = start; !folder.empty(); folder = llvm::sys::path::parent_path(folder))
    if (std::string path = (folder.rtrim('/') + "/.dialc.toml").str(); llvm::sys::fs::exists(path))
      return folder == start ? ".dialc.toml" : path;
  return {};
}

Error loadConfig(StringRef path, Settings &settings) {
  Expected<Source> source = readText(path);
  if (!source)
    return source.takeError();
  settings.root = StringRef(absolutePath(path)).rsplit('/').first.str() + "/";
  return ConfigReader(path, settings).read(source->text);
}

Error loadCatalog(StringRef path, Settings &settings) {
  Expected<Source> source = readText(path);
  if (!source)
    return source.takeError();
  if (Error error = settings.catalog.add(source->text))
    return failure(path + ":" + llvm::toString(std::move(error)));
  return Error::success();
}

Error setSeverity(StringRef code, std::optional<Severity> severity, Settings &settings) {
  Expected<Code> known = parseCode(code);
  if (!known)
    return known.takeError();
  if (makesUnreadable(*known) && severity != Severity::Error)
    return failure(quote(code) + " means that the input cannot be read, so it is always an error");
  settings.severities[*known] = severity;
  return Error::success();
}

} // namespace dialc
