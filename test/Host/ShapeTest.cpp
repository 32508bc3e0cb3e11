#include "Host/Shape.h"
#include "Host/Description.h"

#include <gtest/gtest.h>

namespace dialc {
namespace {

TEST(Shape, FollowsReferencesUnionsAndArrays) {
  HostDescription host;
  ASSERT_FALSE(host.addActions(R"([{"name": "a", "inputSchema": {
      "properties": {"rows": {"anyOf": [{"items": {"$ref": "#/$defs/Row"}}, {"type": "null"}]}},
      "$defs": {
        "Row": {"required": ["side"], "properties": {"side": {"$ref": "#/$defs/Side"}, "n": {}}},
        "Side": {"description": "Which side", "enum": ["left", 2]}}}}])",
                               "test"));
  const ArgumentSchema &schema = host.findAction("a")->schema;

  Shape row = shapeAt(schema, {"rows", "3"});
  ASSERT_EQ(row.members.size(), 2U);
  EXPECT_EQ(row.members[0].name, "side");
  EXPECT_EQ(row.members[0].type, R"("left"|2)");
  EXPECT_EQ(row.members[0].description, "Which side");
  EXPECT_TRUE(row.members[0].isRequired);
  EXPECT_FALSE(row.members[1].isRequired);

  EXPECT_EQ(shapeAt(schema, {"rows", "0", "side"}).values,
            (std::vector<std::string>{R"("left")", "2"}));
  EXPECT_EQ(shapeAt(schema, {"rows", "side"}).type, "");
}

} // namespace
} // namespace dialc
