/* Reads Tiled's XML into the shape of its JSON. Nothing is fetched, and entities are refused. */
#include "level/budget.h"
#include "level/tree.h"

#include <expat.h>
#include <stdlib.h>
#include <string.h>

typedef enum {
    LISTED, /* an item of its parent's list */
    LAYER,  /* the same, and its element gives its type */
    MEMBER, /* one member of its parent */
    MERGED, /* its attributes and children are its parent's */
    FLAG    /* a member that is true */
} role;

typedef struct {
    const char *element, *parent; /* a NULL parent is any */
    role role;
    const char *key;
    const char *text_key; /* where its text goes */
} rule;

/* The first that matches counts. Other elements are ignored, as the format asks. */
static const rule rules[] = {
    {"tileset", "template", MEMBER, "tileset", NULL},
    {"object", "template", MEMBER, "object", NULL},
    {"objectgroup", "tile", MEMBER, "objectgroup", NULL},
    {"tileoffset", NULL, MEMBER, "tileoffset", NULL},
    {"polygon", NULL, MEMBER, "polygon", NULL},
    {"polyline", NULL, MEMBER, "polyline", NULL},
    {"text", NULL, MEMBER, "text", "text"},
    {"image", NULL, MEMBER, "image", NULL},
    {"tileset", NULL, LISTED, "tilesets", NULL},
    {"tile", "tileset", LISTED, "tiles", NULL},
    {"frame", NULL, LISTED, "animation", NULL},
    {"object", NULL, LISTED, "objects", NULL},
    {"property", NULL, LISTED, "properties", "value"},
    {"item", NULL, LISTED, "items", "value"},
    {"chunk", NULL, LISTED, "chunks", "data"},
    {"layer", NULL, LAYER, "tilelayer", NULL},
    {"objectgroup", NULL, LAYER, "objectgroup", NULL},
    {"imagelayer", NULL, LAYER, "imagelayer", NULL},
    {"group", NULL, LAYER, "group", NULL},
    {"data", NULL, MERGED, NULL, "data"},
    {"properties", NULL, MERGED, NULL, NULL},
    {"animation", NULL, MERGED, NULL, NULL},
    {"ellipse", NULL, FLAG, "ellipse", NULL},
    {"capsule", NULL, FLAG, "capsule", NULL},
    {"point", NULL, FLAG, "point", NULL},
};

typedef struct {
    char name[16];
    json_t *json; /* NULL while in something ignored */
    const char *text_key;
} open_element;

typedef struct {
    XML_Parser parser;
    ps_error *error;
    json_t *root;
    json_t *names; /* of all elements and attributes so far, as keys */
    open_element open[PSI_MAX_NESTING];
    int32_t depth, skipped_lines;
    int64_t *memory;
    PSI_ARRAY(char) text;
} reader;

static void stop(reader *in, ps_status status, const char *cause) {
    if (in->error->status == PS_OK) psi_set_error(in->error, status, "%s", cause);
    XML_StopParser(in->parser, XML_FALSE);
}

/* Jansson gives 0 when it has added a value. */
static bool check(reader *in, int failed) {
    if (failed) stop(in, PS_ERROR_MEMORY, "out of memory");
    return !failed;
}

static void afford(reader *in, int64_t bytes) {
    if (in->error->status == PS_OK && !psi_charge_memory(in->memory, bytes, in->error))
        XML_StopParser(in->parser, XML_FALSE);
}

static bool too_many_names(ps_error *error) {
    return PSI_FAIL(error, PS_ERROR_LIMIT,
                    "the file is past the limit of %d names of elements and attributes",
                    PSI_MAX_KEYS);
}

/* Expat keeps each name that it has met, even in what we ignore. */
static void note_name(reader *in, const char *name) {
    if (in->error->status != PS_OK || json_object_get(in->names, name)) return;
    afford(in, 4 * PSI_MEMBER_BYTES);
    if (json_object_size(in->names) < PSI_MAX_KEYS) {
        check(in, json_object_set_new_nocheck(in->names, name, json_null()));
    } else {
        too_many_names(in->error);
        XML_StopParser(in->parser, XML_FALSE);
    }
}

