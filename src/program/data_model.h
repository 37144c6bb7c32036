/* data_model.h: the sizes on which machines with a memory of bytes differ. All are little-endian. */
#ifndef PROGRAM_DATA_MODEL_H
#define PROGRAM_DATA_MODEL_H

#include <stdint.h>

typedef enum { MODEL_LP64, MODEL_I386, MODEL_WIN32 } DataModelKind;

typedef struct {
    const char *name;
    int32_t word;           /* the bytes of a long integer, a pointer and a link */
    int32_t wide_alignment; /* of a number that has 8 bytes */
} DataModel;

const DataModel *data_model(DataModelKind kind);

#endif
