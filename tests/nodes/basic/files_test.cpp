#include <gtest/gtest.h>
#include <kerf/equal.h>
#include <kerf/random.h>
#include <kerf/testing.h>
#include <zip.h>

#include <cmath>

#include "tests/nodes/expect_error.h"
#include "tests/nodes/scratch_folder.h"

namespace kerf {
namespace {

using namespace std::string_literals;
using Numbers = std::vector<double>;

// A .npy file, put together from the format's description.
std::string npy(const std::string& descr, const std::string& shape, const std::string& elements,
                bool fortran = false, char version = 1) {
  const std::string dict =
      concat("{'descr': '", descr, "', 'fortran_order': ", fortran ? "True" : "False",
             ", 'shape': ", shape, ", }\n");
  return concat("\x93NUMPY", version, '\0', static_cast<char>(dict.size()),
                std::string(version == 1 ? 1 : 3, '\0'), dict, elements);
}

Numbers numbers(const Value& value) { return Array(value).to_vector<double>(); }

class Files : public testing::Test {
 protected:
  Value read(const std::string& format, const std::string& bytes, const char* type = "any",
             const char* axes = "") {
    const std::string path = folder.save("a." + format, bytes);
    return context.run("read_" + format, {{"path", path}, {"type", type}, {"axes", axes}})
        .record["value"];
  }
  std::string write(const std::string& format, const Value& value) {
    return std::string(context.run("write_" + format, {{"value", value}}).record["bytes"].text());
  }
  std::string plain(const Value& value) {
    const auto outputs = context.run("write_json", {{"value", value}, {"plain", true}});
    return std::string(outputs.record["bytes"].text());
  }
  std::string grid_of(const char* shape, const char* type, const char* axes = "") {
    const Field field(read("npy", npy("|u1", shape, std::string(120, '\0')), type, axes));
    return concat(field.grid().size_text(), " * ", field.channels());
  }

  Value random_array() {
    Shape shape(random.below(4));
    for (Index& length : shape) length = random.below(4);
    Array array = context.allocate(static_cast<DType>(random.below(11)), shape);
    visit_dtype(array.dtype(), [&]<class T>(T) {
      for (T& element : std::span(array.data<T>(), array.size())) {
        const std::uint64_t bits = array.dtype() == KERF_BOOL ? random.below(2) : random.bits();
        std::memcpy(&element, &bits, sizeof(T));
        if (std::isnan(element)) element = std::numeric_limits<T>::quiet_NaN();
      }
    });
    return array.value();
  }
  Value random_value(int depth) {
    constexpr std::array words{"type", "_type", "kind", "kerf",  "data", "0/data",
                               "NaN",  "0",     "",     "é\"\n", "file"};
    const Index choice = random.below(depth > 0 ? 7 : 5);
    const Index first = random.below(words.size());
    if (choice == 0) return Value::of_text(words[first]);
    if (choice == 1) return Value::of_text("\xFF\0"s, "acme.blob");
    if (choice == 2) return first % 2 == 0 ? to_value(first) : to_value(-HUGE_VAL);
    if (choice < 5) return random_array();
    std::vector<Value> items(random.below(4));
    std::vector<Value::Named> fields;
    for (Value& item : items) {
      item = random_value(depth - 1);
      fields.push_back({words[(first + fields.size()) % words.size()], item});
    }
    return choice == 5 ? Value::list(items) : Value::record("acme.thing", fields);
  }

