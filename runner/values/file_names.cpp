#include "runner/values/file_names.h"

#include <algorithm>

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

}  // namespace kerf
