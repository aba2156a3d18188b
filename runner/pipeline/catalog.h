// Finds what a name after `use:` or `kerf run` stands for: "features.color" is a node, "grabcut" a
// shipped pipeline, and "mine.yaml" a file. Each pipeline is read and checked once.
#pragma once

#include "runner/foreign/python_plugin.h"
#include "runner/pipeline/pipeline.h"
#include "runner/pipeline/yaml.h"
#include "runner/plugins/library.h"

namespace kerf {

// Owns the pipelines and plugins that plans point to, and so must outlive them. One thread at a
// time.
class Catalog {
 public:
  explicit Catalog(Installation installation, Python own_python = {})
      : library_(std::move(installation), python_loader(std::move(own_python))) {}

  Library& library() { return library_; }

  // `folder` is that of the pipeline that asks, if any. Throws an Error if there is no such thing,
  // and a Mistake, with places of its own, if there is but it is wrong.
  const Signature& find(const std::string& name, const Path& folder = {});

  // A pipeline that is not a file of its own. It counts as lying at `file`.
  const Pipeline& add(const Yaml& document, const Path& file, Mistakes mistakes = {});

  Words shipped_pipelines() const;
  std::vector<Path> files_read() const;

 private:
  const Pipeline& load(const Path& file);
  [[noreturn]] void refuse_unknown(const std::string& name, const Path& folder);

  Library library_;
  std::deque<Pipeline> pipelines_;
  std::map<Path, std::variant<const Pipeline*, Mistake>> loaded_;
  std::vector<Path> chain_;  // The files that are being read, outermost first.
};

// The node or pipeline that a user asks to run. That there is none is a Mistake too.
const Signature& find_target(Catalog& catalog, const std::string& name);

}  // namespace kerf
