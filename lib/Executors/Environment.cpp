#include "Executors/Environment.h"

#include <unistd.h>

namespace dialc {

Variables processVariables() {
  Variables variables;
  for (char **entry = environ; *entry; ++entry) {
    auto [name, value] = StringRef(*entry).split('=');
    variables.emplace(name, value);
  }
  return variables;
}

Environment Environment::unattended() {
  Environment result;
  for (const auto &[name, value] : processVariables())
    result.set(name, value);
  for (StringRef name : {"PAGER", "GIT_PAGER", "MANPAGER", "SYSTEMD_PAGER"})
    result.set(name, "cat");
  result.set("GIT_TERMINAL_PROMPT", "0");
  // `true` and `:` accept the text as it is, and the user has chosen that.
  auto accepts = [&](StringRef name) {
    return result.get(name) == "true" || result.get(name) == ":";
  };
  for (StringRef name : {"VISUAL", "GIT_EDITOR", "GIT_SEQUENCE_EDITOR", "KUBE_EDITOR",
                         "SYSTEMD_EDITOR", "SUDO_EDITOR"})
    if (!accepts(name))
      result.unset(name);
  if (accepts("EDITOR"))
    return result;
  result.set("EDITOR", "false");
  // This overrides the user's core.editor. Unlike GIT_EDITOR, it yields to a step's `git -c`.
  unsigned count = 0;
  result.get("GIT_CONFIG_COUNT").consumeInteger(10, count);
  result.set("GIT_CONFIG_KEY_" + std::to_string(count), "core.editor");
  result.set("GIT_CONFIG_VALUE_" + std::to_string(count), "false");
  result.set("GIT_CONFIG_COUNT", std::to_string(count + 1));
  return result;
}

StringRef Environment::get(StringRef name) const {
  auto found = entries.find(std::string_view(name));
  return found == entries.end() ? "" : StringRef(found->second).substr(name.size() + 1);
}

std::vector<char *> Environment::pointers(const Environment &overrides) const {
  std::vector<char *> all;
  for (const Environment *source : {&overrides, this})
    for (const auto &[name, entry] : source->entries)
      if (source != this || !overrides.entries.contains(name))
        all.push_back(const_cast<char *>(entry.c_str()));
  all.push_back(nullptr);
  return all;
}

} // namespace dialc
