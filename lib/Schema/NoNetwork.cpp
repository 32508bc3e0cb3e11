// Stands in for the one class that ties Debian's static Xerces to libcurl. Loading that and its 35
// dependencies would take longer than checking a turn, and dialc never fetches anything.
#ifdef DIALC_STATIC_XERCES

#include <xercesc/util/NetAccessors/Curl/CurlNetAccessor.hpp>

// The link asks for this name, so that it takes this file before it reaches Xerces' archive.
extern "C" void dialcNoNetwork() {}

namespace XERCES_CPP_NAMESPACE {

const XMLCh CurlNetAccessor::fgMyName[] = {0};

CurlNetAccessor::CurlNetAccessor() = default;
CurlNetAccessor::~CurlNetAccessor() = default;
void CurlNetAccessor::initCurl() {}
void CurlNetAccessor::cleanupCurl() {}

BinInputStream *CurlNetAccessor::makeNew(const XMLURL &, const XMLNetHTTPInfo *) { return nullptr; }

} // namespace XERCES_CPP_NAMESPACE

#endif
