#include "lang/c/syntax/headers.h"

#include <string.h>
#include <strings.h>

#include "base/names.h"

/* The limits of intN_t and of the types like it. */
#define LIMITS(name, most, unsigned_most) \
    name "_MAX " most "\n" name "_MIN (-" most " - 1)\nU" name "_MAX " unsigned_most "\n"
#define WIDTH(bits, most, unsigned_most) \
    LIMITS("INT" bits, most, unsigned_most) LIMITS("INT_LEAST" bits, most, unsigned_most)
#define LONG_LIMITS(name) LIMITS(name, "__LONG_MAX__", "(__LONG_MAX__ * 2UL + 1)")
#define LIMITS_64(name) LIMITS(name, "INT64_C(9223372036854775807)", "UINT64_C(18446744073709551615)")

/* The conversions of printf and scanf for intN_t. */
#define FORMAT(letter, bits, length) \
    "PRI" letter bits " " length "\"" letter "\"\nSCN" letter bits " " length "\"" letter "\"\n"
#define FORMATS(...)         \
    FORMAT("d", __VA_ARGS__) \
    FORMAT("i", __VA_ARGS__) \
    FORMAT("o", __VA_ARGS__) FORMAT("u", __VA_ARGS__) FORMAT("x", __VA_ARGS__) FORMAT("X", __VA_ARGS__)

static const struct {
    const char *name;
    unsigned brings; /* a bit for each header that comes with it */
    const char *macros;
} headers[HEADER_COUNT] = {
    [HEADER_STDDEF] = {"stddef.h", 0,
                       "NULL ((void *)0)\n"
                       "offsetof(type, member) ((size_t)&((type *)0)->member)\n"},
    [HEADER_STDIO] = {"stdio.h", 1 << HEADER_STDDEF,
                      "stdin ((FILE *)1)\nstdout ((FILE *)2)\nstderr ((FILE *)3)\nEOF (-1)\n"
                      "BUFSIZ 8192\nFILENAME_MAX 4096\nFOPEN_MAX 16\n"
                      "SEEK_SET 0\nSEEK_CUR 1\nSEEK_END 2\n_IOFBF 0\n_IOLBF 1\n_IONBF 2\n"},
    [HEADER_STDLIB] = {"stdlib.h", 1 << HEADER_STDDEF,
                       "EXIT_SUCCESS 0\nEXIT_FAILURE 1\nRAND_MAX 2147483647\n"},
    [HEADER_STRING] = {"string.h", 1 << HEADER_STDDEF, ""},
    [HEADER_CTYPE] = {"ctype.h", 0, ""},
    [HEADER_MATH] =
        {"math.h", 0,
         "HUGE_VAL (1.0 / 0.0)\nHUGE_VALF INFINITY\nINFINITY (1.0f / 0.0f)\nNAN (-(0.0f / 0.0f))\n"
         "FP_NAN 0\nFP_INFINITE 1\nFP_ZERO 2\nFP_SUBNORMAL 3\nFP_NORMAL 4\n"
         "M_PI 3.14159265358979323846\nM_PI_2 (M_PI / 2)\nM_PI_4 (M_PI / 4)\n"
         "M_E 2.7182818284590452354\nM_LN2 0.69314718055994530942\nM_LN10 2.30258509299404568402\n"
         "M_SQRT2 1.41421356237309504880\nM_SQRT1_2 (M_SQRT2 / 2)\n"},
    [HEADER_ASSERT] = {"assert.h", 0, "assert(test) ((test) ? (void)0 : __assertion_failed(#test))\n"},
    [HEADER_LIMITS] = {"limits.h", 0,
                       "CHAR_BIT 8\nCHAR_MAX 127\nCHAR_MIN (-128)\nSCHAR_MAX 127\nSCHAR_MIN (-128)\n"
                       "UCHAR_MAX 255\n" LIMITS("SHRT", "32767", "65535")
                           LIMITS("INT", "2147483647", "4294967295U") LONG_LIMITS("LONG")
                               LIMITS("LLONG", "9223372036854775807LL", "18446744073709551615ULL")},
    [HEADER_FLOAT] = {"float.h", 0,
                      "FLT_RADIX 2\nFLT_ROUNDS 1\nFLT_EVAL_METHOD 0\nDECIMAL_DIG 17\n"
                      "FLT_MANT_DIG 24\nFLT_DIG 6\nFLT_EPSILON 0x1p-23f\nFLT_MIN 0x1p-126f\n"
                      "FLT_MAX 0x1.fffffep127f\nFLT_MIN_EXP (-125)\nFLT_MAX_EXP 128\n"
                      "FLT_MIN_10_EXP (-37)\nFLT_MAX_10_EXP 38\n"
                      "DBL_MANT_DIG 53\nDBL_DIG 15\nDBL_EPSILON 0x1p-52\nDBL_MIN 0x1p-1022\n"
                      "DBL_MAX 0x1.fffffffffffffp1023\nDBL_MIN_EXP (-1021)\nDBL_MAX_EXP 1024\n"
                      "DBL_MIN_10_EXP (-307)\nDBL_MAX_10_EXP 308\n"},
    [HEADER_STDINT] =
        {"stdint.h", 0,
         "INT8_C(n) n\nINT16_C(n) n\nINT32_C(n) n\nINT64_C(n) __INT64_C(n)\nINTMAX_C(n) INT64_C(n)\n"
         "UINT8_C(n) n\nUINT16_C(n) n\nUINT32_C(n) n##U\nUINT64_C(n) __INT64_C(n##U)\n"
         "UINTMAX_C(n) UINT64_C(n)\nSIZE_MAX UINTPTR_MAX\nPTRDIFF_MAX INTPTR_MAX\n"
         "PTRDIFF_MIN INTPTR_MIN\n" WIDTH("8", "127", "255") WIDTH("16", "32767", "65535")
             WIDTH("32", "2147483647", "4294967295U") LIMITS("INT_FAST8", "127", "255")
                 LONG_LIMITS("INT_FAST16") LONG_LIMITS("INT_FAST32") LONG_LIMITS("INTPTR") LIMITS_64("INT64")
                     LIMITS_64("INT_LEAST64") LIMITS_64("INT_FAST64") LIMITS_64("INTMAX")},
    [HEADER_INTTYPES] = {"inttypes.h", 1 << HEADER_STDINT,
                         FORMATS("8", "\"hh\"") FORMATS("16", "\"h\"") FORMATS("32", "")
                             FORMATS("64", "__PRI64") FORMATS("MAX", "__PRI64") FORMATS("PTR", "\"l\"")},
    [HEADER_STDBOOL] = {"stdbool.h", 0, "bool _Bool\ntrue 1\nfalse 0\n__bool_true_false_are_defined 1\n"},
    [HEADER_STDARG] =
        {"stdarg.h", 0,
         "va_start(list, last) __va_start(list, last)\nva_arg(list, type) __va_arg(list, type)\n"
         "va_copy(to, from) ((void)((to) = (from)))\nva_end(list) ((void)&(list))\n"},
    [HEADER_TIME] = {"time.h", 1 << HEADER_STDDEF, "CLOCKS_PER_SEC 1000000L\n"},
};

