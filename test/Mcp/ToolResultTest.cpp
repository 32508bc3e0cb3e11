#include "Session/ToolResult.h"

#include <gtest/gtest.h>

namespace dialc {
namespace {

struct Reading {
  const char *name, *result, *out, *err;
  bool succeeds = true;
};

constexpr Reading readings[] = {
    {"TextAndNamedBlocks",
     R"({"content":[{"type":"text","text":"a"},{"type":"audio","mimeType":"audio/wav","data":"UklG"},
         {"type":"resource","resource":{"uri":"x:1","blob":"AA=="}},
         {"type":"resource","resource":{"uri":"x:2","text":"b"}},{"type":"resource_link","uri":"x:3"}]})",
     "a\n[audio: audio/wav]\n[resource: x:1]\nb\n[resource_link: x:3]", ""},
    {"WrappedText", R"({"content":[{"type":"text","text":"two"}],"structuredContent":{"r":"two"}})",
     "two", ""},
    {"TextThatDiffers",
     R"({"content":[{"type":"text","text":"Only 2 of 9 shown"},{"type":"text","text":"{\"n\":2}"}],
         "structuredContent":{"n": 2}})",
     R"({"n":2})", "Only 2 of 9 shown"},
    {"TextInAnotherLayout",
     R"({"content":[{"type":"text","text":"{\n \"b\": \"\\u00e9\",\n \"a\": 10.0}\n"}],
         "structuredContent":{"a":10,"b":"é"}})",
     R"({"a":10,"b":"é"})", ""},
    {"NumbersAsWritten",
     R"({"content":[{"type":"text","text":"{\"id\":123456789012345678901,\"p\":1.10}"}],
         "structuredContent":{"id":123456789012345678902,"p":1.10}})",
     R"({"id":123456789012345678902,"p":1.10})", R"({"id":123456789012345678901,"p":1.10})"},
    {"OneBlockForEachElement",
     R"({"content":[{"type":"text","text":"a"},{"type":"text","text":"{\"b\": 1}"}],
         "structuredContent":{"result":["a",{"b":1}]}})",
     R"({"result":["a",{"b":1}]})", ""},
    {"ImageRepeatedAsABlock",
     R"({"content":[{"type":"image","data":"iVBO/w=="}],
         "structuredContent":{"content":[{"type":"image","data":"iVBO\/w=="}]}})",
     R"({"content":[{"type":"image","data":"[Base64 left out]"}]})", ""},
    {"ImageRepeatedInUrls",
     R"({"content":[{"type":"image","mimeType":"image/png","data":"iVBO+w=="},
         {"type":"text","text":"See data:;base64,iVBO+w==."}],
         "structuredContent":{"url":"data:;base64,iVBO\u002Bw==","data":"aGk="}})",
     R"({"url":"data:;base64,[Base64 left out]","data":"aGk="})",
     "[image: image/png]\nSee data:;base64,[Base64 left out]."},
    {"ErrorWithDetails",
     R"({"content":[{"type":"text","text":"No room"}],"structuredContent":{"free":0},"isError":true})",
     "", "No room\n{\"free\":0}", false},
    {"Unfinished", R"({"content":[],"resultType":"input_required"})", "", "", false},
};

class ToolResult : public testing::TestWithParam<Reading> {};

TEST_P(ToolResult, IsRead) {
  JsonValue json;
  ASSERT_FALSE(readJson(GetParam().result, maxJsonDepth, json));
  EXPECT_TRUE(isToolResult(json));
  StepResult result = readToolResult(json);
  EXPECT_EQ(result.out.ends(CappedText::capacity).head.str(), GetParam().out);
  EXPECT_EQ(result.err.ends(CappedText::capacity).head.str(), GetParam().err);
  EXPECT_EQ(result.succeeded(), GetParam().succeeds);
}

INSTANTIATE_TEST_SUITE_P(Mcp, ToolResult, testing::ValuesIn(readings),
                         [](const auto &info) { return info.param.name; });

TEST(ToolResultShape, AHostsOwnDataIsNoToolResult) {
  for (StringRef text :
       {R"("text")", R"([{"content":[]}])", R"({"content":"a"})", R"({"content":["a"]})",
        R"({"content":[{"type":"paragraph","text":"a"}]})", R"({"content":[{"type":"image"}]})",
        R"({"id":7,"content":[{"type":"text","text":"a"}]})"}) {
    JsonValue json;
    ASSERT_FALSE(readJson(text, maxJsonDepth, json));
    EXPECT_FALSE(isToolResult(json)) << text.str();
  }
}

} // namespace
} // namespace dialc
