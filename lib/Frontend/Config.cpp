#include "Frontend/Config.h"

#include "Basic/Speller.h"
#include "Basic/Text.h"
#include "Frontend/TomlParser.h"
#include "Host/Description.h"
#include "IR/Words.h"

#include "llvm/Support/Path.h"

namespace dialc {
namespace {

class ConfigReader {
public:
  ConfigReader(StringRef path, TextReader readText, Config &config)
      : path(path), readText(readText), config(config) {}

  Error read(StringRef text) {
    toml::parse_result parsed = parseToml(text);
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
                                           {"host", true, &ConfigReader::readHost},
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
      config.excludes.emplace_back(pattern);
      return Error::success();
    });
  }

  /// Gives `add` the text of each file that the value names.
  Error forEachFile(Value value, function_ref<Error(const Source &)> add) const {
    return forEachString(value, [&](StringRef file, Value place) -> Error {
      Expected<Source> source = readText((startsWith(file, "/") ? "" : config.root) + file.str());
      if (Error error = source ? add(*source) : source.takeError())
        return fail(place, llvm::toString(std::move(error)));
      return Error::success();
    });
  }

  Error readCatalogs(Key, Value value) {
    return forEachFile(value, [&](const Source &source) { return addCatalog(source, settings); });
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
    auto &names = config.externalsByPath.emplace_back(PathPattern(pattern.str()), 0).second;
    return forEachString(value, [&](StringRef list, Value) {
      forEachWord(list, [&](StringRef name) { names.push_back(name.str()); });
      return Error::success();
    });
  }

  Error readWords(Key name, Value value) {
    std::optional<WordClass> wordClass = wordClassNamed(name.str());
    if (!wordClass)
      return fail(name,
                  "unknown class " + quote(name.str()) +
                      "; the classes are approval, done, refusal, failure, timeout and contrary");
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
    config.executors[std::string(env.str())] = command;
    return Error::success();
  }

  Error readHost(Key key, Value value) {
    HostDescription &host = config.editHost();
    if (key.str() == "actions") {
      // An empty list says that the host has no actions.
      llvm::cantFail(host.addActions("[]", path));
      return forEachFile(
          value, [&](const Source &source) { return host.addActions(source.text, source.name); });
    }
    if (key.str() == "unknown-members") {
      std::string_view rule = value.value_or(std::string_view());
      if (rule != "refuse" && rule != "allow")
        return fail(value, R"(expected "refuse" or "allow")");
      host.unknownMembers = rule == "allow" ? UnknownMembers::Allow : UnknownMembers::Refuse;
      return Error::success();
    }
    for (auto [name, names] :
         {std::pair("envs", &host.envs), std::pair("inputs", &host.inputs),
          std::pair("delegates", &host.delegates), std::pair("renders", &host.renders)})
      if (key.str() == name) {
        Error error = readNames(value, names->emplace());
        if (names == &host.inputs)
          for (const auto &input : **names)
            settings.options.suppliedKeys.insert(input.first);
        return error;
      }
    return fail(key,
                "unknown key " + quote(key.str()) +
                    "; [host] has actions, unknown-members, envs, inputs, delegates and renders");
  }

  /// A table of names and what each is for, or just the names.
  Error readNames(Value value, HostDescription::Names &names) const {
    if (!value.is_table())
      return forEachString(value, [&](StringRef name, Value) {
        names[name.str()];
        return Error::success();
      });
    for (const auto &[name, description] : *value.as_table()) {
      if (!description.is_string())
        return fail(description, "expected a string that says what " + quote(name.str()) +
                                     " is; a name with a dot in it needs quotes");
      names[std::string(name.str())] = description.as_string()->get();
    }
    return Error::success();
  }

  StringRef path;
  TextReader readText;
  Config &config;
  Settings &settings = config.settings;
};

} // namespace

std::vector<std::string> Config::externalsOf(StringRef absolutePath) const {
  std::vector<std::string> all;
  if (absolutePath.consume_front(root))
    for (const auto &[pattern, names] : externalsByPath)
      if (pattern.covers(absolutePath))
        llvm::append_range(all, names);
  return all;
}

bool Config::isExcluded(StringRef absolutePath, bool isFolder) const {
  return absolutePath.consume_front(root) && leavesOut(excludes, absolutePath, isFolder);
}

bool Config::excludesFile(StringRef absolutePath) const {
  for (StringRef path = absolutePath; !path.empty(); path = llvm::sys::path::parent_path(path))
    if (isExcluded(path, path.size() < absolutePath.size()))
      return true;
  return false;
}

HostDescription &Config::editHost() {
  if (!host)
    settings.options.host = host = std::make_shared<HostDescription>();
  return *host;
}

Error parseConfig(const Source &source, TextReader readText, Config &config) {
  return ConfigReader(source.name, readText, config).read(source.text);
}

Error addCatalog(const Source &source, Settings &settings) {
  if (Error error = settings.catalog.add(source.text))
    return failure(source.name + ":" + llvm::toString(std::move(error)));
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
