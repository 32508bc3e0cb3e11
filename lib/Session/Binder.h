// How values reach a turn's steps and the arguments of its calls.
#pragma once

#include "Session/Options.h"
#include "Session/Values.h"

namespace dialc {

class Binder {
public:
  Binder(const Record &record, Values &values, const SessionOptions &options)
      : record(record), graph(record.graph), values(values), options(options) {}

  /// An error is why the step fails, unrun.
  Expected<StepTask> bind(NodeId step) const;
  /// The places of the references in a step's text.
  std::vector<Slot> slotsOf(NodeId step) const;
  /// The values that a step names and that are known by now, masked, to show beside its command.
  /// The outputs of its own block are among them only `withOwnBlock`.
  std::vector<NamedValue> preview(NodeId step, bool withOwnBlock = true) const;
  /// A `{{name}}` or a `$DIAL_NAME` of the step that nothing will set; or empty.
  std::string findUnsetValue(NodeId step) const;
  bool usesKey(NodeId node, StringRef key) const;
  bool isDestructive(NodeId step) const;
  bool hasOwnExecutor(NodeId step) const;
  /// The block's Python steps with stand-ins for values, if one could run before another's fault
  /// shows.
  std::vector<Script> scriptsToCheck(NodeId block) const;

  /// The directory that a `cd` has set, of those steps whose events started this one.
  Expected<std::string> directoryFor(NodeId step) const;
  /// Where the steps that follow from this one run, with secrets as they are.
  void setDirectory(NodeId step, std::string directory);

  /// The arguments of a proposal or an `mcp` step, or else its `card`, with references filled in.
  Expected<std::string> fillArguments(NodeId node, StringRef card = {}) const;
  std::optional<ActionRecord> findFault(NodeId node, StringRef arguments) const;
  /// A person sees a proposal with its secrets masked. A member that an edit leaves so gets its
  /// true value back.
  std::string unmaskEdit(NodeId proposal, StringRef arguments) const;
  /// A person's edit must fit the action, and hold only members that it or the proposal names.
  std::vector<CallFault> findEditFaults(NodeId proposal, StringRef arguments) const;

private:
  Error bindSql(StepTask &task) const;
  std::vector<CallFault> findFaults(NodeId node, StringRef arguments) const;
  /// Whether a dry run lets the value be unknown.
  bool isLeftOpen(const ValueReference &reference) const;
  bool hasValueLeftOpen(NodeId step) const;
  Error bindPayloads(StepTask &task) const;
  Expected<NamedValue> exactValue(const ValueReference &reference, size_t &filledBytes) const;
  /// The step's references, less the braces that are mere text. `element` has the text, unless that
  /// is a string of the arguments.
  SmallVector<ValueReference, 2> referencesOf(NodeId step, StringRef text,
                                              const Item *element) const;
  Error checkVariables(NodeId step, StringRef text) const;
  /// The DIAL_… variables that the step expands, and that neither the context nor the host has.
  std::vector<StringRef> unsetVariables(NodeId step, StringRef text) const;

  const Record &record;
  const Graph &graph;
  Values &values;
  const SessionOptions &options;
  std::map<NodeId, std::string> directories;
  /// The variables of the keys that the turn's own acts set. It is filled on first use.
  mutable std::optional<Names> turnVariables;
};

} // namespace dialc
