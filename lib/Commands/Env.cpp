#include "Commands/Env.h"

#include "llvm/ADT/StringSwitch.h"

namespace dialc {

Env envNamed(StringRef name) {
  return llvm::StringSwitch<Env>(name)
      .CasesLower("shell", "bash", "sh", Env::Shell)
      .CasesLower("python", "python3", Env::Python)
      .CasesLower("sql", "postgres", "postgresql", "sqlite", Env::Sql)
      .CasesLower("http", "https", Env::Http)
      .Default(Env::Other);
}

StringRef mainEnvName(StringRef name) {
  static constexpr StringRef names[] = {"shell", "python", "sql", "http"};
  Env env = envNamed(name);
  return env == Env::Other ? name : names[std::to_underlying(env)];
}

} // namespace dialc
