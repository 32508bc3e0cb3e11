// An XSD that is read at run time. Xerces/Module.cpp implements it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace dialc {

/// Any number of threads may use one at once.
class XmlSchema {
public:
  struct Fault {
    /// Where the parser was in the XML, counted from 1.
    size_t line, column;
    std::string message;
  };

  virtual ~XmlSchema() = default;
  /// Whether a document may have a root of this name, in any namespace.
  virtual bool declares(std::string_view root) const = 0;
  /// Validates a document in UTF-8.
  virtual std::vector<Fault> validate(std::string_view xml) = 0;
};

/// The module's one symbol. The caller owns the result. If that is null, `error` says why.
extern "C" [[gnu::visibility("default")]] XmlSchema *dialcLoadXmlSchema(const char *path,
                                                                        std::string &error);

} // namespace dialc
