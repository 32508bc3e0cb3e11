#include "Commands/Command.h"

#include "llvm/ADT/DenseSet.h"

namespace dialc {

std::vector<VariableUse> CommandFacts::requiredVariables() const {
  llvm::SmallDenseSet<StringRef, 8> providedFor;
  for (const VariableUse &use : variables)
    if (use.kind != VariableUse::Kind::Read)
      providedFor.insert(use.name);
  std::vector<VariableUse> required;
  for (const VariableUse &use : variables)
    if (!providedFor.contains(use.name))
      required.push_back(use);
  return required;
}

} // namespace dialc
