// Box labels in COCO's, labelme's, VOC's and YOLO's formats, and lists of classes. The first line
// is the file's extension, and maybe that of a file of classes. A form feed divides the two files.
#include <nlohmann/json.hpp>

#include "runner/annotations/class_list.h"
#include "runner/annotations/frame.h"
#include "runner/annotations/items.h"
#include "runner/annotations/read.h"
#include "tests/fuzz/target.h"

namespace kerf::fuzz {
namespace {

std::string save_as(const char* stem, const std::string& extension, std::string_view contents) {
  const Words known{"json", "xml", "txt", "yaml"};
  if (std::ranges::count(known, extension) == 0) throw Error("no such format.");
  return scratch().save(concat(stem, ".", extension), contents);
}

// An export writes these out as they are.
void require_json(const std::string& id, const std::string& members) {
  require(nlohmann::json::accept(concat("[", id, "]")) &&
              nlohmann::json::accept(concat("{", members, "}")),
          "what is passed on is JSON");
}

void check_dataset(const annotations::Dataset& dataset) {
  require_json("", dataset.others);
  for (const annotations::Category& one : dataset.categories) require_json(one.id, one.others);
  for (const annotations::Photo& photo : dataset.photos) require_json(photo.id, photo.others);
  for (const annotations::Object& object : dataset.objects) {
    require_json(object.id, object.others);
    require(!object.fault.empty() || (object.photo >= 0 && object.category >= 0),
            "an object without a fault has a photo and a category");
  }
}

// As for a photo that lies on its side. There are no plugins, so run lengths are refused.
void turn_upright(const annotations::Dataset& dataset) {
  Library library({scratch().path});
  const annotations::Frame frame{4, 3, 6};
  for (const annotations::Object& object : dataset.objects) {
    annotations::shown_box(dataset, object, frame);
    annotations::shown_json(concat("{", object.others, "}"), frame, library);
  }
  for (const annotations::Photo& photo : dataset.photos) {
    for (const std::string& json : photo.passed_on) {
      if (!annotations::crowd_counts(json)) annotations::shown_json(json, frame, library);
    }
  }
}

void run_annotations(std::string_view input, Context& /*context*/) {
  static const std::string photos = [] {
    std::filesystem::create_directories(scratch() / "photos/train");
    for (const char* name : {"photos/a.jpg", "photos/b.png", "photos/train/b.jpg"})
      scratch().save(name, "not read");
    return scratch() / "photos";
  }();
  const Words extensions = split(take_line(input), " ");
  if (extensions.empty()) return;
  const std::size_t divide = std::min(input.find('\f'), input.size());
  annotations::ReadRequest request{save_as("a", extensions[0], input.substr(0, divide)), photos};
  if (extensions.size() > 1) {
    request.classes =
        save_as("names", extensions[1], input.substr(std::min(divide + 1, input.size())));
    annotations::ClassList(request.classes, {"_background_"}).add("cat", 1);
  }
  const auto dataset =
      std::make_shared<annotations::Dataset>(annotations::read_annotations(request).dataset);
  // A single YOLO line can make 100,000 classes, which are all alike.
  if (dataset->categories.size() < 100) check_dataset(*dataset);
  const ItemSource items = annotations::BoxItems{dataset, "image", "box"}.source();
  for (Index i = 0; i < items.count; ++i) items.item(i);
  turn_upright(*dataset);
}

Words annotation_seeds() {
  return {
      R"(json
{"info": {"year": 1},
"images": [{"id": 1, "file_name": "a.jpg", "width": 4, "height": "3"},
           {"id": "b", "coco_url": "train\\b.jpg"}],
"categories": [{"id": 7.0, "name": "cat", "supercategory": "pet"}],
"annotations": [
 {"id": 1, "image_id": 1, "category_id": 7, "bbox": [0, 1, 2, 2], "keypoints": [1, 1, 2], "area": 4},
 {"id": 2, "image_id": 1, "iscrowd": 1, "segmentation": {"size": [3, 4], "counts": [5, 7]}},
 {"image_id": "b", "iscrowd": true, "bbox": [0, 0, 1, 1], "segmentation": [[0, 0, 1, 1]]}]})",
      R"(json txt
{"imagePath": "b.png", "imageWidth": 4, "imageHeight": 3, "imageData": null,
"shapes": [
 {"label": "cat", "shape_type": "circle", "points": [[1, 1], [2, 2]], "group_id": 1, "flags": {}},
 {"label": "cat", "shape_type": "polygon", "points": [[0, 0], [2, 1], [1, 3]], "group_id": 1},
 {"label": "dog", "shape_type": "rectangle", "points": [[0, 0], [2, 1]], "mask": null},
 {"label": "eye", "shape_type": "linestrip", "points": [[1, 2]]}]})" +
          std::string("\f__ignore__\ndog\n"),
      R"(xml
<annotation><filename>a.jpg</filename><size><width>4</width><height>3</height></size>
<object><name>cat</name><pose>Left</pose><difficult>0</difficult><bndbox><xmin>1</xmin>
<ymin>1</ymin><xmax>2.5</xmax><ymax>3</ymax></bndbox></object></annotation>)",
      "txt\n# boxes\n0 0.5 0.5 0.2 0.2 0.9\n3 0 0 1 0 1 1\n",
      "txt txt\n1 0.5 0.5 0.2 0.2\r\n\fcat\r\n\r\ndog\r\n",
      "txt yaml\n1 0.5 0.5 0.2 0.2 0 0 2\n\fnames: {0: cat, 2: dog}\nkpt_shape: [1, 3]\n"};
}

const Target annotations_target("annotations", run_annotations, annotation_seeds);

}  // namespace
}  // namespace kerf::fuzz
