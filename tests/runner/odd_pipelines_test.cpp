#include <gmock/gmock.h>

#include "tests/runner/fixture.h"

namespace kerf {
namespace {

TEST(OddPipelines, AStrayCommaAfterTheDocumentIsNamed) {
  Mistakes mistakes;
  EXPECT_THAT([&] { parse_yaml("{kerf: 1},\n", "a.yaml", mistakes); },
              testing::ThrowsMessage<Mistake>(testing::StartsWith("a.yaml:1:10: YAML does not")));
  EXPECT_EQ(parse_yaml("---\n---\nkerf: 1\n---\n", "a.yaml", mistakes).items.size(), 1);
}

TEST(OddPipelines, ANameTooLongForAFileIsAnUnknownName) {
  Catalog catalog({KERF_BUILD_DIR});
  EXPECT_THAT([&] { catalog.find(std::string(5000, 'a')); },
              testing::ThrowsMessage<Error>(testing::StartsWith("there is no node")));
}

}  // namespace
}  // namespace kerf
