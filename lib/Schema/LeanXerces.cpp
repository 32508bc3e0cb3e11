// Stands in for the parts of Debian's static Xerces that would take longer to start than a turn
// takes to check. A build against the shared library does without this file.
#ifdef DIALC_STATIC_XERCES

#include <xercesc/util/NetAccessors/Curl/CurlNetAccessor.hpp>
#include <xercesc/util/XMLInitializer.hpp>
#include <xercesc/util/regx/RangeTokenMap.hpp>

// The link asks for this name, so that it takes this file before it reaches Xerces' archive.
extern "C" void dialcLeanXerces() {}

namespace XERCES_CPP_NAMESPACE {

// The one class that needs libcurl and its 35 dependencies. dialc never fetches anything.
const XMLCh CurlNetAccessor::fgMyName[] = {0};
CurlNetAccessor::CurlNetAccessor() = default;
CurlNetAccessor::~CurlNetAccessor() = default;
void CurlNetAccessor::initCurl() {}
void CurlNetAccessor::cleanupCurl() {}
BinInputStream *CurlNetAccessor::makeNew(const XMLURL &, const XMLNetHTTPInfo *) { return nullptr; }

// These two tabulate every Unicode category ahead of time. RangeTokenMap::getRange builds a table
// when a pattern first needs it, and the patterns of a schema have no word boundaries.
void RangeTokenMap::buildTokenRanges() {}
void XMLInitializer::initializeRegularExpression() {}

} // namespace XERCES_CPP_NAMESPACE

#endif