  ScratchFolder folder;
  TestContext context{2};
  Random random{1};
  const Mixture mixture{2, {1}, {0.1, 2}, {1, 0, 0, 1}, {}};
};

TEST_F(Files, AnyValueComesBackWhole) {
  for (int i = 0; i < 300; ++i) {
    const Value value = Value::record("acme.box", {{"inside", random_value(3)}});
    ASSERT_TRUE(same_contents(read("json", write("json", value)), value)) << write("json", value);
    ASSERT_TRUE(same_contents(read("npz", write("npz", value)), value)) << write("json", value);
  }
}

TEST_F(Files, AFieldIsSavedWithoutItsFile) {
  const Grid grid({1, 2}, {}, {}, Value::record("file", {{"name", Value::of_text("private.jpg")}}));
  const Value mask = Mask(Field(grid, Array::of(std::vector{0, 1}, {1, 2})), context).value();
  for (const char* format : {"json", "npz"}) {
    EXPECT_EQ(write(format, mask).find("private"), std::string::npos);
    EXPECT_TRUE(same_contents(read(format, write(format, mask), "mask"), mask));
  }
  EXPECT_NE(write("npz", mask).find("grid/shape.npy"), std::string::npos);
  EXPECT_EQ(plain(mask), "[[false,true]]");
  EXPECT_EQ(numbers(read("npy", write("npy", mask))), (Numbers{0, 255}));
}

TEST_F(Files, JsonReadsNaturally) {
  EXPECT_EQ(write("json", to_value(std::vector{mixture})), R"([
  {
    "kerf": 1,
    "type": "mixture",
    "channels": 2,
    "weights": [1.0],
    "means": [
      [0.1, 2.0]
    ],
    "covariances": [
      [
        [1.0, 0.0],
        [0.0, 1.0]
      ]
    ]
  }
]
)");
  EXPECT_EQ(write("json", to_value(3)), "3\n");
  EXPECT_EQ(write("json", Array::of(std::vector{0.5F, HUGE_VALF}).value()),
            "[0.5, \"Infinity\"]\n");
  EXPECT_EQ(plain(mixture.value()), R"({"channels":2,"weights":[1.0],"means":[[0.1,2.0]],)"
                                    R"("covariances":[[[1.0,0.0],[0.0,1.0]]]})");
}

TEST_F(Files, JsonWithoutATypeTakesTheWantedOne) {
  EXPECT_TRUE(same_contents(read("json", plain(mixture.value()), "mixture"), mixture.value()));
  EXPECT_EQ(read("json", write("json", mixture.value()), "image").type(), "mixture");
  EXPECT_EQ(read("json", "\xEF\xBB\xBF[1, 2, 3, 4]", "box").type(), "box");
  EXPECT_EQ(Field(read("json", "[[1, 2, 3]]", "labels")).grid().size_text(), "3x1");
  EXPECT_TRUE(same_contents(read("json", "2", "float"), to_value(2.0)));
  EXPECT_ERROR(read("json", "2.5", "int"), "not an int");
}

TEST_F(Files, BadJsonIsRefusedWithItsPlace) {
  EXPECT_ERROR(read("json", "{\n  \"a\": 1,,"), "a.json: parse error at line 2, column 10");
  EXPECT_ERROR(read("json", R"({"kerf": 2})"), "'kerf' is 2");
  EXPECT_ERROR(read("json", "[null, 1]"), "at /0: null is not a value");
  EXPECT_ERROR(read("json", R"({"means": [[1, 2], [3]]})"), "at /means: its rows");
  EXPECT_ERROR(read("json", R"({"kind": "array", "dtype": "uint8", "shape": [1], "data": [256]})"),
               "256 is not of dtype uint8");
  EXPECT_ERROR(
      read("json", R"({"kind": "array", "dtype": "int8", "shape": [9999999999], "data": []})"),
      "9999999999 items");
  EXPECT_ERROR(read("json", std::string(100000, '[')), "nested more than 64 deep");
  EXPECT_ERROR(read("json", R"({"kind": "text", "bytes": [1e99]})"), "is not of dtype uint8");
  EXPECT_ERROR(read("json", R"({"kind": "array", "dtype": "int8", "shape": [1e99], "data": []})"),
               "is not of dtype int64");
  EXPECT_ERROR(read("json", R"({"kind": "array", "dtype": "int8", "data": [],
                                "shape": [0, 9223372036854775807]})"),
               "too long to be true");
}

TEST_F(Files, ReadsEveryKindOfNpy) {
  EXPECT_EQ(numbers(read("npy", npy(">i2", "(2,)", "\1\2\xFF\xFE"))), (Numbers{258, -2}));
  EXPECT_EQ(numbers(read("npy", npy("<u2", "(1L,)", "\1\2", false, 2))), Numbers{513});
  EXPECT_EQ(numbers(read("npy", npy("|b1", "(2,)", "\0\7"s, false, 3))), (Numbers{0, 1}));
  EXPECT_EQ(numbers(read("npy", npy("|u1", "(2, 3)", "\1\2\3\4\5\6", true))),
            (Numbers{1, 3, 5, 2, 4, 6}));
  EXPECT_EQ(numbers(read("npy", npy(">f2", "(4,)", "\x3C\0\xC1\0\0\1\x7C\0"s))),
            (Numbers{1, -2.5, 0x1p-24, HUGE_VAL}));
  EXPECT_TRUE(same_contents(read("npy", npy("|i1", "()", "\7")), to_value(7)));
}

