// `check --statistics`: how many inputs a host would take, and which codes they have.
#pragma once

#include "Frontend/Compilation.h"

namespace dialc {

enum class Standing : uint8_t { Ok, Mendable, Refused };

class Statistics {
public:
  /// Not set for an input that is in no group.
  using Group = std::optional<std::string>;

  void add(Standing standing, const Diagnostics &diagnostics, const Group &group = {});
  void add(const Statistics &other);
  /// For a line of a log that holds no reply. It is in no count or share.
  void skip(const Twine &why);
  /// Says how many lines were skipped, and why the first was; empty if none was.
  std::string describeSkipped() const;
  bool isEmpty() const { return groups.empty(); }
  bool hasNamedGroup() const { return !isEmpty() && groups.rbegin()->first; }

  /// `noun` says what the inputs are: "files".
  void writeText(raw_ostream &out, StringRef noun, bool isGrouped) const;
  void writeJson(raw_ostream &out, bool isGrouped) const;

  struct Counts {
    struct OfCode {
      size_t inputs = 0, diagnostics = 0;
    };

    std::array<size_t, 3> standings{};
    std::map<Code, OfCode> codes;

    size_t inputs() const { return standings[0] + standings[1] + standings[2]; }
    void add(const Counts &other);
  };

private:
  Counts total() const;

  std::map<Group, Counts> groups;
  size_t skipped = 0;
  std::string firstSkipped;
};

} // namespace dialc
