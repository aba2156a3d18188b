#include <gtest/gtest.h>
#include <kerf/testing.h>

#include "nodes/basic/csv/reader.h"
#include "nodes/basic/csv/writer.h"
#include "nodes/basic/json/json.h"
#include "tests/nodes/expect_error.h"

namespace kerf::basic {
namespace {

std::string csv_as(const char* type, std::string_view contents) {
  TestContext context;
  return encode_plain_json(decode_csv(contents, type, "a.csv", context));
}

TEST(Csv, ReadsOneTableHoweverItWasSaved) {
  for (const char* contents :
       {"name,x,y\na b,1.5,\n,-2,30\n", "\xEF\xBB\xBFname,x,y\r\na b,1.5,NA\r\n\r\n,-2,30",
        "name;x;y\ra b;1,5;\r;-2;3e1\r;;\r", "name\tx\ty\t\na b\t1.5\n\t-2\t+30\n",
        "\"name\", \"x\",\"y\"\n\"a b\", \"1.5\" ,\"\"\n\"\",-2,30\n",
        "```csv\nname,x,y\na b,1.5,\n,-2,30\n```\n",
        "sep=;\nMy data, 2nd try\n\nname;x;y\na b;1.5;nan\n;-2;30\n"}) {
    EXPECT_EQ(csv_as("table", contents), R"({"name":["a b",""],"x":[1.5,-2.0],"y":["NaN",30.0]})")
        << contents;
  }
}

TEST(Csv, ATableKeepsAnEmptyRowThatHasOthersBelowIt) {
  EXPECT_EQ(csv_as("table", ",\nname,x\na,1\n,\n\nb,2\n,\n"),
            R"({"name":["a","","b"],"x":[1.0,"NaN",2.0]})");
}

TEST(Csv, SamplesAreTheColumnsOfNumbersWithOrWithoutAHeader) {
  for (const char* contents :
       {"1.5,2\n3,4\n", "a,b\n1.5,2\n3,4\n", "# a,b\n1.5,2\n3,4\n", "# made today\n1.5,2\n3,4\n",
        "1.5,2,setosa\n3,4,virginica\n", "0,1\n1.5,2\n3,4\n", ",0,1\n0,1.5,2\n1,3,4\n",
        "day,2001,2002,notes\n2024-01-02,1.5,2\n2024-01-03,3,4\n"}) {
    EXPECT_EQ(csv_as("image", contents), "[[1.5,2.0],[3.0,4.0]]") << contents;
  }
  EXPECT_EQ(csv_as("table", "1,2\n3,\n"), R"({"column1":[1.0,3.0],"column2":[2.0,"NaN"]})");
}

TEST(Csv, RefusesWhatItWouldMisread) {
  EXPECT_ERROR(csv_as("image", "a,b\n1,2\n3,4o\n5,6\n"),
               "a.csv:3: column 'b' holds numbers, but '4o'");
  EXPECT_ERROR(csv_as("table", "a,b\n\"x\ny\",5%\nz,7%\n"), "a.csv:2: column 'b' holds numbers");
  EXPECT_ERROR(csv_as("table", "a,b\n\"x\ny\",1\nz,2,3\n"), "a.csv:4: this row has 3 cells");
  EXPECT_ERROR(csv_as("image", "x\n1,5\n2,5\n"), "a.csv:2: this row has 2 cells");
  EXPECT_ERROR(csv_as("image", "a;b\n1,234;1.5\n"), "a.csv:2: the comma in 1,234");
  EXPECT_ERROR(csv_as("image", "a\tb\n1,234\t5\n"), "a.csv:2: the comma in 1,234");
  EXPECT_ERROR(csv_as("image", "a,b\nx,1\nTotal,1\n"), "a.csv:3: the last row is a total");
  EXPECT_ERROR(csv_as("table", "a,b\n1,\"2\n"), "a.csv:2: a quote opens");
  EXPECT_ERROR(csv_as("table", "a,a\n1,2\n"), "two columns are named 'a'");
  EXPECT_ERROR(csv_as("table", std::string_view("\xFF\xFEx\0", 4)), "not UTF-8");
  EXPECT_ERROR(csv_as("table", "\n,\n"), "has no rows");
  EXPECT_ERROR(csv_as("image", "a\nb\n"), "no column of numbers");
  EXPECT_ERROR(csv_as("labels", "1\n2.5\n"), "a label is a whole number");
}

TEST(Csv, WhatIsWrittenIsReadBack) {
  TestContext context;
  for (const auto& [type, contents] : {std::pair{"table", "id,v\n'=1+2,0.1\n\"a,\"\"b\"\"\",nan\n"},
                                       {"labels", "label\n3\n-70000\n"},
                                       {"image", "channel0,channel1\n0.1,2\n3,1e+300\n"}}) {
    EXPECT_EQ(encode_csv(tabulated(decode_csv(contents, type, "a.csv", context))), contents);
  }
  EXPECT_ERROR(tabulated(Labels(Grid::picture(2, 2), context).value()), "this is 2x2");
}

}  // namespace
}  // namespace kerf::basic
