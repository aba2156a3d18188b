// .npy and .npz files. A line for take_wanted() comes first.
#include "nodes/basic/npy.h"

#include <kerf/equal.h>
#include <kerf/node.h>

#include "nodes/basic/npz.h"
#include "tests/fuzz/target.h"

namespace kerf::fuzz {
namespace {

Array npy_in(std::string_view bytes, Context& context) {
  const auto read = [&](void* to, Index count) {
    require(count >= 0 && count <= std::ssize(bytes), "no read goes past the end of the file");
    bytes.remove_prefix(bytes.copy(static_cast<char*>(to), count));
  };
  return basic::decode_npy({"a.npy", std::ssize(bytes), read}, context);
}

void run_npy(std::string_view input, Context& context) {
  const basic::Wanted wanted = take_wanted(input);
  if (input.starts_with("PK")) {
    const Value value = basic::read_npz(scratch().save("a.npz", input), wanted, context);
    return pass_through_port(value, context);
  }
  const Array array = npy_in(input, context);
  const Array again = surely([&] { return npy_in(basic::encode_npy(array, context), context); });
  require(same_contents(array.value(), again.value()), "an array comes back as it was written");
  pass_through_port(basic::as_wanted(array, wanted, "a.npy", context), context);
}

// The spaces let the shape grow within the header.
std::string npy_seed(const char* wanted, const char* dtype, const char* shape,
                     bool fortran = false) {
  const std::string header =
      concat("{'descr': '", dtype, "', 'fortran_order': ", fortran ? "True" : "False",
             ", 'shape': (", shape, "), }", std::string(40, ' '));
  return concat(wanted, "\n\x93NUMPY\1", '\0', static_cast<char>(header.size()), '\0', header,
                std::string(96, '\0'));
}

Words npy_seeds() {
  HostCall call;
  Context context(call);
  const Field field(Grid::picture(3, 2), Array::of<std::int32_t>({0, 1, 2, 3, 4, 5}, {2, 3}));
  return {npy_seed("any", "<f8", ""),
          npy_seed("bool", "|b1", "1,"),
          npy_seed("int", ">i8", "1L,"),
          npy_seed("float", "<f2", "1,"),
          npy_seed("box", "<i4", "4,"),
          npy_seed("points", "<f4", "3, 2", true),
          npy_seed("image", "|u1", "2, 3, 4"),
          npy_seed("image tzcyx 110", ">u2", "2, 2, 2, 2, 3"),
          npy_seed("mask tzyxc 0--", "|i1", "2, 2, 3, 4"),
          npy_seed("labels", "<u8", "3, 4", true),
          npy_seed("seeds", "<u4", "3, 4"),
          npy_seed("features nc", "<i2", "5, 3"),
          npy_seed("unary", "<f4", "2, 3, 2"),
          npy_seed("strokes", "|u1", "2, 2, 3"),
          npy_seed("trimap", "|u1", "2, 2"),
          "labels\n" + basic::encode_npz(field.data().value(), context),
          "any\n" + basic::encode_npz(field.value(), context)};
}

const Target npy_target("npy", run_npy, npy_seeds);

}  // namespace
}  // namespace kerf::fuzz
