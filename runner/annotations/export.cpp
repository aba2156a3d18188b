#include "runner/annotations/export.h"

#include <array>

#include "runner/annotations/exporter.h"
#include "runner/batch/items.h"
#include "runner/files/disk.h"

namespace kerf::annotations {
namespace {

struct ExportFormat {
  std::string_view name;
  std::unique_ptr<Collector> (*make)(const ExportRequest&, ExportSource);
};

constexpr std::array<ExportFormat, 6> export_formats{{{"coco", coco_export},
                                                      {"coco-polygons", coco_export},
                                                      {"voc", voc_export},
                                                      {"voc-objects", voc_export},
                                                      {"yolo", yolo_export},
                                                      {"labelme", labelme_export}}};

}  // namespace

ExportRequest::ExportRequest(const std::string& word) {
  const std::size_t equals = word.find('=');
  if (equals == std::string::npos || equals + 1 == word.size()) {
    throw Mistake("--export ", word,
                  ": write FORMAT=PATH, such as coco=masks.json or yolo=labels.");
  }
  format = lowercase(word.substr(0, equals));
  path = with_home(word.substr(equals + 1));
  if (find_named(export_formats, format) == nullptr) {
    throw Mistake("--export: there is no format '", format, "'.",
                  suggest(format, names_of(export_formats), "The formats are"));
  }
}

Path ExportRequest::folder() const {
  const std::size_t field = path.find('{');
  return field == std::string::npos ? Path(path) : Path(path.substr(0, field)).parent_path();
}

std::string ExportRequest::pattern(const std::string& extension) const {
  const bool has_fields = path.find('{') != std::string::npos;
  if (has_fields != path.ends_with(extension)) {
    throw Mistake("--export ", format, "=", path, ": there is a file for each ",
                  "photo, so give a folder, or a name such as 'out/{stem}", extension, "'.");
  }
  return mirrored(has_fields ? path : path + "/{stem}" + extension);
}

std::unique_ptr<Collector> make_export(const ExportRequest& request, ExportSource source) {
  return find_named(export_formats, request.format)->make(request, std::move(source));
}

}  // namespace kerf::annotations
