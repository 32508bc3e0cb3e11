#include "Files/Input.h"
#include "Support/Property.h"
#include "Syntax/Json.h"

#include <nlohmann/json.hpp>

#include <filesystem>

namespace dialc {
namespace {

TEST(Reader, AnExampleThatIsCutAnywhereHasAnError) {
  size_t cuts = 0;
  for (const auto &file :
       std::filesystem::recursive_directory_iterator(DIALC_ROOT "/docs/examples")) {
    std::string path = file.path();
    if (!path.ends_with(".dial") && !path.ends_with(".wuce.json"))
      continue;
    Input input = llvm::cantFail(readInput(path));
    for (size_t size = 0; size < input.source.text.rtrim().size(); ++size, ++cuts)
      EXPECT_TRUE(compileText(input.source.text.take_front(size), path).diagnostics.hasErrors())
          << path << " cut at " << size;
  }
  EXPECT_GT(cuts, 1000U);
}

TEST(Json, AgreesWithAnotherParser) {
  EXPECT_TRUE(holds([](Random &random) {
    static const std::vector<std::string> pieces = {
        "\"",   "\"", "\"a b\"", "\\", "\\\"", "\\u00e9", "\\ud83d", "\\udc00",
        "\xFF", "u",  "[",       "]",  "{",    "}",       ",",       ":",
        " ",    "\n", "1",       "-",  "e",    "true",    "é"};
    for (int attempt = 0; attempt < 200; ++attempt) {
      std::string text;
      for (size_t count = 1 + below(random, 6); count > 0; --count)
        text += pieces[below(random, pieces.size())];
      if (checkJson(text).has_value() == nlohmann::json::accept(text))
        return text;
      if (!checkJson(text) &&
          nlohmann::json::parse(compactJson(text)) != nlohmann::json::parse(text))
        return "compacted: " + text;
      if (JsonValue value; !readJson(text, 0, value) && value.isString() &&
                           value.string != nlohmann::json::parse(text).get<std::string>())
        return "decoded: " + text;
    }
    return std::string();
  }));
}

} // namespace
} // namespace dialc
