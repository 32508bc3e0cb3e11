#include "Testing/TestFile.h"

#include "Basic/Text.h"

namespace dialc {
namespace {

class FormChecker {
public:
  explicit FormChecker(std::vector<TestFailure> &faults) : faults(faults) {}

  void checkFile(const TomlValue &root) {
    checkKeys(root, {{"turn", &FormChecker::checkString},
                     {"test", &FormChecker::checkTests},
                     {"rule", &FormChecker::checkRules}});
  }

private:
  struct Key {
    StringRef name;
    void (FormChecker::*check)(const TomlValue &);
  };

  void checkKeys(const TomlValue &table, ArrayRef<Key> keys, StringRef advice = {}) {
    for (const TomlValue &member : table.members) {
      const Key *key = llvm::find_if(keys, [&](const Key &own) { return own.name == member.key; });
      if (key != keys.end()) {
        (this->*key->check)(member);
        continue;
      }
      std::vector<std::string> names;
      for (const Key &own : keys)
        names.push_back(own.name.str());
      std::string help = suggestName(member.key, names, "the keys here are");
      if (member.key == "turn")
        help = "'turn' stands at the top, before the first [[test]] or [[rule]]";
      faults.push_back({member.keyRange, "unknown key " + quote(member.key),
                        help + (endsWith(help, "?") ? "" : advice.str())});
    }
  }

  bool require(bool holds, const TomlValue &value, const Twine &wanted) {
    if (!holds)
      faults.push_back({value.range, ("expected " + wanted).str()});
    return holds;
  }

  void checkAny(const TomlValue &) {}
  void checkString(const TomlValue &value) { require(value.isString(), value, "a string"); }
  void checkBoolean(const TomlValue &value) {
    require(value.kind == TomlValue::Kind::Boolean, value, "true or false");
  }
  void checkTable(const TomlValue &value) {
    require(value.isTable(), value, "a table, as in " + value.key + " = { key = \"value\" }");
  }

  void checkStrings(const TomlValue &value) {
    if (require(value.isArray(), value, "an array of strings"))
      for (const TomlValue &element : value.members)
        checkString(element);
  }

  /// A table by node, with one value for each node or an array of them.
  void forEachRound(const TomlValue &table, function_ref<void(const TomlValue &)> check) {
    if (require(table.isTable(), table, "a table, as in " + table.key + " = { ID = … }"))
      for (const TomlValue &member : table.members)
        if (require(!member.asList().empty(), member, "at least one element"))
          llvm::for_each(member.asList(), check);
  }

  void checkAnswers(const TomlValue &table) {
    forEachRound(table, [&](const TomlValue &answer) {
      require(!answer.isArray(), answer, "an answer; several cards are one string, as in \"a,b\"");
    });
  }

  void checkResults(const TomlValue &table) {
    forEachRound(table, [&](const TomlValue &result) {
      if (result.isString() ||
          !require(result.isTable(), result, "a string, or a table with ok, timedOut and output"))
        return;
      checkKeys(result,
                {{"ok", &FormChecker::checkBoolean},
                 {"timedOut", &FormChecker::checkBoolean},
                 {"output", &FormChecker::checkAny}},
                "; data goes under output");
      const TomlValue *ok = result.find("ok"), *timedOut = result.find("timedOut");
      if (ok && timedOut && ok->text == "true" && timedOut->text == "true")
        faults.push_back({ok->range, "what has timed out is not ok"});
    });
  }

  void checkShows(const TomlValue &table) {
    forEachRound(table, [&](const TomlValue &text) { checkString(text); });
  }
  void checkArguments(const TomlValue &table) {
    forEachRound(table, [&](const TomlValue &arguments) {
      require(arguments.isTable() || arguments.isString(), arguments,
              "a table, or JSON in a string");
    });
  }
  void checkValues(const TomlValue &table) {
    forEachRound(table, [&](const TomlValue &values) {
      require(values.isTable(), values, "a table, as in { target = \"staging\" }");
    });
  }

  void checkStatus(const TomlValue &value) {
    std::vector<std::string> names = {"ok", "failed", "waiting"};
    if (require(value.isString(), value, "a string") && !llvm::is_contained(names, value.text))
      faults.push_back({value.range, "unknown status " + quote(value.text),
                        suggestName(value.text, names, "there are")});
  }

  ArrayRef<TomlValue> tablesIn(const TomlValue &value) {
    bool areTables =
        value.isArray() && llvm::all_of(value.members, std::mem_fn(&TomlValue::isTable));
    return require(areTables, value, "[[" + value.key + "]], in double brackets")
               ? ArrayRef<TomlValue>(value.members)
               : ArrayRef<TomlValue>();
  }

  void checkTests(const TomlValue &tests) {
    for (const TomlValue &test : tablesIn(tests))
      checkKeys(test, {{"name", &FormChecker::checkString},
                       {"set", &FormChecker::checkTable},
                       {"fired", &FormChecker::checkStrings},
                       {"answers", &FormChecker::checkAnswers},
                       {"results", &FormChecker::checkResults},
                       {"starts", &FormChecker::checkStrings},
                       {"runs", &FormChecker::checkStrings},
                       {"shows", &FormChecker::checkShows},
                       {"arguments", &FormChecker::checkArguments},
                       {"values", &FormChecker::checkValues},
                       {"status", &FormChecker::checkStatus}});
  }

  void checkRules(const TomlValue &rules) {
    for (const TomlValue &rule : tablesIn(rules)) {
      size_t before = faults.size();
      checkKeys(rule, {{"name", &FormChecker::checkString},
                       {"node", &FormChecker::checkString},
                       {"needs", &FormChecker::checkStrings}});
      if (faults.size() == before && (!rule.find("node") || !rule.find("needs")))
        faults.push_back({rule.range, "a rule has a 'node' and its 'needs'",
                          R"(write node = "ship" and needs = ["go=yes"])"});
    }
  }

  std::vector<TestFailure> &faults;
};

} // namespace

const TomlValue *TestFile::turn() const {
  const TomlValue *path = root.find("turn");
  return path && path->isString() ? path : nullptr;
}

TestFile readTestFile(Input input) {
  TestFile file{std::move(input.source)};
  for (const Diagnostic &fault : input.faults)
    file.faults.push_back({fault.range, fault.message, "a test file is TOML, saved as UTF-8"});
  if (file.faults.empty())
    file.root = readToml(file.source.text, file.faults);
  if (file.faults.empty())
    FormChecker(file.faults).checkFile(file.root);
  return file;
}

std::vector<std::string> keysSetBy(ArrayRef<TestFile> files) {
  std::vector<std::string> keys;
  for (const TestFile &file : files)
    for (const TomlValue &test : file.tests())
      for (const TomlValue &value : test.membersOf("set"))
        keys.push_back(value.key);
  return keys;
}

std::string nameOfEntry(const TomlValue &testOrRule, size_t index) {
  const TomlValue *name = testOrRule.find("name");
  return name && !name->text.empty() ? name->text : "#" + std::to_string(index + 1);
}

Range headerOf(const TomlValue &testOrRule) {
  const TomlValue *name = testOrRule.find("name");
  return name ? name->range : Range(testOrRule.range.begin, testOrRule.range.begin);
}

size_t countExpectations(const TomlValue &test) {
  size_t count = 0;
  for (StringRef key : expectationKeys)
    if (const TomlValue *value = test.find(key))
      count += value->isTable() ? value->members.size() : 1;
  return count;
}

} // namespace dialc
