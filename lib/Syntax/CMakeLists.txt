dialc_library(dialcBasic nlohmann_json::nlohmann_json)
