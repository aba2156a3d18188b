#include "runner/editor/tools.h"

#include "runner/job/settings.h"

namespace kerf::editor {

Value Tools::area(const std::string& tool, const Json& values, const Cancellation* cancellation) {
  const std::scoped_lock lock(mutex_);
  Value& runs = areas_[tool + json_text(values)];
  if (!runs) {
    runs = call_node(catalog_.library().node("view.runs"),
                     {{"like", photo_}, {"labels", run(tool, values, "mask")}}, cancellation);
  }
  return runs;
}

std::vector<double> Tools::path(const Json& values) {
  const std::scoped_lock lock(mutex_);
  return Array(run("scissors", values, "path")).to_vector<double>();
}

Value Tools::run(const std::string& tool, const Json& values, const std::string& output) {
  if (tool != "magic-wand" && tool != "scissors") throw Mistake("there is no tool '", tool, "'.");
  const Signature& pipeline = catalog_.find(tool);
  Library& library = catalog_.library();
  std::vector<Setting> settings;
  for (const auto& [name, text] : values.items())
    settings.push_back(literal_setting(input_port(pipeline, name), text));
  PlanRequest request{{{"image", photo_}}, {output}};
  for (const auto& [name, given] : read_settings(settings, pipeline, library))
    request.inputs.push_back({name, given.literal()});
  return runs_.try_emplace(tool, pipeline, library).first->second.execute(request)[0];
}

}  // namespace kerf::editor