const char *c_header_name(CHeader header)
{
    return headers[header].name;
}

const char *c_header_macros(CHeader header)
{
    return headers[header].macros;
}

#define PREDEFINED                                                                                    \
    "__STDC__ 1\n__STDC_HOSTED__ 1\n__STDC_VERSION__ 199901L\n__LINE__ __LINE__\n__FILE__ __FILE__\n" \
    "_Pragma(text)\n_stdcall __stdcall\n_cdecl\n__cdecl\n"

const char *c_predefined_macros(int32_t long_size)
{
    return long_size == 8 ? PREDEFINED
               "__LP64__ 1\n__LONG_MAX__ 9223372036854775807L\n__INT64_C(n) n##L\n__PRI64 \"l\"\n"
                          : PREDEFINED
               "__ILP32__ 1\n__LONG_MAX__ 2147483647L\n__INT64_C(n) n##LL\n__PRI64 \"ll\"\n";
}

/* Case does not matter, as on Windows. Older books have two headers that came before the standard. */
unsigned c_headers_named(const char *name)
{
    name = strcasecmp(name, "malloc.h") == 0   ? "stdlib.h"
           : strcasecmp(name, "memory.h") == 0 ? "string.h"
                                               : name;
    for (CHeader header = 0; header < HEADER_COUNT; header++) {
        if (strcasecmp(headers[header].name, name) == 0)
            return 1U << header | headers[header].brings;
    }
    return 0;
}

const char *c_why_no_header(Arena *arena, const char *name)
{
    const char *shown = arena_excerpt(arena, string_of(name), 40);
    Nearest nearest = {.wanted = name};
    Text all = {.arena = arena};

    for (CHeader header = 0; header < HEADER_COUNT; header++) {
        nearest_offer(&nearest, headers[header].name);
        text_format(&all, "%s%s", header ? ", " : "", headers[header].name);
    }
    if (!strpbrk(name, "./") ? !c_headers_named(arena_format(arena, "%s.h", name))
                             : strstr(name, "stream.h") || strstr(name, "c++"))
        return arena_format(arena, _("this is C++, not C: <%s> is a header of C++"), shown);
    if (nearest.best && !is_among_words(name, "wctype.h tgmath.h strings.h"))
        return arena_format(arena, _("there is no header '%s'; did you mean '%s'?"), shown, nearest.best);
    return arena_format(
        arena, _("this interpreter does not have the header '%s', and #include reads no file; it has %s"),
        shown, text_chars(&all));
}

const char *c_header_with_macro(const char *name)
{
    size_t length = strlen(name);

    for (CHeader header = 0; header < HEADER_COUNT; header++) {
        for (const char *line = headers[header].macros; *line; line = strchr(line, '\n') + 1) {
            if (strncmp(line, name, length) == 0 && strchr(" (", line[length]))
                return headers[header].name;
        }
    }
    return NULL;
}
