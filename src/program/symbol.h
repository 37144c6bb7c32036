/* symbol.h: the declarations of a checked program, and where each lies in its record.
 * The checker makes all of this in its arena. Later phases only read it. */
#ifndef PROGRAM_SYMBOL_H
#define PROGRAM_SYMBOL_H

#include "base/names.h"
#include "base/source.h"
#include "program/data_model.h"
#include "program/datatype.h"
#include "program/scheme.h"
#include "program/vocabulary.h"

typedef struct Symbol Symbol;
typedef struct Scope Scope;
typedef struct Procedure Procedure;
typedef struct Class Class;
typedef struct SourceLanguage SourceLanguage;
typedef VECTOR(Symbol *) SymbolList;

/* The offset of a cell that the scheme does not have. */
enum { NO_CELL = INT32_MIN };

/* A piece of the program's text, with the names that are visible there. */
typedef struct {
    Span span;
    const Scope *scope;
    const struct Argument *macro; /* the innermost actual around it whose names a callee may capture */
} ProgramPoint;

typedef enum {
    STORAGE_LOCAL,
    STORAGE_OWN,
    STORAGE_FORMAL,
    STORAGE_RESULT,
    STORAGE_TEMPORARY, /* the checker declares it in a block: a step, or an expression passed by reference */
    STORAGE_PARTIAL_RESULT, /* in the `temporaries` part of a record: a value that outlives a call */
    STORAGE_LEFT_PART,      /* in that part too: the address of a left part that outlives a call */
    STORAGE_ATTRIBUTE, /* of a class; the offset of a variable or array counts from its object's first cell */
    STORAGE_VIRTUAL, /* an attribute that is a virtual procedure; its offset is an index in the dispatch table
                      */
} Storage;

struct Symbol {
    Name *name;
    Span span;
    Kind kind;
    Type type;
    const Class *qualification; /* the class of a reference; of KIND_CLASS, the class itself */
    /* In a language whose types nest. A variable is then KIND_SIMPLE, also if it is an array or a record. */
    const DataType *datatype;
    bool starts_at_zero;   /* if not, a variable with a DataType starts unassigned, unless it is own */
    bool is_own_in_record; /* it is declared own, but its record lasts anyway, so it is a local there */
    bool is_addressed;     /* in a memory of bytes: the text takes its address */
    Storage storage;
    Mode mode;             /* of a formal; MODE_REFERENCE also for the temporary of a CHECKED_WITH */
    const char *mode_word; /* the word of the heading that has chosen it, if pictures are to show that */
    bool is_promoted;      /* a formal without a prototype: if it is a float, it takes the room of a double */
    Scope *scope; /* NULL for a standard procedure, and for a name that only dynamic scope can find */
    uint32_t id;  /* numbers the declarations of a session, so that a later phase can keep a table of them */
    /* From SP. The offset of an own variable is negative, and counts from the bottom of the stack.
     * A result that lies in a register has NO_CELL. */
    int32_t offset;
    size_t rank;          /* of a declared array; otherwise 0 */
    Procedure *procedure; /* of a declared procedure; NULL if its body is "code" */
    int64_t code_number;  /* after "code"; otherwise 0 */
    bool is_from_library;
    const struct Builtin *builtin;         /* of a standard procedure */
    VECTOR(struct CheckedExpr *) elements; /* of a declared switch */
    union {
        const struct CheckedExpr *value;   /* of a constant */
        const struct Primitive *primitive; /* of a library function, in a memory of bytes */
        /* Under static storage, the elements of an array: how many, and the offset of the first. A compiler
         * would need no dope vector, so ours lies outside the record, where no picture shows it. */
        struct {
            int32_t count, offset;
            const int64_t *bounds; /* lower, upper, lower, upper …; NULL under other storage */
        } fixed_elements;
        /* A cell of the `temporaries` part is in use while this text is evaluated. */
        Span lifetime;
    };
};

typedef enum {
    SCOPE_PROCEDURE, /* the formals; it is also block 0 */
    SCOPE_BLOCK,
    SCOPE_LABELS, /* the body of a procedure or for statement, which is a block only for its labels */
    SCOPE_BOUNDS, /* array bounds: they see the names around a block, but use the TOP of the block itself */
    SCOPE_CLASS,  /* the attributes of a class */
} ScopeKind;

struct Scope {
    ScopeKind kind;
    Span span;
    Scope *parent;
    Procedure *procedure; /* whose record holds its cells */
    Scope *block;         /* the innermost block around it, or itself */
    SymbolList symbols;   /* in order of declaration */
    Symbol **by_name;

