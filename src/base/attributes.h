/* attributes.h: the compiler hints that gcc and clang share. */
#ifndef BASE_ATTRIBUTES_H
#define BASE_ATTRIBUTES_H

#define PRINTF_LIKE(pattern, first) __attribute__((format(printf, pattern, first)))
#define FORMAT_LIKE(pattern)                                                       \
    __attribute__((format_arg(pattern))) /* the result converts the same arguments \
                                          */
#define NEVER_INLINE __attribute__((noinline))
#define COLD __attribute__((cold))
#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#if defined(__SANITIZE_ADDRESS__)
#define ADDRESS_SANITIZED
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define ADDRESS_SANITIZED
#endif
#endif

/* Forced inlining is only for speed. Where speed does not count, it would make the build several times
 * slower. */
#if defined(__OPTIMIZE__) && !defined(ADDRESS_SANITIZED)
#define ALWAYS_INLINE static inline __attribute__((always_inline))
#else
#define ALWAYS_INLINE static inline
#endif

#endif