static int32_t line_now(const reader *in) {
    return in->skipped_lines + (int32_t)XML_GetCurrentLineNumber(in->parser);
}

static bool append(reader *in, json_t *parent, const char *key, json_t *item) {
    if (!json_is_array(json_object_get(parent, key)))
        check(in, json_object_set_new(parent, key, json_array()));
    return check(in, json_array_append_new(json_object_get(parent, key), item));
}

static void take_attributes(reader *in, json_t *json, const XML_Char **attributes) {
    for (; json && *attributes && in->error->status == PS_OK; attributes += 2)
        check(in, json_object_set_new(json, attributes[0], json_string(attributes[1])));
}

static const rule *rule_for(const char *element, const char *parent) {
    for (const rule *it = rules; it < rules + PSI_COUNT(rules); it++)
        if (strcmp(it->element, element) == 0 && (!it->parent || strcmp(it->parent, parent) == 0))
            return it;
    return NULL;
}

static json_t *new_node(reader *in, const char *type) {
    json_t *json = json_object();
    afford(in, PSI_OBJECT_BYTES + 4 * PSI_MEMBER_BYTES);
    check(in, json_object_set_new(json, "<line>", json_integer(line_now(in))));
    if (type) check(in, json_object_set_new(json, "type", json_string(type)));
    return json;
}

static json_t *attach(reader *in, json_t *parent, const rule *by) {
    if (by->role == MERGED) return parent;
    json_t *json =
        by->role == FLAG ? json_true() : new_node(in, by->role == LAYER ? by->key : NULL);
    const bool ok = by->role == LISTED || by->role == LAYER
                        ? append(in, parent, by->role == LAYER ? "layers" : by->key, json)
                        : check(in, json_object_set_new(parent, by->key, json));
    return ok && by->role != FLAG ? json : NULL;
}

static void add_text(reader *in, const char *text, size_t length) {
    if (!PSI_RESERVE(in->text, in->text.count + length + 1, NULL)) {
        stop(in, PS_ERROR_MEMORY, "out of memory");
        return;
    }
    memcpy(in->text.items + in->text.count, text, length);
    in->text.count += length;
    in->text.items[in->text.count] = '\0';
}

/* A layer with an element for each tile is read as if it were CSV. */
static void add_gid(reader *in, const XML_Char **attributes) {
    const char *gid = "0";
    for (; *attributes; attributes += 2) {
        if (strcmp(*attributes, "gid") == 0)
            gid = attributes[1];
        else
            note_name(in, *attributes);
    }
    afford(in, PSI_VALUE_BYTES);
    add_text(in, gid, strlen(gid));
    add_text(in, ",", 1);
}

static void XMLCALL on_start(void *context, const XML_Char *name, const XML_Char **attributes) {
    reader *in = context;
    if (in->depth == PSI_MAX_NESTING)
        stop(in, PS_ERROR_LIMIT, "elements are nested past the limit of 128 deep");
    if (in->error->status != PS_OK) return;
    const open_element *parent = in->depth ? &in->open[in->depth - 1] : NULL;
    open_element *element = &in->open[in->depth++];
    *element = (open_element){0};
    if (parent && parent->json && parent->text_key && strcmp(name, "tile") == 0) {
        add_gid(in, attributes);
        return;
    }
    afford(in, PSI_MEMBER_BYTES);
    note_name(in, name);
    for (const XML_Char **at = attributes; *at; at += 2) note_name(in, *at);
    if (in->error->status != PS_OK) return;
    strncpy(element->name, name, sizeof element->name - 1);
    const rule *by = parent && parent->json ? rule_for(name, parent->name) : NULL;
    if (!parent) {
        element->json = in->root = new_node(in, name);
    } else if (by) {
        element->json = attach(in, parent->json, by);
        element->text_key = by->text_key;
        in->text.count = 0;
    }
    take_attributes(in, element->json, attributes);
}

