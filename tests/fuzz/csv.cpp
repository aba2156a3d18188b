// CSV as a table, as samples and as a manifest. The first line is a type, or "manifest".
#include <kerf/csv.h>

#include "nodes/basic/csv/reader.h"
#include "nodes/basic/csv/writer.h"
#include "runner/batch/manifest.h"
#include "tests/fuzz/target.h"

namespace kerf::fuzz {
namespace {

void read_as_manifest(std::string_view text) {
  Signature target;
  for (const char* type : {"image", "box", "points", "float", "int", "text"}) {
    const bool is_optional = !target.inputs.empty();
    target.inputs.push_back({type, "", {&builtin_type(type)}, is_optional});
  }
  const ItemList items = read_manifest(scratch().save("jobs.csv", text), target, {{"text", "a"}});
  int line = 0;
  for (const Item& item : items) {
    require(item.origin.line > line, "each item has a later line than the one before");
    line = item.origin.line;
    for (const Setting& setting : item.settings) {
      require(find_named(target.inputs, setting.name) != nullptr, "each setting is of an input");
    }
  }
}

void run_csv(std::string_view input, Context& context) {
  const std::string type(take_line(input));
  if (type == "manifest") return read_as_manifest(input);
  const Value value = basic::decode_csv(input, type, "a.csv", context);
  if (type != "table") return pass_through_port(value, context);
  const Table table = surely([&] { return Table(value); });
  const std::string written = basic::encode_csv(table);
  for (const CsvRow& row : surely([&] { return CsvReader(written, ',', "a.csv").rows(); })) {
    require(row.cells.size() <= table.columns(), "no written cell falls apart");
  }
}

Words csv_seeds() {
  return {"table\nname,area,note\na,1.5,\"x, \"\"y\"\"\nz\"\n,,\nb,NA,'=1\n",
          "table\nA title\r\n\r\nid;size;Total\r\n1;2,5;n/a\r\n2;1,25;#N/A\r\n",
          "any\n1\t2\n3\t-inf\n",
          "features\n,x,y,kind\n0,1e3,2,a\n1,3,+4,b\n",
          "labels\nlabel\n1\n2\n",
          "manifest\nImage,box,id\nin\\a.jpg,\"1,2,3,4\",7\nb.jpg,,8\n",
          "manifest\nJobs\n\nimage;xmin;ymin;xmax;ymax;float\na.jpg;1;2,5;3;4;0,5\n",
          "manifest\nimage\tx\ty\twidth\theight\tpoints\tint\na.jpg\t1%\t2%\t3%\t4%\t1,2;3,4\t5\n"};
}

const Target csv_target("csv", run_csv, csv_seeds);

}  // namespace
}  // namespace kerf::fuzz
