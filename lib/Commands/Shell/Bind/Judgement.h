// What must hold so that no value of a shell script is code: some places are refused outright, and
// others make a demand of the text that arrives there.
#pragma once

#include "Commands/Shell/Bind/Flow.h"

namespace dialc {

enum class Need : uint8_t {
  /// Arithmetic reads the text, which must be a whole number. `010` is ten.
  Number,
  /// Arithmetic reads a variable and then changes it, as in `n++`.
  Counter,
  /// The text is a key of an associative array, within arithmetic.
  Key,
  /// The text is a number that may have a fraction.
  Decimal,
  /// The text has one or more of the demand's characters, and no others.
  Only,
  /// The text has none of the demand's characters, unless the script has escaped them.
  Lacks,
  /// The text is one JSON value.
  Json,
  NotEmpty,
  /// The text does not start with `-`.
  NoFlag,
  /// The text is split into words, of which none may be matched as a pattern.
  Words,
  /// The text is one word, or none if it is empty.
  OptionalWord,
  OneWord,
};

struct Demand {
  Need need;
  /// A slot is checked before the script runs, and any other part as it runs.
  const ShellNode *part;
  /// The place and a remedy, for the message. It holds no apostrophe.
  StringRef place;
  std::string characters;
  /// For a name in arithmetic, its range within the Text, with any subscript.
  Range name;
};

struct UnsafePlace {
  /// The part through which the values arrive; or null.
  const ShellNode *part;
  uint32_t values;
  /// What the value would be.
  std::string role;
  /// `{{name}}` stands for the value.
  StringRef help;
};

/// Gathers the verdicts on one script.
class Judgement {
public:
  Judgement(const ShellScript &script, const Definitions &definitions, const ValueFlow &flow)
      : script(script), definitions(definitions), flow(flow) {}

  void refuse(const ShellNode *part, uint32_t values, const Twine &role, StringRef help) {
    if (values != 0)
      unsafePlaces.push_back({part, values, role.str(), help});
  }
  /// Refuses each part of the word that holds a value.
  void refuseParts(const ShellNode &word, const Twine &role, StringRef help) {
    for (const ShellNode &part : word.children())
      refuse(&part, flow.of(part).all(), role, help);
  }
  /// Does nothing if the part holds no value.
  void demand(Need need, const ShellNode &part, StringRef place, StringRef characters = {}) {
    if (flow.of(part))
      demands.push_back({need, &part, place, characters.str()});
  }

  uint32_t valuesOf(const Demand &demand) const {
    StringRef name = script.text.slice(demand.name.begin, demand.name.end).split('[').first;
    return (name.empty() ? flow.of(*demand.part) : flow.ofVariable(name)).all();
  }

  const ShellScript &script;
  const Definitions &definitions;
  const ValueFlow &flow;
  std::vector<UnsafePlace> unsafePlaces;
  std::vector<Demand> demands;
  /// Each of these applies to the slots of its bits, wherever those stand.
  std::vector<std::pair<uint32_t, Demand>> slotDemands;
  /// How many scripts hold this one as code.
  size_t depth = 0;
};

constexpr StringRef chooseInstead =
    "write it out, or pick it with `case` from a fixed list; a value may only be data";
constexpr StringRef decimalDigits = "0123456789";

/// Looks at every place of the script.
void judgeScript(Judgement &judgement);

// Each of these judges one kind of place, and has a file of its own.

/// Arithmetic.cpp: the expression is an Arithmetic, or a word that bash evaluates.
void judgeArithmetic(Judgement &judgement, const ShellNode &expression);
/// Builtins.cpp: the names of variables, and what else bash's own commands evaluate.
void judgeBuiltin(Judgement &judgement, const ShellCalls &calls);
void judgeTest(Judgement &judgement, const ShellNode &test);
/// Programs.cpp: the names of programs, and the code that they are handed.
void judgePrograms(Judgement &judgement, const ShellCalls &calls);
/// InnerShell.cpp: the words are code for another shell, and hold no value but a quoted one.
void judgeInnerShell(Judgement &judgement, const ShellCall &call, Arguments words,
                     ValueSet arguments, ValueSet input);
/// SedScripts.cpp
void judgeSedScript(Judgement &judgement, const Argument &code);
/// Documents.cpp: JSON and GraphQL in a word. `fillers` stand for each `%s`, if it is a format.
void judgeDocument(Judgement &judgement, const ShellNode &word, Arguments fillers = {});
/// Documents.cpp: `isUrl` says that the word is one, even if it has no `://`.
void judgeUrl(Judgement &judgement, const ShellNode &word, bool isUrl);
/// Splitting.cpp: the part is a Parameter or a Substitution.
void judgeSplitting(Judgement &judgement, const ShellNode &part);

} // namespace dialc