static void XMLCALL on_text(void *context, const XML_Char *text, int length) {
    reader *in = context;
    if (in->error->status == PS_OK && in->depth && in->open[in->depth - 1].text_key)
        add_text(in, text, (size_t)length);
}

static void XMLCALL on_end(void *context, const XML_Char *name) {
    (void)name;
    reader *in = context;
    if (in->error->status != PS_OK) return;
    const open_element *element = &in->open[--in->depth];
    if (!element->json || !element->text_key) return;
    if (in->text.count && strspn(in->text.items, " \t\r\n") < in->text.count)
        check(in, json_object_set_new(element->json, element->text_key,
                                      json_string_nocheck(in->text.items)));
    in->text.count = 0;
}

static void XMLCALL on_doctype(void *context, const XML_Char *name, const XML_Char *system_id,
                               const XML_Char *public_id, int has_declarations) {
    (void)name, (void)system_id, (void)public_id;
    if (has_declarations)
        stop(context, PS_ERROR_INPUT, "the DOCTYPE has declarations; an entity is never expanded");
}

/* Expat stores all of a tag's attributes before we hear of one, so they are weighed first. A cell's
 * gid is left out, as it is kept only as text. */
static bool weigh_attributes(const char *text, int64_t *memory, ps_error *error) {
    int64_t count = 0, in_tag = 0;
    for (const char *at = text, *last = text; (at = strchr(at, '=')) != NULL; at++) {
        if (at - text >= 9 && memcmp(at - 9, "<tile gid", 9) == 0) continue;
        const char quote = at[1 + strspn(at + 1, " \t\r\n")];
        if (quote != '"' && quote != '\'') continue;
        in_tag = memchr(last, '<', (size_t)(at - last)) ? 1 : in_tag + 1;
        if (in_tag > PSI_MAX_KEYS) return too_many_names(error);
        last = at;
        count += in_tag > 64 ? 3 : 1; /* a long tag's table is slower to fill */
    }
    return psi_charge_memory(memory, count * 2 * PSI_MEMBER_BYTES, error);
}

json_t *psi_parse_xml(const char *text, const char *path, int64_t *memory, ps_error *error) {
    if (!weigh_attributes(text, memory, error)) return NULL;
    const XML_Memory_Handling_Suite our_allocator = {malloc, realloc, free};
    reader in = {.parser = XML_ParserCreate_MM(NULL, &our_allocator, NULL), .error = error};
    in.memory = memory;
    if (!in.parser) {
        psi_no_memory(error);
        return NULL;
    }
    in.names = json_object(); /* if this fails, so does noting the first name */
    XML_SetUserData(in.parser, &in);
    XML_SetElementHandler(in.parser, on_start, on_end);
    XML_SetCharacterDataHandler(in.parser, on_text);
    XML_SetStartDoctypeDeclHandler(in.parser, on_doctype);
    for (; *text != '<'; text++) in.skipped_lines += *text == '\n'; /* which XML forbids */
    if (XML_Parse(in.parser, text, (int)strlen(text), XML_TRUE) != XML_STATUS_OK) {
        const enum XML_Error fault = XML_GetErrorCode(in.parser);
        const XML_Index at = XML_GetCurrentByteIndex(in.parser);
        const bool foreign = fault == XML_ERROR_INVALID_TOKEN && at >= 0 && (uint8_t)text[at] > 127;
        if (error->status == PS_OK)
            psi_set_error(error, fault == XML_ERROR_NO_MEMORY ? PS_ERROR_MEMORY : PS_ERROR_INPUT,
                          "bad XML: %s%s", XML_ErrorString(fault),
                          foreign ? "; save it as UTF-8" : "");
        psi_set_place(error, path, line_now(&in));
        json_decref(in.root);
        in.root = NULL;
    }
    XML_ParserFree(in.parser);
    json_decref(in.names);
    free(in.text.items);
    return in.root;
}
