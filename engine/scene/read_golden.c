/* The statements that say what `test --update` keeps of a run. */
#include "scene/reader.h"

static bool take_ignored(psi_reader *in) {
    char *word = (char *)psi_take(in, "a type");
    if (!word) return false;
    char *dot = psi_kind_named(in->assets, word, NULL) ? NULL : strrchr(word, '.');
    if (dot) *dot = '\0';
    psi_ignored it = {.kind = psi_kind_named(in->assets, word, in->error)};
    if (it.kind && dot) it.variable = psi_variable_named(it.kind, dot + 1, in->error);
    if (!it.kind || (dot && !it.variable)) return false;
    for (size_t i = 0; i < in->scene->ignored.count; i++) {
        const psi_ignored *other = &in->scene->ignored.items[i];
        if (other->kind == it.kind && other->variable == it.variable) return true;
    }
    return PSI_PUSH(in->scene->ignored, it, in->error);
}

bool psi_read_ignore(psi_reader *in) {
    bool ok = psi_need_game(in) && take_ignored(in);
    while (ok && psi_peek(in)) ok = take_ignored(in);
    return ok;
}

bool psi_is_ignored(const psi_scene *scene, const psi_kind *kind, const char *field) {
    for (size_t i = 0; i < scene->ignored.count; i++) {
        const psi_ignored *it = &scene->ignored.items[i];
        if (psi_kind_is(kind, it->kind->type) &&
            (!it->variable || (field && psi_same_word(field, it->variable->name))))
            return true;
    }
    return false;
}

bool psi_read_picture(psi_reader *in, int32_t frame) {
    psi_scene *scene = in->scene;
    in->form = "at N picture";
    size_t place = 0;
    while (place < scene->pictures.count && scene->pictures.items[place].frame < frame) place++;
    if (place < scene->pictures.count && scene->pictures.items[place].frame == frame) return true;
    if (scene->pictures.count == PSI_MAX_PICTURES)
        return PSI_FAIL(in->error, PS_ERROR_LIMIT, "a scene is limited to %d pictures",
                        PSI_MAX_PICTURES);
    if (!PSI_RESERVE(scene->pictures, scene->pictures.count + 1, in->error)) return false;
    psi_picture *it = &scene->pictures.items[place];
    memmove(it + 1, it, (scene->pictures.count++ - place) * sizeof *it);
    *it = (psi_picture){frame, psi_statement_index(in)};
    return true;
}
