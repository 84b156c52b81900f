/* Reads the other ways of naming an instance: a label of world/names/names.h, SOURCE/TYPE, or a
 * type alone. Each becomes one more of the assets' names, so that it serves wherever a name does.
 */
#include "base/number.h"
#include "scene/reader.h"

#include <stdlib.h>

/* Cuts a mark and a number off the end of `text`, if they are there. */
static bool cut_number(char *text, char mark, int32_t least, int32_t *number) {
    char *place = strrchr(text, mark);
    if (!place || place[1 + strspn(place + 1, "0123456789")] ||
        !psi_parse_int(place + 1, "", least, INT32_MAX, number, NULL))
        return false;
    *place = '\0';
    return true;
}

static bool is_called(const ps_assets *assets, const psi_placement *placement, int32_t name,
                      const char *text) {
    char buffer[PSI_LABEL_SIZE];
    if (name >= 0 && placement->name == name) return true;
    const size_t length = strlen(placement->kind->name);
    if (strncmp(text, placement->kind->name, length) != 0 || text[length] != '@') return false;
    const char *label = psi_editor_label(assets, placement->number, buffer);
    return strcmp(label ? label : psi_placement_label(assets, placement->number, buffer), text) ==
           0;
}

/* The scene's own room comes first. */
static const psi_placement *find_placement(const psi_reader *in, const char *text) {
    const ps_assets *assets = in->assets;
    const int32_t name = psi_names_find(&assets->instance_names, text);
    for (size_t i = 0; i <= assets->rooms.count; i++) {
        const psi_room *room = assets->rooms.items[i ? i - 1 : (size_t)in->scene->room];
        const bool reachable = psi_can_reach(in, room);
        for (size_t j = 0; reachable && j < room->placements.count; j++)
            if (is_called(assets, &room->placements.items[j], name, text))
                return &room->placements.items[j];
    }
    return NULL;
}

/* It cuts `text` up. The kind is NULL when that names nothing. */
static psi_selector parse(const psi_reader *in, char *text) {
    int32_t ordinal = 1, frame = 0;
    const bool numbered = cut_number(text, ':', 1, &ordinal);
    psi_selector it = {.twins = (uint32_t)ordinal - 1};
    const psi_placement *placement = find_placement(in, text);
    if (placement) {
        it.form = PSI_PLACED;
        it.kind = placement->kind;
        it.source = psi_placement_source(in->assets, placement->number);
        return it;
    }
    int32_t serial = 0;
    if (!numbered && cut_number(text, '#', 1, &serial)) /* as in a trace of version 1 */
        return (psi_selector){PSI_NTH_MADE, psi_kind_named(in->assets, text, NULL),
                              .source = (uint64_t)serial};
    const bool dated = cut_number(text, '+', 0, &frame);
    char *slash = strrchr(text, '/');
    if (slash) *slash = '\0';
    placement = slash ? find_placement(in, text) : NULL;
    if ((slash && !placement) || (numbered && !dated)) return it;
    it.form = dated ? PSI_SPAWNED : slash ? PSI_ANY_SPAWNED : PSI_ANY_OF_TYPE;
    it.kind = psi_kind_named(in->assets, slash ? slash + 1 : text, NULL);
    it.source = placement ? psi_placement_source(in->assets, placement->number) : 0;
    it.frame = (uint32_t)frame;
    return it;
}

static void blame(psi_reader *in, const char *text) {
    const psi_names *names = &in->assets->instance_names;
    psi_suggestion guess = {.wanted = text};
    for (size_t i = 0; i < in->scene->kinds_by_name.count; i++)
        if (in->scene->kinds_by_name.items[i]) psi_suggest(&guess, names->list.items[i]);
    psi_set_unknown(&guess, "instance", in->error);
    if (strpbrk(text, "@/+"))
        psi_add_to_cause(in->error, "; one with no name is TYPE, TYPE@ID, NAME/TYPE or "
                                    "NAME/TYPE+FRAME");
}

bool psi_read_selector(psi_reader *in, const char *text, psi_operand *operand) {
    ps_assets *assets = in->assets;
    psi_scene *scene = in->scene;
    char *copy = psi_copy_text(text, in->error);
    if (!copy) return false;
    const psi_selector selector = parse(in, copy);
    free(copy);
    if (!selector.kind) {
        if (psi_need_game(in)) blame(in, text);
        return false;
    }
    operand->type = selector.kind;
    operand->name = psi_names_add(&assets->instance_names, text, in->error);
    if (operand->name < 0) return false;
    while (assets->selectors.count <= (size_t)operand->name)
        if (!PSI_PUSH(assets->selectors, (psi_selector){0}, in->error)) return false;
    while (scene->kinds_by_name.count <= (size_t)operand->name)
        if (!PSI_PUSH(scene->kinds_by_name, NULL, in->error)) return false;
    assets->selectors.items[operand->name] = selector;
    scene->kinds_by_name.items[operand->name] = selector.kind;
    return true;
}
