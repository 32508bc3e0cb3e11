#include "Api/Stream.h"

#include "Basic/Locator.h"
#include "Basic/Text.h"
#include "Emit/Plan.h"
#include "IR/Calls.h"
#include "IR/Lowering.h"
#include "IR/Outcomes.h"
#include "IR/Payload.h"
#include "Schema/Validator.h"
#include "Syntax/TextValue.h"

namespace dialc::api {
namespace {

/// Whether the tree's one act has what the plan's writer relies on: known markup and valid JSON.
bool isWellFormed(const Tree &tree) {
  Diagnostics faults;
  Speller speller;
  Validator(tree, speller, faults).validate(tree.root());
  return !faults.hasErrors() && llvm::all_of(tree.root().descendants(), [](const Item &item) {
    std::string buffer;
    auto isJson = [](StringRef text) { return !checkJson(quoteReferences(text, "\"", "\"")); };
    if (std::optional<Call> call = callOf(item, nullptr);
        call && !isJson(writtenArguments(*call, buffer)))
      return false;
    return !item.boundsGuessed &&
           (item.tag != Tag::Payload || !isJsonPayload(item) || isJson(decodedText(item, buffer)));
  });
}

} // namespace

std::string Stream::push(StringRef chunk) {
  if (isFlushed)
    fail(DIALC_BAD_CALL, "no chunk can follow 'flush'");
  return collect([&](ReplyStream::Sink sink) { reader.push(chunk, sink); });
}

std::string Stream::flush() {
  if (std::exchange(isFlushed, true))
    return "[]";
  return collect([&](ReplyStream::Sink sink) { reader.end(sink); });
}

std::string Stream::collect(function_ref<void(ReplyStream::Sink)> read) {
  return printed([&](raw_ostream &out) {
    JsonWriter json(out);
    json.array([&] { read([&](const StreamEvent &event) { writeEvent(json, event); }); });
  });
}

void Stream::writeEvent(JsonWriter &json, const StreamEvent &event) {
  using Kind = StreamEvent::Kind;
  if (event.kind == Kind::Act)
    return writeActEvent(json, event);
  json.object([&] {
    if (event.kind == Kind::Reset) {
      stageAfter.clear();
      return json.key("type").string("reset");
    }
    json.key("type").string(event.kind == Kind::Prose ? "prose" : "text");
    if (event.kind == Kind::Text)
      json.key("node").string(event.node);
    json.key("text").string(event.text);
  });
}

/// A faulty act has no form in a plan, and so no event. `end` reports it.
void Stream::writeActEvent(JsonWriter &json, const StreamEvent &event) {
  const Item &act = *event.act;
  Tree tree(reader.source(), act.range);
  tree.addCopies(act.siblingsThrough(act));
  tree.close(Tree::rootIndex, act.range.end);
  if (!isWellFormed(tree))
    return;
  Graph graph = lower(tree.root(), reader.source(), compiler.settings().options);
  assert(graph.outer().nodes.size() == 1);
  if (Node &node = graph.nodes.front(); node.id().empty())
    event.node.rsplit('#').second.getAsInteger(10, node.ordinal);
  json.object([&] {
    json.key("type").string("act");
    writeLoneAct(json.key("act"), graph, place(graph), [&](size_t at) { return lineOf(at); });
  });
}

/// A Locator cannot be kept, since the text moves as it grows.
uint32_t Stream::lineOf(size_t offset) {
  StringRef source = reader.source();
  if (offset >= lastOffset)
    lastLine += Locator(source.substr(lastOffset)).lineOf(offset - lastOffset) - 1;
  else
    lastLine -= Locator(source.substr(offset)).lineOf(lastOffset - offset) - 1;
  lastOffset = offset;
  return lastLine;
}

/// The stage of the graph's one act, as far as the acts before it decide that.
uint32_t Stream::place(const Graph &graph) {
  NodeId act(0);
  Table<Event, uint32_t> stages(graph.events.size());
  for (EventId event : graph.outer().events)
    stages[event] = graph[event].isEither ? UINT32_MAX : stageAfter.lookup(graph[event].name);
  for (const Alternative &alternative : graph.alternativesOf(act))
    stages[alternative.either] = std::min(stages[alternative.either], stages[alternative.event]);
  uint32_t stage = 0;
  for (const Observe &observe : graph.observesOf(act))
    stage = std::max(stage, stages[observe.event]);
  for (const Yield &yield : graph.yieldsOf(act)) {
    uint32_t &after = stageAfter.try_emplace(graph[yield.event].name, stage + 1).first->second;
    after = std::min(after, stage + 1);
  }
  return stage;
}

} // namespace dialc::api
