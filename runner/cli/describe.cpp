// The commands that tell about nodes and pipelines, and run nothing.
#include <algorithm>
#include <iostream>

#include "runner/cli/commands.h"
#include "runner/describe/diagram.h"
#include "runner/describe/schema.h"
#include "runner/files/claims.h"
#include "runner/files/disk.h"

namespace kerf::cli {
namespace {

const Pipeline& find_pipeline(Catalog& catalog, const std::string& name) {
  const auto* pipeline = dynamic_cast<const Pipeline*>(&find_target(catalog, name));
  if (pipeline == nullptr)
    throw Mistake(name, " is a node, not a pipeline. See `kerf help ", name, "`.");
  return *pipeline;
}

// A plugin that does not load is reported, and the others are still told of.
Inventory inventory_with_warnings(Catalog& catalog, const Path& beside = {}) {
  Inventory inventory = take_inventory(catalog, beside);
  for (const std::string& failure : inventory.failures) std::cerr << failure << "\n";
  return inventory;
}

}  // namespace

int check(const Words& targets, Catalog& catalog) {
  Mistakes mistakes;
  for (const std::string& name : targets) {
    mistakes.attempt({}, "", [&] { std::cout << catalog.find(name).name + ": ok\n"; });
  }
  mistakes.throw_if_any();
  return all_well;
}

int list(bool markdown, Catalog& catalog) {
  const Inventory inventory = inventory_with_warnings(catalog);
  std::cout << (markdown ? reference_markdown(inventory) : list_text(inventory));
  return all_well;
}

int help(const std::string& name, Catalog& catalog) try {
  Library& library = catalog.library();
  const bool is_pipeline = std::ranges::count(catalog.shipped_pipelines(), name) > 0;
  if (name.ends_with(".so")) {
    std::cout << help_text(library.add(name));
  } else if (!is_pipeline && std::ranges::count(library.plugin_names(), name) > 0) {
    std::cout << help_text(library.plugin(name));
  } else {
    std::cout << help_text(catalog.find(name));
  }
  return all_well;
} catch (const Error& error) {
  throw Mistake(error.what());
}

int schema(const std::string& folder, Catalog& catalog) {
  std::cout << pipeline_schema(inventory_with_warnings(catalog, folder));
  return all_well;
}

int graph(const GraphArguments& arguments, Catalog& catalog) {
  const Pipeline& pipeline = find_pipeline(catalog, arguments.pipeline);
  const Diagram diagram = Diagram::of(pipeline);
  const std::string format = arguments.format.empty()
                                 ? lowercase(Path(arguments.file).extension().string())
                                 : "." + arguments.format;
  std::string text;
  if (format == ".svg") {
    text = svg_text(diagram);
  } else if (format == ".mermaid" || format == ".mmd") {
    text = mermaid_text(diagram);
  } else if (format.empty() || format == ".dot" || format == ".gv") {
    text = dot_text(diagram);
  } else {
    throw Mistake(arguments.file, ": a graph is written as .svg, .dot or .mmd.");
  }
  if (arguments.file.empty()) {
    std::cout << text;
    return all_well;
  }
  FileClaims claims;
  claims.protect(pipeline.file, "the pipeline");
  claims.claim(arguments.file, "the graph");
  write_file(arguments.file, text);
  return all_well;
}

int show(const std::string& name, Catalog& catalog) {
  const Path& file = find_pipeline(catalog, name).file;
  std::cout << read_file(file, std::filesystem::file_size(file));
  return all_well;
}

}  // namespace kerf::cli
