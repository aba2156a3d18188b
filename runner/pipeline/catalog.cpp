#include "runner/pipeline/catalog.h"

#include <algorithm>

#include "runner/pipeline/parser.h"
#include "runner/pipeline/wiring.h"

namespace kerf {
namespace fs = std::filesystem;

namespace {
constexpr std::size_t deepest_nesting = 32;
}

const Signature& Catalog::find(const std::string& name, const Path& folder) {
  const std::string extension = lowercase(Path(name).extension().string());
  if (extension == ".yaml" || extension == ".yml" || name.find('/') != std::string::npos) {
    const Path file = folder == "." ? Path(name) : folder / name;
    if (std::error_code unreadable; fs::exists(file, unreadable)) return load(file);
    Words others = stems_in(file.has_parent_path() ? file.parent_path() : ".", extension);
    const std::string meant = near_miss(file.stem().string(), others);
    throw Error("there is no pipeline file ", file.string(), ".",
                meant.empty() ? "" : concat(" Did you mean '", meant, extension, "'?"));
  }
  if (!extension.empty()) return library_.node(name, folder);
  const Path shipped = library_.installation().pipelines() / (name + ".yaml");
  if (std::error_code unreadable; !is_name(name) || !fs::exists(shipped, unreadable))
    refuse_unknown(name, folder);
  return load(shipped);
}

void Catalog::refuse_unknown(const std::string& name, const Path& folder) {
  const std::string lead = concat("there is no node or shipped pipeline '", name, "'.");
  if (std::error_code unreadable; fs::exists(folder / (name + ".yaml"), unreadable)) {
    throw Error(lead, " Did you mean the file '", name, ".yaml'?");
  }
  std::string meant;
  for (const std::string& plugin : stems_in(library_.installation().plugins(), ".so")) {
    if (!meant.empty()) break;
    const std::string node = concat(plugin, ".", name);
    if (find_named(library_.plugin(plugin).nodes, node) != nullptr) meant = node;
  }
  if (meant.empty()) meant = near_miss(name, shipped_pipelines());
  throw Error(lead, meant.empty() ? " A node is named PLUGIN.NODE; `kerf list` shows all."
                                  : concat(" Did you mean '", meant, "'?"));
}

const Pipeline& Catalog::load(const Path& file) {
  const Path real = fs::weakly_canonical(file);
  const auto same = [&](const Path& other) { return fs::weakly_canonical(other) == real; };
  if (std::ranges::any_of(chain_, same) || chain_.size() == deepest_nesting) {
    throw Error(std::ranges::any_of(chain_, same)
                    ? "a pipeline cannot include itself: "
                    : concat("pipelines nest more than ", deepest_nesting, " deep: "),
                join({chain_.begin(), chain_.end()}, " -> "), " -> ", file.string(), ".");
  }
  if (!loaded_.contains(real)) {
    chain_.push_back(file);
    try {
      Mistakes mistakes;
      const Yaml document = read_yaml(file, mistakes);
      loaded_.emplace(real, &add(document, file, std::move(mistakes)));
    } catch (const Mistake& mistake) {
      loaded_.emplace(real, mistake);
    }
    chain_.pop_back();
  }
  if (const Mistake* mistake = std::get_if<Mistake>(&loaded_.at(real))) throw Mistake(*mistake);
  return *std::get<const Pipeline*>(loaded_.at(real));
}

const Pipeline& Catalog::add(const Yaml& document, const Path& file, Mistakes mistakes) {
  Pipeline& pipeline = pipelines_.emplace_back();
  pipeline.file = file;
  pipeline.name = file.parent_path() == library_.installation().pipelines() ? file.stem() : file;
  parse_pipeline(document, *this, mistakes, pipeline);
  Wiring::check(pipeline, library_, mistakes);
  mistakes.throw_if_any();
  return pipeline;
}

std::vector<Path> Catalog::files_read() const {
  std::vector<Path> files;
  for (const auto& [file, pipeline] : loaded_) files.push_back(file);
  return files;
}

Words Catalog::shipped_pipelines() const {
  return stems_in(library_.installation().pipelines(), ".yaml");
}

const Signature& find_target(Catalog& catalog, const std::string& name) {
  try {
    return catalog.find(name);
  } catch (const Error& error) {
    throw Mistake(error.what());
  }
}

}  // namespace kerf
