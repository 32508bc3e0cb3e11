#include "Command.h"

#include "Basic/Colour.h"
#include "Files/Output.h"

#include "llvm/ADT/StringExtras.h"

#include <unistd.h>

namespace dialc {
namespace {

cl::OptionCategory &category() {
  static cl::OptionCategory options("Flags");
  return options;
}

/// llvm::cl would read more arguments from the file that an `@file` names, even after `--`. A file
/// must not be able to pass `--allow`, so no argument that reaches it starts with `@`.
std::vector<std::string> withoutResponseFiles(ArrayRef<const char *> arguments) {
  std::vector<std::string> safe;
  bool wantsValue = false;
  for (StringRef argument : arguments) {
    bool isValue = std::exchange(wantsValue, false);
    if (startsWith(argument, "@") && isValue)
      safe.back() += "=" + argument.str();
    else
      safe.push_back((startsWith(argument, "@") ? "./" : "") + argument.str());
    if (!isValue && startsWith(argument, "-"))
      if (cl::Option *flag = cl::getRegisteredOptions().lookup(argument.ltrim('-')))
        wantsValue = flag->getValueExpectedFlag() == cl::ValueRequired;
  }
  return safe;
}

/// Takes away the flags that LLVM registers for itself, but for help.
void removeForeignFlags() {
  cl::HideUnrelatedOptions(category());
  std::vector<cl::Option *> foreign;
  for (auto &entry : cl::getRegisteredOptions()) {
    if (entry.second->ArgStr == "help") {
      entry.second->Categories = {&category()};
      entry.second->setDescription("Show this help");
    } else if (entry.second->ArgStr != "h" &&
               !llvm::is_contained(entry.second->Categories, &category())) {
      foreign.push_back(entry.second);
    }
  }
  for (cl::Option *flag : foreign)
    flag->removeArgument();
}

void printMessage(Colour colour, StringRef label, const Twine &message) {
  Painter paint{wantsColour(STDERR_FILENO)};
  llvm::errs() << "dialc: " + paint(colour, label) + " " + printable(message.str()) + "\n";
}

} // namespace

cl::cat shown() { return {category()}; }

Error Invocation::parse() const {
  removeForeignFlags();
  std::string program = "dialc " + name.str();
  std::vector<std::string> safe = withoutResponseFiles(arguments);
  std::vector<const char *> pointers = {program.c_str()};
  for (const std::string &argument : safe)
    pointers.push_back(argument.c_str());

  std::string problems;
  llvm::raw_string_ostream stream(problems);
  if (cl::ParseCommandLineOptions(static_cast<int>(pointers.size()), pointers.data(), summary,
                                  &stream))
    return Error::success();
  // The value of a mistyped flag may be a secret, and LLVM quotes it with the flag.
  for (StringRef argument : safe)
    if (startsWith(argument, "-") && argument.contains('='))
      problems = replaceAll(problems, argument.substr(argument.find('=')).str() + "'", "'");
  for (StringRef line : llvm::split(problems, '\n'))
    if (!line.empty())
      llvm::errs() << printable(line) << '\n';
  return failure("wrong usage; see '" + program + " --help'");
}

Expected<std::pair<StringRef, StringRef>> splitAssignment(StringRef text, const Twine &shownAs) {
  if (startsWith(text, "=") || !text.contains('='))
    return failure(shownAs + ": write KEY=VALUE");
  if (!isUtf8(text))
    return failure(shownAs + ": the text is not UTF-8");
  return text.split('=');
}

void printError(const Twine &message) { printMessage(Colour::Red, "error:", message); }

void printWarning(const Twine &message) { printMessage(Colour::Yellow, "warning:", message); }

} // namespace dialc
