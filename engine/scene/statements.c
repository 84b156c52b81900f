/* The one table of a scene's statements, and the readers of the shortest. To add a statement, add
 * a row and write its reader. */
#include "scene/reader.h"
#include "scene/saved.h"

static bool read_room(psi_reader *in) {
    if (psi_given(in, "start"))
        return PSI_FAIL(in->error, PS_ERROR_INPUT,
                        "'room' cannot go with 'start': the game's room has its own size");
    return psi_take_int(in, "the room's width", 1, PS_MAX_ROOM_SIDE, &in->bounds.w) &&
           psi_take_int(in, "the room's height", 1, PS_MAX_ROOM_SIDE, &in->bounds.h);
}

static bool read_start(psi_reader *in) {
    if (!psi_need_game(in)) return false;
    in->scene->room = psi_take_name(in, &in->assets->room_names, "room");
    return in->scene->room >= 0;
}

static bool read_seed(psi_reader *in) {
    double seed = 0;
    if (!psi_take_number(in, "the seed", 9007199254740991.0, &seed)) return false;
    if (seed < 0 || seed != (double)(int64_t)seed)
        return PSI_FAIL(in->error, PS_ERROR_INPUT, "the seed must be a whole number, 0 or more");
    in->scene->seed = (uint64_t)seed;
    return true;
}

static bool read_goal(psi_reader *in) {
    in->scene->has_goal = true;
    in->statement->purpose = PSI_IS_GOAL;
    in->scene->goal_statement = psi_statement_index(in);
    return psi_read_test(in, &in->scene->goal);
}

static bool read_dead(psi_reader *in) {
    psi_test test;
    return psi_read_test(in, &test) && PSI_PUSH(in->scene->deaths, test, in->error);
}

static bool read_edition(psi_reader *in) {
    return psi_take_int(in, "the edition", 1, INT32_MAX, &in->scene->edition) &&
           psi_check_edition(in->scene->edition, in->error);
}

static bool read_room_edit(psi_reader *in) { return psi_read_edit(in, -1); }

const psi_statement_type psi_statement_types[] = {
    {"room", "room W H", PSI_ROOM_PASS, read_room, .once = true},
    {"tiles", "tiles SIZE", PSI_ROOM_PASS, psi_measure_tiles, .block = true},
    {"slope", "slope LETTERS floor|ceiling|oneway LEFT RIGHT", PSI_DEFINITIONS,
     .read = psi_read_slope},
    {"solid", "solid SHAPE", PSI_ROOM_PASS, .read = read_room_edit},
    {"oneway", "oneway SHAPE", PSI_ROOM_PASS, .read = read_room_edit},
    {"carve", "carve SHAPE", PSI_ROOM_PASS, .read = read_room_edit},
    {"paint", "paint SHAPE material=NAME", PSI_ROOM_PASS, .read = read_room_edit},
    {"material", "material NAME property=value ...", PSI_DEFINITIONS, .read = psi_read_material},
    {"map",
     "map FILE [solid=LAYER,...] [level=NAME] [alpha=true], with double quotes around what has "
     "spaces",
     PSI_MAP_PASS, psi_read_map, .once = true},
    {"mask", "mask NAME [OX OY]", PSI_DEFINITIONS, psi_read_mask, .block = true},
    {"spawn", "spawn TYPE NAME field=value ...", PSI_ROOM_PASS, .read = psi_read_spawn},
    {"frames", "frames N", PSI_DEFINITIONS, psi_read_frames, .once = true},
    {"at", "at N VERB ...", PSI_TIMELINE, .read = psi_read_at},
    {"during", "during A..B expect TEST", PSI_TIMELINE, .read = psi_read_during},
    {"by", "by N expect TEST", PSI_TIMELINE, .read = psi_read_by},
    {"always", "always TEST", PSI_TIMELINE, .read = psi_read_always},
    {"dead", "dead TEST", PSI_TIMELINE, .read = read_dead},
    {"include", "include FILE", .pass = PSI_NO_PASS},
    {"start", "start ROOM", PSI_DEFINITIONS, read_start, .once = true},
    {"seed", "seed N", PSI_DEFINITIONS, read_seed, .once = true},
    {"saved", "saved NAME NUMBER, or saved NAME \"TEXT\"", PSI_DEFINITIONS, .read = psi_read_saved},
    {"edition", "edition N", PSI_DEFINITIONS, read_edition, .once = true},
    {"goal", "goal TEST", PSI_TIMELINE, read_goal, .once = true},
    {"ignore", "ignore TYPE, or ignore TYPE.field", PSI_TIMELINE, .read = psi_read_ignore},
    {"title", "title TEXT", PSI_TIMELINE, psi_read_title, .once = true, .prose = true},
    {"say", "say TEXT", PSI_TIMELINE, psi_read_say, .prose = true},
    {"try", "try TEXT", PSI_TIMELINE, psi_read_try, .once = true, .prose = true},
    {"label", "label X Y TEXT", PSI_TIMELINE, psi_read_label, .prose = true},
    {"fix", "fix NAME.field VALUE", PSI_TIMELINE, .read = psi_read_fix},
    {"watch", "watch NAME", PSI_TIMELINE, psi_read_watch, .once = true},
    {"slider", "slider NAME.field ... LOW HIGH STEP [TEXT]", PSI_TIMELINE, psi_read_slider,
     .prose = true},
    {"term", "term WORD TEXT", PSI_TIMELINE, psi_read_term, .prose = true},
    {"ask", "ask TEXT", PSI_TIMELINE, psi_read_ask, .prose = true},
    {"right", "right TEXT", PSI_TIMELINE, psi_read_answer, .prose = true},
    {"wrong", "wrong TEXT", PSI_TIMELINE, psi_read_answer, .prose = true},
    {"because", "because TEXT", PSI_TIMELINE, psi_read_because, .prose = true},
    {.keyword = NULL},
};
_Static_assert(PSI_COUNT(psi_statement_types) <= PSI_MAX_STATEMENT_TYPES,
               "a reader has room for each");

const psi_statement_type *psi_statement_type_named(const char *keyword, ps_error *error) {
    for (const psi_statement_type *type = psi_statement_types; type->keyword; type++)
        if (psi_same_word(type->keyword, keyword)) return type;
    psi_suggestion guess = {.wanted = keyword};
    for (const psi_statement_type *type = psi_statement_types; type->keyword; type++)
        psi_suggest(&guess, type->keyword);
    psi_set_unknown(&guess, "statement", error);
    return NULL;
}

const psi_statement *psi_given(const psi_reader *in, const char *keyword) {
    return in->given[psi_statement_type_named(keyword, NULL) - psi_statement_types];
}
