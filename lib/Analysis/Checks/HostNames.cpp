// invalid-value, for an env, a delegate or a render that the host does not have
#include "Analysis/Pass.h"
#include "Commands/Env.h"
#include "Host/Description.h"
#include "Host/Names.h"
#include "Schema/Vocabulary.h"

namespace dialc {
namespace {

void report(const PassContext &context, NodeId node, StringRef attributeName, StringRef noun,
            const HostDescription::Names &known) {
  const Item &item = *context.graph[node].item;
  const Attribute *attribute = item.find(attributeName);
  StringRef value = valueOrDefault(item, attributeName);
  if (value.empty())
    return;
  std::vector<StringRef> names;
  llvm::append_range(names, llvm::make_first_range(known));
  Diagnostic &invalid =
      context.report(Code::InvalidValue, node, attribute ? attribute->valueRange : item.nameRange(),
                     "the host has no " + noun + " " + quote(value));
  StringRef near = attribute && !context.isWuce() ? nearestName(value, names, context.speller) : "";
  if (near.empty())
    invalid.withHelp(useOneOf(names) + (attribute ? "" : ", in env=\"…\""));
  else
    invalid.withHelp("did you mean " + quote(near) + "?")
        .withFix(Safety::Guess, attribute->valueRange, near);
}

bool hasEnv(const HostDescription &host, StringRef env) {
  return (isMcpEnv(env) && (host.describesActions() || host.envs->contains("mcp"))) ||
         llvm::any_of(*host.envs, [&](const auto &known) {
           return mainEnvName(known.first) == mainEnvName(env);
         });
}

void checkRenders(const PassContext &context, const HostDescription::Names &renders) {
  const Graph &graph = context.graph;
  for (NodeId node : graph.outer().nodes) {
    const Attribute *render = graph[node].item->find("render");
    const AttributeRule *rule = Vocabulary::of(Language::Dial)[graph[node].kind].find("render");
    if (render && rule && render->value != rule->defaultValue &&
        !renders.contains(render->value.str()))
      report(context, node, "render", "render", renders);
  }
}

} // namespace

void checkHostNames(const PassContext &context) {
  const Graph &graph = context.graph;
  const HostDescription *host = context.options.host.get();
  if (!host)
    return;
  if (host->envs)
    for (NodeId step : graph.allSteps())
      if (!hasEnv(*host, valueOrDefault(*graph[step].item, "env")))
        report(context, step, "env", "env", *host->envs);
  if (host->delegates)
    for (NodeId act : graph.outer().nodes)
      if (graph[act].kind == Tag::Delegate &&
          !host->delegates->contains(graph[act].item->value("to").str()))
        report(context, act, "to", "delegate", *host->delegates);
  if (host->renders)
    checkRenders(context, *host->renders);
}

} // namespace dialc
