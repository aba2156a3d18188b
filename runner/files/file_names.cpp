#include "runner/files/file_names.h"

#include <algorithm>

#include "runner/files/slice_order.h"
#include "runner/plugins/literal.h"

namespace kerf {
namespace {

// Notes, labels and settings that people and programs keep beside their pictures, and what else a
// camera leaves there.
bool is_sidecar(const std::string& extension) {
  static const Words sidecars = split(
      ".aae .bak .cos .csv .db .docx .dop .htm .html .ini .jgw .json .jsonl .lnk .log .md .md5 "
      ".mov .mp4 .on1 .pdf .pgw .pp3 .prj .py .sh .sha256 .tfw .thm .tmp .tsv .txt .url .wld .xlsx "
      ".xml .xmp .yaml .yml .zip",
      " ");
  return std::ranges::count(sidecars, extension) > 0;
}

std::string format_of(const Path& file) {
  const std::string extension = extension_of(file);
  return extension == ".tiff" ? ".tif" : extension == ".jpeg" ? ".jpg" : extension;
}

}  // namespace

bool names_file(const std::string& text, const TypeInfo& type) {
  if (type.name == "text") return false;
  if (!has_literals(type) || claims_extension(type, text)) return true;
  // Where an image would do as well as a number, "a.png" is a file and "0.5" is not.
  const std::string extension = Path(text).extension();
  return builtin_type("image").is_a(type.name) && extension.size() > 3 &&
         is_name(extension.substr(1));
}

// A reader of pictures takes any extension, so all is tried that is not known to be something else.
// A file too many fails aloud, but one too few would go unnoticed.
bool suits(const std::string& file, const TypeInfo& type) {
  const std::string extension = lowercase(Path(file).extension().string());
  for (const TypeInfo* in = &type; in != nullptr; in = in->parent) {
    if (std::ranges::count(in->formats, "*", &Format::extension) > 0)
      return !extension.empty() && !extension.ends_with('~') && !is_sidecar(extension);
  }
  return names_file(file, type) && (claims_extension(type, file) || !is_sidecar(extension));
}

std::string_view stem_of(std::string_view file) {
  file.remove_prefix(file.rfind('/') + 1);
  if (file.size() > 3 && file.ends_with(".gz")) file.remove_suffix(3);
  const std::size_t dot = file.rfind('.');
  return dot == 0 ? file : file.substr(0, dot);
}

std::vector<Path> slices_in(const Path& folder, const TypeInfo& type) {
  std::vector<Path> slices;
  std::error_code failure;
  for (const auto& entry : std::filesystem::directory_iterator(folder, failure)) {
    const std::string name = entry.path().filename();
    std::error_code unreadable;
    if (!name.starts_with('.') && !entry.is_directory(unreadable) && suits(name, type) &&
        !claims_extension(type, name)) {
      slices.push_back(entry.path());
    }
  }
  if (failure) throw Error("cannot read ", folder.string(), ": ", failure.message(), ".");
  if (slices.empty())
    throw Error(folder.string(), " is a folder, and has no pictures to be slices.");
  sort_slices(slices);
  for (const Path& slice : slices) {
    if (format_of(slice) == format_of(slices[0])) continue;
    throw Error(folder.string(),
                " is a folder of slices only if all are of one format, but it has ",
                slices[0].filename().string(), " and ", slice.filename().string(),
                ". For separate images, use kerf batch.");
  }
  return slices;
}

}  // namespace kerf
