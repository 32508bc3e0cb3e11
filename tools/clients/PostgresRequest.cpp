#include "PostgresRequest.h"

#include "Basic/Text.h"

namespace dialc {
namespace {

using Kind = SqlValue::Kind;

/// The type that PostgreSQL gives the value when it is written out; 0 lets the statement decide.
Oid typeOf(const SqlValue &value) {
  constexpr Oid boolean = 16, integer = 23, numeric = 1700;
  int32_t small = 0;
  if (value.kind == Kind::Number && value.text != "-0")
    return StringRef(value.text).getAsInteger(10, small) ? numeric : integer;
  return value.kind == Kind::Boolean ? boolean : 0;
}

size_t charactersIn(StringRef text) {
  return text.size() - llvm::count_if(text, isContinuationByte);
}

} // namespace

bool PostgresRequest::relax(StringRef state, size_t character) {
  constexpr StringRef syntaxError = "42601";
  if (state == syntaxError || character == 0 || !dropType(character))
    return writeOut(literals == Literals::Names ? Literals::Texts : Literals::All);
  write();
  return !parameters.empty();
}

bool PostgresRequest::writeOut(Literals wanted) {
  literals = wanted;
  write();
  return !parameters.empty();
}

void PostgresRequest::write() {
  parameters.clear();
  types.clear();
  positions.clear();
  size_t position = 1;
  text = statement.with([&](const SqlValue &value) {
    position += charactersIn(statement.pieces[positions.size()]) + 1;
    positions.push_back(position);
    std::string written = writeValue(value);
    position += charactersIn(written) + 1;
    return written;
  });
}

std::string PostgresRequest::writeValue(const SqlValue &value) {
  if (value.kind == Kind::Identifier || literals == Literals::All ||
      (literals == Literals::Texts && value.kind == Kind::Text))
    return escape(value);
  parameters.push_back(value.kind == Kind::Null ? nullptr : value.text.c_str());
  types.push_back(typeOf(value));
  return "$" + std::to_string(parameters.size());
}

/// Makes texts of the nearest value that has a type, and of the others of its list. After many
/// rounds, each of which is a trip to the server, it takes all.
bool PostgresRequest::dropType(size_t character) {
  constexpr size_t maxRounds = 32;
  const SqlValue *nearest = nullptr;
  size_t least = npos;
  for (auto [value, position] : llvm::zip(statement.values, positions))
    if (size_t distance = std::max(position, character) - std::min(position, character);
        typeOf(value) != 0 && distance < least) {
      least = distance;
      nearest = &value;
    }
  if (!nearest)
    return false;
  bool takesAll = ++rounds >= maxRounds;
  for (SqlValue &value : statement.values)
    if (typeOf(value) != 0 && (takesAll || value.token == nearest->token))
      value.kind = Kind::Text;
  return true;
}

} // namespace dialc
