#include "scene/caption.h"
#include "base/utf8.h"

#include <stdio.h>
#include <string.h>

/* The value of the NAME.field in the first `length` bytes of `reference`, or NULL. */
static const char *look_up(ps_world *world, const char *reference, size_t length, char *buffer) {
    char name[PSI_CAPTION_SIZE];
    snprintf(name, sizeof name, "%.*s", (int)length, reference);
    char *dot = strrchr(name, '.');
    if (!dot) return NULL;
    *dot = '\0';
    const ps_instance *instance =
        psi_by_name(world, psi_names_find(&world->assets->instance_names, name));
    const psi_variable *variable =
        instance ? psi_variable_named(psi_instance_kind(instance), dot + 1, NULL) : NULL;
    if (!variable) return NULL;
    const psi_value value = psi_read(world, instance, variable);
    return variable->type == PSI_NUMBER ? psi_format_rounded(value.number, 1e3, buffer)
                                        : psi_format_value(world->assets, variable, value, buffer);
}

const char *psi_caption(ps_world *world, const char *label, char text[PSI_CAPTION_SIZE]) {
    size_t used = 0;
    while (*label && used < PSI_CAPTION_SIZE - 1) {
        char buffer[PSI_NUMBER_SIZE];
        const char *close = *label == '{' ? strchr(label, '}') : NULL;
        const char *value =
            close ? look_up(world, label + 1, (size_t)(close - label - 1), buffer) : NULL;
        if (!value) {
            text[used++] = *label++;
            continue;
        }
        while (*value && used < PSI_CAPTION_SIZE - 1) text[used++] = *value++;
        label = close + 1;
    }
    text[used] = '\0';
    psi_drop_cut_character(text);
    return text;
}
