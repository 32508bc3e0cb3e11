#include "Review/DiffReport.h"

#include "Basic/Document.h"
#include "Basic/Text.h"

#include "llvm/ADT/StringMap.h"

namespace dialc {
namespace {

using Kind = Change::Kind;

struct Line {
  /// '-', '+', or ' ' for one that stays.
  char sign;
  StringRef text;
};

/// It reads each text once, and so may not find the fewest changes.
std::vector<Line> compareLines(StringRef before, StringRef after) {
  SmallVector<StringRef> older;
  SmallVector<StringRef> newer;
  if (!before.empty())
    before.split(older, '\n');
  if (!after.empty())
    after.split(newer, '\n');
  llvm::StringMap<size_t> inOld;
  llvm::StringMap<size_t> inNew;
  for (StringRef line : older)
    ++inOld[line];
  for (StringRef line : newer)
    ++inNew[line];

  std::vector<Line> lines;
  for (size_t was = 0, is = 0; was < older.size() || is < newer.size();) {
    bool hasBoth = was < older.size() && is < newer.size();
    char sign = was < older.size() ? '-' : '+';
    if (hasBoth && older[was] == newer[is])
      sign = ' ';
    else if (hasBoth && inOld[older[was]] <= inNew[older[was]] &&
             inNew[newer[is]] > inOld[newer[is]])
      sign = '+';
    lines.push_back({sign, sign == '+' ? newer[is] : older[was]});
    if (sign != '+')
      --inOld[older[was++]];
    if (sign != '-')
      --inNew[newer[is++]];
  }
  return lines;
}

/// The lines that differ, with a few around them. All are printable.
void forEachLine(const Change &change, function_ref<void(char sign, StringRef text)> visit) {
  constexpr size_t context = 2;
  std::vector<Line> lines = compareLines(change.before, change.after);
  bool isSkipping = false;
  for (size_t index = 0; index < lines.size(); ++index) {
    size_t first = index - std::min(index, context);
    bool isNear = llvm::any_of(
        ArrayRef<Line>(lines).drop_front(first).take_front(index - first + context + 1),
        [](const Line &line) { return line.sign != ' '; });
    if (isNear)
      visit(lines[index].sign, printable(lines[index].text));
    else if (!isSkipping)
      visit(' ', "…");
    isSkipping = !isNear;
  }
}

bool losesYes(const FileDiff &file) {
  return !file.changes.empty() && file.changes.front().kind == Kind::LostYes;
}

StringRef nameOf(const FileDiff &file) {
  return file.newName.empty() ? file.oldName : file.newName;
}

StringRef stateOf(const FileDiff &file) {
  if (file.isFaulty)
    return "cannot be compared";
  if (file.oldName.empty() != file.newName.empty())
    return file.oldName.empty() ? "added" : "removed";
  return file.isSame() ? "same" : "changed";
}

std::string summaryOf(const DiffReport &report) {
  size_t changes = 0;
  size_t faulty = 0;
  size_t different = 0;
  for (const FileDiff &file : report.files) {
    changes += llvm::count_if(file.changes,
                              [](const Change &change) { return change.kind != Kind::LostYes; });
    faulty += file.isFaulty ? 1 : 0;
    different += file.isFaulty || file.isSame() ? 0 : 1;
  }
  std::string files = countOf(report.files.size() - faulty, "file");
  if (!report.namesFiles)
    return faulty ? "not compared" : (different ? countOf(changes, "change") : "the same meaning");
  return (different
              ? countOf(changes, "change") + " in " + std::to_string(different) + " of " + files
              : "the same meaning in " + files) +
         (faulty ? "; " + countOf(faulty, "file") + " not compared" : "");
}

/// A run of backticks that the text cannot close.
std::string fenceFor(StringRef text, size_t least) {
  size_t run = 0;
  for (char c : text)
    least = std::max(least, 1 + (run = c == '`' ? run + 1 : 0));
  std::string fence(least, '`');
  return fence;
}

std::string codeSpan(StringRef text) {
  std::string line = printable(text);
  std::string fence = fenceFor(line, 1);
  std::string gap = fence.size() > 1 ? " " : "";
  return fence + gap + line + gap + fence;
}

Json toJson(ArrayRef<Change> changes) {
  static constexpr StringRef kinds[] = {"lost-yes", "changed", "added", "removed"};
  Json list = Json::array();
  for (const Change &change : changes)
    list.push_back({{"kind", kinds[std::to_underlying(change.kind)]},
                    {"node", change.node},
                    {"envelope", change.envelope},
                    {"line", change.line},
                    {"message", change.message},
                    {"field", change.field},
                    {"before", change.before},
                    {"after", change.after},
                    {"needs", change.needs}});
  return list;
}

} // namespace

DiffReport::DiffReport(std::vector<FileDiff> all, bool namesFiles)
    : files(std::move(all)), namesFiles(namesFiles) {
  std::stable_partition(files.begin(), files.end(), losesYes);
}

bool DiffReport::isSame() const {
  return llvm::all_of(files, [](const FileDiff &file) { return file.isSame(); });
}

std::string DiffReport::text(Painter paint) const {
  std::string out;
  std::string indentation = namesFiles ? "  " : "";
  for (const FileDiff &file : files) {
    if (namesFiles && !file.isSame())
      out += paint(Colour::Bold, printable(nameOf(file)) + ": " + stateOf(file)) + "\n";
    for (const Change &change : file.changes) {
      std::string message = printable(change.message);
      out += indentation +
             paint(change.kind == Kind::LostYes ? Colour::Yellow : Colour::Bold, message) + "\n";
      forEachLine(change, [&](char sign, StringRef text) {
        Colour colour = sign == ' ' ? Colour::Dim : (sign == '-' ? Colour::Red : Colour::Green);
        out += indentation + "  " + paint(colour, Twine(sign) + " " + text) + "\n";
      });
    }
  }
  return out + summaryOf(*this) + "\n";
}

/// All of the user's text stands in code, where no markup, link or mention works.
std::string DiffReport::markdown() const {
  std::string warnings;
  std::string details;
  for (const FileDiff &file : files) {
    if (namesFiles && !file.isSame())
      details += "\n" + codeSpan(nameOf(file)) + ": " + stateOf(file).str() + "\n";
    std::string lines;
    for (const Change &change : file.changes) {
      if (change.kind == Kind::LostYes) {
        warnings += "- **A yes is lost" + (namesFiles ? "** in " + codeSpan(nameOf(file)) : "**") +
                    ": " + codeSpan(change.message) + "\n";
        continue;
      }
      lines += "# " + printable(change.message) + "\n";
      forEachLine(change, [&](char sign, StringRef text) {
        lines += (Twine(sign) + " " + text + "\n").str();
      });
    }
    if (std::string fence = fenceFor(lines, 3); !lines.empty())
      details.append("\n").append(fence).append("diff\n").append(lines).append(fence).append("\n");
  }
  return "**dialc diff:** " + summaryOf(*this) + "\n" + (warnings.empty() ? "" : "\n") + warnings +
         details;
}

std::string DiffReport::json() const {
  auto nameOrNull = [](const std::string &name) { return name.empty() ? Json() : Json(name); };
  Json list = Json::array();
  for (const FileDiff &file : files)
    list.push_back({{"old", nameOrNull(file.oldName)},
                    {"new", nameOrNull(file.newName)},
                    {"status", file.isFaulty ? StringRef("error") : stateOf(file)},
                    {"changes", toJson(file.changes)}});
  return toText(
      {{"format", "dialc-diff"}, {"version", 1}, {"same", isSame()}, {"files", std::move(list)}});
}

std::string DiffReport::libraryResult() const {
  assert(files.size() == 1);
  return toText({{"same", isSame()},
                 {"changes", toJson(files.front().changes)},
                 {"text", text()},
                 {"markdown", markdown()}});
}

} // namespace dialc
