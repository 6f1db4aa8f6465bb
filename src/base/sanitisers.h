// Whether this build has AddressSanitizer or ThreadSanitizer, which gcc and clang tell differently.
#pragma once

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define RP_IS_SANITISED
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define RP_IS_SANITISED
#endif
#endif