TEST_F(Files, WritesNpyInCOrderWithChannelsLast) {
  const Field interleaved(Grid::picture(3, 1), Array::of(std::vector{1, 2, 3, 4, 5, 6}, {1, 3, 2}));
  const std::string bytes = write("npy", Planes<std::uint8_t>(interleaved, context).value());
  EXPECT_TRUE(
      bytes.starts_with("\x93NUMPY\1\0\x76\0{'descr': '|u1', 'fortran_order': False, "
                        "'shape': (1, 3, 2), } "s));
  EXPECT_EQ(bytes.substr(127), "\n\1\2\3\4\5\6");
}

TEST_F(Files, TheWantedTypeSettlesTheAxes) {
  EXPECT_EQ(grid_of("(5, 6, 4)", "image"), "6x5 * 4");
  EXPECT_EQ(grid_of("(4, 6, 5)", "image"), "5x6x4 * 1");
  EXPECT_EQ(grid_of("(4, 6, 5)", "unary"), "6x4 * 5");
  EXPECT_EQ(grid_of("(20, 6)", "unary"), "20 samples * 6");
  EXPECT_EQ(grid_of("(5, 6, 4)", "labels"), "4x6x5 * 1");
  EXPECT_EQ(grid_of("(5, 6, 4)", "image", "zyx"), "4x6x5 * 1");
  EXPECT_EQ(numbers(read("npy", npy("|u1", "(2, 1, 2)", "\1\2\3\4"), "image", "cyx")),
            (Numbers{1, 3, 2, 4}));
  EXPECT_EQ(numbers(read("npy", npy("|i1", "(1, 3)", "\0\2\xFF"s), "mask")), (Numbers{0, 1, 1}));
  EXPECT_ERROR(grid_of("(5, 6, 4)", "image", "yxx"), "each of its axes once");
  EXPECT_ERROR(grid_of("(5, 6, 4)", "pairwise"), ".npz");
  EXPECT_ERROR(read("json", "[[0.5]]", "labels"), "a label is a whole number");
}

TEST_F(Files, BadNpyIsRefusedBeforeAllocating) {
  EXPECT_ERROR(read("npy", npy("<f8", "(99999, 99999, 999)", "x")), "a.npy: it is cut short");
  EXPECT_ERROR(read("npy", npy("<f8", "(4294967296, 4294967296)", "")), "cannot have an axis");
  EXPECT_ERROR(read("npy", npy("<f8", "(-1,)", "")), "cannot have an axis");
  EXPECT_ERROR(read("npy", npy("<f8", "(4294967296, 4294967296, 0)", "")), "too long to be true");
  EXPECT_ERROR(read("npy", npy("|u1", "(99999999999, 0)", ""), "mask"), "it has no pixels");
  EXPECT_ERROR(read("npy", npy("|O", "(1,)", "12345678")), "dtype is '|O'");
  EXPECT_ERROR(read("npy", "1,2,3\n4,5,6\n"), "not a .npy file");
  const std::string whole = npy("<u2", "(2,)", "1234");
  for (std::size_t size = 0; size < whole.size(); ++size) {
    EXPECT_ERROR(read("npy", whole.substr(0, size)), "a.npy");
  }
}

TEST_F(Files, ReadsAnArchiveOfOneArrayAndNoticesDamage) {
  const std::string path = folder / "savez.npz";
  const std::string entry = npy("|u1", "(1, 2)", "\5\6");
  zip_t* archive = zip_open(path.c_str(), ZIP_CREATE, nullptr);
  zip_file_add(archive, "arr_0.npy", zip_source_buffer(archive, entry.data(), entry.size(), 0), 0);
  ASSERT_EQ(zip_close(archive), 0);
  const Value labels =
      context.run("read_npz", {{"path", path}, {"type", "labels"}}).record["value"];
  EXPECT_EQ(labels.type(), "labels");
  EXPECT_EQ(numbers(labels), (Numbers{5, 6}));

  std::string bytes = write("npz", Array::of(std::vector<std::uint8_t>(9, 'A')).value());
  EXPECT_ERROR(read("npz", bytes.substr(0, bytes.size() / 2)), "cut short");
  bytes[bytes.find("AAAAAAAAA")] = 'B';
  EXPECT_ERROR(read("npz", bytes), "damaged");
}

TEST_F(Files, CsvKeepsTextAsText) {
  const Table table({{"name", to_value(std::vector{"a,\"b\""s, "=1+1"s})},
                     {"x", Array::of(std::vector{0.1F, -2.0F}).value()}});
  EXPECT_EQ(write("csv", table.value()), "name,x\n\"a,\"\"b\"\"\",0.1\n'=1+1,-2\n");
}

}  // namespace
}  // namespace kerf
