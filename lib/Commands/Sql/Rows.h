// The result of a `sql` step, which is the same whichever host has run it.
#pragma once

#include "Basic/LLVM.h"

#include <optional>
#include <string>
#include <vector>

namespace dialc {

class Rows {
public:
  /// Rows past this many bytes of cells are counted, and not kept.
  static constexpr size_t capacity = 1 << 20;

  /// Reads `{"columns": [NAME…], "rows": [[CELL…]…], "changed": [COUNT…]}`, or a list with an
  /// object for each row. `"types"` has PostgreSQL's id of each column's type, if the cells are as
  /// that server prints them. Gives nothing for any other text.
  static std::optional<Rows> read(StringRef json);
  /// The first of those forms.
  std::string toJson() const;

  /// Forgets the rows of an earlier statement.
  void startQuery(std::vector<std::string> names, std::vector<int64_t> typeIds = {});
  /// Each cell is JSON.
  void add(std::vector<std::string> row);

  bool isEmpty() const { return rows.empty() && omitted == 0; }
  bool isOneCell() const { return rows.size() == 1 && columns.size() == 1 && omitted == 0; }

  /// What `{{ID.output}}` is: the only cell, or else a table with tabs. NULL is empty in both.
  std::string asText() const;
  /// What a person and a model read: a table in which NULL is a word, and the counts of changes.
  std::string describe() const;
  /// Takes a row's number and a column's name off the front of `members`, and gives that JSON. The
  /// only row needs no number. The only cell is given whole if `members` name no column.
  std::optional<std::string> take(ArrayRef<StringRef> &members, bool isExact) const;

  /// The columns of the last statement that had any.
  std::vector<std::string> columns;
  /// Each cell is JSON: null, a boolean, a number or a string.
  std::vector<std::vector<std::string>> rows;
  size_t omitted = 0;
  /// How many rows each INSERT, UPDATE and DELETE changed.
  std::vector<int64_t> changed;

private:
  std::string shown(StringRef cell) const;
  std::string table(StringRef nullText) const;

  std::vector<int64_t> types;
  size_t bytes = 0;
};

} // namespace dialc
