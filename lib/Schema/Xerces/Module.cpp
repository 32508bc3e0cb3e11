// The module that `check --schema` loads: Xerces, with no network and no external entities.
#include "Schema/Xerces/Utf8.h"
#include "Schema/XmlSchema.h"

#include "llvm/Support/MemoryBuffer.h"

#include <xercesc/framework/MemBufInputSource.hpp>
#include <xercesc/framework/XMLGrammarPoolImpl.hpp>
#include <xercesc/framework/psvi/XSModel.hpp>
#include <xercesc/parsers/SAX2XMLReaderImpl.hpp>
#include <xercesc/sax2/DefaultHandler.hpp>
#include <xercesc/util/XMLEntityResolver.hpp>

#include <filesystem>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <utility>

namespace dialc {
namespace {

using namespace xercesc;
using Fault = XmlSchema::Fault;
/// The text of each file of a schema, by its path. Each is read once, however many parsers need it.
using Texts = std::map<std::string, std::unique_ptr<llvm::MemoryBuffer>>;

/// A parser with a grammar of its own, for one thread at a time. Xerces builds parts of a grammar
/// on first use, so threads cannot share one.
class Parser : DefaultHandler, XMLEntityResolver {
public:
  explicit Parser(Texts &texts) : texts(texts) {
    for (const XMLCh *feature :
         {XMLUni::fgSAX2CoreValidation, XMLUni::fgXercesSchemaFullChecking,
          XMLUni::fgXercesHandleMultipleImports, XMLUni::fgXercesUseCachedGrammarInParse,
          XMLUni::fgXercesDisableDefaultEntityResolution})
      reader.setFeature(feature, true);
    // A document must not choose its own schema with xsi:schemaLocation.
    reader.setFeature(XMLUni::fgXercesLoadSchema, false);
    reader.setErrorHandler(this);
    reader.setXMLEntityResolver(this);
  }

  /// Returns the first fault with its place, or an empty string.
  std::string load(const std::string &path) {
    if (std::unique_ptr<InputSource> input{open(path)})
      reportingThrows([&] { reader.loadGrammar(*input, Grammar::SchemaGrammarType, true); });
    reader.setXMLEntityResolver(nullptr);
    return loadError;
  }

  std::set<std::string, std::less<>> roots() {
    std::set<std::string, std::less<>> names;
    bool changed = false;
    auto *elements = pool.getXSModel(changed)->getComponents(XSConstants::ELEMENT_DECLARATION);
    for (XMLSize_t index = 0; elements && index < elements->getLength(); ++index)
      names.insert(narrow(elements->item(index)->getName()));
    return names;
  }

  std::vector<Fault> validate(std::string_view xml) {
    MemBufInputSource input(llvm::StringRef(xml).bytes_begin(), xml.size(), "envelope");
    input.setCopyBufToStream(false);
    reportingThrows([&] { reader.parse(input); });
    return std::exchange(faults, {});
  }

private:
  template <typename Work> void reportingThrows(Work work) {
    try {
      work();
    } catch (const XMLException &thrown) {
      add("", {1, 1, narrow(thrown.getMessage())});
    } catch (const SAXException &thrown) {
      add("", {1, 1, narrow(thrown.getMessage())});
    }
  }

  void add(const std::string &place, Fault fault) {
    if (loadError.empty())
      loadError = place + fault.message;
    faults.push_back(std::move(fault));
  }

  void error(const SAXParseException &thrown) override {
    Fault fault{thrown.getLineNumber(), thrown.getColumnNumber(), narrow(thrown.getMessage())};
    add(narrow(thrown.getSystemId()) + ":" + std::to_string(fault.line) + ":" +
            std::to_string(fault.column) + ": ",
        fault);
  }
  void fatalError(const SAXParseException &thrown) override { error(thrown); }

  using DefaultHandler::resolveEntity;
  InputSource *resolveEntity(XMLResourceIdentifier *resource) override {
    std::string location = narrow(resource->getSystemId());
    std::filesystem::path base = narrow(resource->getBaseURI());
    if (location.empty())
      return nullptr;
    if (resource->getResourceIdentifierType() == XMLResourceIdentifier::ExternalEntity)
      add("", {1, 1, "dialc reads no DTD or external entity: remove '" + location + "'"});
    else if (location.contains("://"))
      add("", {1, 1, "dialc fetches no URL: save '" + location + "', and name the file instead"});
    else
      return open((base.parent_path() / location).lexically_normal());
    return nullptr;
  }

  /// The caller owns the result, which is null after a fault.
  InputSource *open(const std::string &path) {
    std::unique_ptr<llvm::MemoryBuffer> &text = texts[path];
    if (!text) {
      auto file = llvm::MemoryBuffer::getFile(path);
      if (!file) {
        add("", {1, 1, "cannot read '" + path + "': " + file.getError().message()});
        return nullptr;
      }
      text = std::move(*file);
    }
    return new MemBufInputSource(text->getBuffer().bytes_begin(), text->getBufferSize(),
                                 widen(path).c_str());
  }

  Texts &texts;
  XMLGrammarPoolImpl pool;
  SAX2XMLReaderImpl reader{XMLPlatformUtils::fgMemoryManager, &pool};
  std::vector<Fault> faults;
  std::string loadError;
};

class XercesSchema final : public XmlSchema {
public:
  explicit XercesSchema(std::string path) : path(std::move(path)) {}

  /// Returns what is wrong with the schema, or an empty string.
  std::string load() {
    Parser &parser = *idle.emplace_back(std::make_unique<Parser>(texts));
    std::string error = parser.load(path);
    if (error.empty())
      roots = parser.roots();
    return error;
  }

  bool declares(std::string_view root) const override { return roots.contains(root); }

  std::vector<Fault> validate(std::string_view xml) override {
    std::unique_lock lock(mutex);
    if (idle.empty())
      idle.emplace_back(std::make_unique<Parser>(texts))->load(path);
    std::unique_ptr<Parser> parser = std::move(idle.back());
    idle.pop_back();
    lock.unlock();
    std::vector<Fault> faults = parser->validate(xml);
    lock.lock();
    idle.push_back(std::move(parser));
    return faults;
  }

private:
  std::string path;
  std::set<std::string, std::less<>> roots;
  /// Guards `texts` and `idle`.
  std::mutex mutex;
  Texts texts;
  std::vector<std::unique_ptr<Parser>> idle;
};

} // namespace

XmlSchema *dialcLoadXmlSchema(const char *path, std::string &error) {
  XMLPlatformUtils::Initialize();
  auto schema = std::make_unique<XercesSchema>(path);
  error = schema->load();
  return error.empty() ? schema.release() : nullptr;
}

} // namespace dialc