    /* Only of a scope that is its own block: */
    SymbolList variables, arrays; /* those that lie in the record, in the order of their cells */
    SymbolList temporaries;
    VECTOR(Scope *) inner_blocks;
    size_t number;
    const Name *label;    /* the first label of the block, or NULL */
    bool is_entered_once; /* in each activation: it is the whole body, and has no label to jump back to */
    bool is_body;         /* it has all the declarations of a procedure, in a language without inner blocks */
    bool stays_open;      /* it is an entry at the prompt */
    bool has_objects;     /* in a memory of bytes: the text takes the address of one of its variables */
    bool has_top_cell;
    int32_t top; /* the offset of the TOP that is in force in it; NO_CELL if that is the TOP register */
    int32_t start, end; /* its own cells, with its TOP first. Those of inner blocks follow. */
};

/* The program is a procedure of level 0. So is each entry at the prompt, which shares the program's record.
 */
struct Procedure {
    const char *name;
    const char *shown_name; /* the same, but a name that the checker makes up is in the user's language */
    Span span;
    size_t level;
    size_t index; /* in the list of its unit */
    Scope *scope;
    const Procedure *enclosing; /* NULL at level 0 */
    bool is_block;              /* it is an inner block, and the scheme gives such a block a record */
    const Class *member_of;     /* the class of which it is a procedure, the body or the bounds; or NULL */
    bool has_this;              /* its first formal is the object */
    SymbolList formals;
    Symbol *result; /* NULL without a type */
    struct CheckedStmt *body;
    const SourceLanguage *language;
    unsigned dialect; /* only the language knows what it means */
    bool has_dynamic_scope;
    bool assigns_result;
    const DataModel *model; /* NULL unless its frame lies in a memory of bytes; see bytes.h */
    bool pops_actuals;      /* from such a frame, in place of its caller */

    const Scheme *scheme;
    Reach reach;
    int32_t offsets[RECORD_PARTS]; /* from SP; NO_CELL for a part that the record lacks */
    int32_t first, length; /* the offset of the first cell, which may lie before SP; the number of cells */
    /* What the `temporaries` part holds. Those that are never in use together share a cell. */
    SymbolList partial_results;
    int32_t partial_result_cells;
    /* Under static storage: the address of the record, and its length with the array elements after it. */
    int32_t address, extent;
};

/* The symbol that this very scope declares by that name, or NULL. */
Symbol *scope_find(const Scope *scope, const Name *name);
/* Whether two texts are one name, in the language of that procedure. */
bool names_match(const Procedure *where, const char *name, const char *other);
/* The scope around this one in the same record, or NULL. */
const Scope *scope_outer_in_record(const Scope *scope);
/* The procedure whose record holds the scope. For an entry at the prompt, that is the program. */
const Procedure *scope_record_owner(const Scope *scope);
/* The procedure itself or, if it is a block, the declared procedure or the program that it stands in. */
const Procedure *procedure_as_written(const Procedure *procedure);
/* The procedure of this level whose text holds the given one. */
const Procedure *procedure_at_level(const Procedure *procedure, size_t level);
/* The block that is the whole body of a called procedure, or NULL. It counts as open during the whole call.
 */
const Scope *procedure_body_block(const Procedure *procedure);
/* Whether its cells hold code and an environment. */
bool symbol_holds_closure(const Symbol *symbol);
/* Whether a search for its name, under dynamic scope or from a macro, can find it. */
bool symbol_is_found_by_name(const Symbol *symbol);
/* Whether shallow access moves its value into the static cell of its name. */
bool symbol_has_static_cell(const Symbol *symbol);
/* "an integer variable", "a real array", "a label". */
const char *symbol_description(const Symbol *symbol);

/* The types that a variable can have. */
static inline bool type_is_simple(Type type)
{
    return type_is_arithmetic(type) || type == TYPE_BOOLEAN || type == TYPE_REFERENCE || type == TYPE_POINTER;
}

/* Whether it is a variable that has a DataType. A function may have the DataType of its result. */
static inline bool symbol_is_data(const Symbol *symbol)
{
    return symbol->kind == KIND_SIMPLE && symbol->datatype;
}

/* Whether it is the temporary of a CHECKED_WITH. */
static inline bool symbol_is_holder(const Symbol *symbol)
{
    return symbol->storage == STORAGE_TEMPORARY && symbol->mode == MODE_REFERENCE;
}

/* Such a formal has no thunk. If its mode does not copy, it shares the elements of its actual. */
static inline bool symbol_is_open_array(const Symbol *symbol)
{
    return symbol_is_data(symbol) && symbol->datatype->kind == DATA_OPEN_ARRAY;
}

static inline bool symbol_is_own(const Symbol *symbol)
{
    return symbol->storage == STORAGE_OWN || symbol->is_own_in_record;
}

static inline bool symbol_is_fixed_array(const Symbol *symbol)
{
    return symbol->kind == KIND_ARRAY && symbol->storage == STORAGE_LOCAL && symbol->fixed_elements.bounds;
}

/* Whether it needs an object. An own variable of a class needs none. */
static inline bool symbol_is_attribute(const Symbol *symbol)
{
    return symbol->storage == STORAGE_ATTRIBUTE || symbol->storage == STORAGE_VIRTUAL;
}

static inline size_t symbol_level(const Symbol *symbol)
{
    return symbol->scope->procedure->level;
}

#endif
