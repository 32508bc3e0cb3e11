// Writes the statements of a `sql` step with a parameter, or an escaped literal, for each value.
#pragma once

#include "Commands/Sql/Binding.h"
#include "Commands/Sql/Scalar.h"
#include "Commands/Sql/Uses.h"

#include "llvm/ADT/DenseSet.h"

namespace dialc {

class StatementWriter {
public:
  /// With no dialect, the text suits both, and its parameters are named.
  StatementWriter(const SqlStep &step, std::optional<SqlDialect> dialect);

  SqlStatement write(ArrayRef<SqlToken> tokens);

  /// The first reason why the step cannot run.
  std::string problem;
  std::vector<BoundValue> namedValues;

private:
  void fail(const Twine &why);
  std::string writeOwnToken(const SqlToken &token, bool isQuery);
  std::string writeQuoted(const SqlToken &token, ArrayRef<Slot> slots, const SqlUse &use);
  std::string writeName(StringRef name);
  std::string writeBare(const SqlValue &value, const SqlUse &use);
  std::string writeMembers(const SqlValue &value, const SqlUse &use, bool isAlone);
  void checkNotEmpty(StringRef json, const SqlUse &use);
  std::string writeScalar(const SqlScalar &value, const SqlUse &use);
  std::string writeMeasure(const SqlScalar &value, const SqlUse &use);
  std::string writeForPostgres(const SqlScalar &value, const SqlUse &use);
  std::string writeNumber(const std::string &digits);
  std::string writeText(const SqlScalar &value);

  const SqlStep &step;
  bool isSqlite, isPostgres;
  /// With no dialect: the starts of the tokens that both dialects read alike.
  llvm::DenseSet<const char *> unambiguous;

  // These describe what is being written.
  SqlStatement statement;
  StringRef reference;
  bool takesParameter = false, takesLiteral = false;
};

} // namespace dialc
