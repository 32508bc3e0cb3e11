#include "Lsp/Workspace.h"

#include "Files/ConfigFile.h"
#include "Files/Paths.h"

#include "llvm/Support/Path.h"

namespace dialc::lsp {
namespace {

/// Compares the texts, since a time stamp can miss a quick second change.
bool isCurrent(const Project &project) {
  return llvm::all_of(project.files, [](const auto &file) {
    auto source = llvm::expectedToOptional(readText(file.first));
    return source ? file.second && *file.second == source->text : !file.second;
  });
}

Error loadFiles(StringRef configPath, ArrayRef<std::string> actionPaths, Project &project) {
  auto read = [&](StringRef path) {
    Expected<Source> source = readText(path);
    project.files[path.str()] = source ? std::optional(source->text.str()) : std::nullopt;
    return source;
  };
  if (!configPath.empty())
    if (Error error = loadConfig(configPath, project.config, read))
      return error;
  return addActionFiles(actionPaths, project.config, read);
}

} // namespace

void Document::replace(TextPosition start, TextPosition end, StringRef newText) {
  snapshot.reset();
  isPublished = false;
  content.reset();
  rope.replace(start, end, newText);
}

std::shared_ptr<const Project> Workspace::load(StringRef configPath) const {
  auto project = std::make_shared<Project>();
  if (Error error = loadFiles(configPath, options.actionPaths, *project)) {
    project->error = llvm::toString(std::move(error));
    project->config = {};
  }
  // As for `dialc check`.
  Settings &settings = project->config.settings;
  settings.mayLowerErrors = true;
  settings.directives = AllowedDirectives::All;
  settings.schema = options.schema;
  return project;
}

bool Workspace::refresh(Document &document) {
  std::string configPath =
      options.configPath
          ? *options.configPath
          : findConfig(document.path.empty() ? "." : llvm::sys::path::parent_path(document.path));
  std::weak_ptr<const Project> &known = projects[configPath];
  std::shared_ptr<const Project> project = known.lock();
  if (!project || !isCurrent(*project))
    known = project = load(configPath);
  if (project == document.project)
    return false;
  document.snapshot.reset();
  document.isPublished = false;
  document.project = std::move(project);
  return true;
}

const Snapshot &Workspace::snapshotOf(Document &document) {
  assert(document.project && "a document is refreshed when it is opened");
  if (!document.snapshot) {
    const Config &config = document.project->config;
    Input input = checkedInput({.name = document.path, .text = document.text()}, document.kind);
    if (!document.path.empty())
      input.externals = config.externalsOf(absolutePath(document.path));
    document.snapshot.emplace(std::move(input), config.settings);
  }
  return *document.snapshot;
}

} // namespace dialc::lsp
