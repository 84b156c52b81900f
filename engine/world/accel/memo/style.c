#include "world/accel/memo/style.h"
#include "physics/mover.h"

#define A_BYTE(...) 0,
_Static_assert(sizeof((char[]){PSI_MOVE_OPTIONS(A_BYTE)}) == 15,
               "put a new option in the key if it changes a step, and otherwise in memo/move.c");

bool psi_is_short_sighted(const ps_move_options *options, ps_rect box) {
    if (!options->top_down && !options->centre_foot) return false;
    const int32_t half = (psi_swaps(psi_gravity_of(options)) ? box.h : box.w) / 2;
    return options->top_down * PSI_WALL_SURVEY + options->centre_foot * half * options->climb >
           psi_min(options->escape, PS_MAX_REACH);
}

/* False for options that answers have no room for. The classic mover reads few of them. */
static bool pack_options(const ps_move_options *options, ps_rect box, psi_memo_key *key) {
    enum { MOST_CLIMB = 31, MOST_DETOUR = 15 };
    key->options = options->layers;
    if (options->mover == PS_CLASSIC) return options->layers <= PS_ALL_LAYERS;
    const uint32_t climb = (uint32_t)options->climb, gaps = options->gaps;
    const uint32_t corner = options->top_down ? (uint32_t)options->corner : 0;
    if (climb > MOST_CLIMB || gaps > PS_GAPS_CROSS ||
        options->gravity_direction > PS_GRAVITY_LEFT ||
        (options->top_down && (climb | corner) > MOST_DETOUR))
        return false;
    const bool short_sighted = psi_is_short_sighted(options, box);
    const uint32_t rest = 1U | climb << 1 | corner << 6 | gaps << 10 |
                          (uint32_t)options->gravity_direction << 12 |
                          (uint32_t)options->centre_foot << 14 | (uint32_t)options->top_down << 15 |
                          (uint32_t)(options->uphill > 0) << 16 | (uint32_t)short_sighted << 17;
    key->options |= (uint64_t)rest << 32;
    memcpy(&key->slide_angle, &options->slide_angle, sizeof key->slide_angle);
    return true;
}

static psi_walk_kind kind_of_walk(const ps_move_options *options) {
    if (options->mover == PS_CLASSIC) return PSI_WALK_CLASSIC;
    if (options->steady || options->top_down || options->slide_angle > 0 || options->uphill > 0 ||
        options->gaps == PS_GAPS_CROSS)
        return PSI_WALK_ANY;
    return options->gravity_direction ? PSI_WALK_TURNED : PSI_WALK_USUAL;
}

psi_memo_style psi_find_memo_style(uint64_t shape, ps_rect box, const ps_move_options *options) {
    psi_memo_style style = {.key.shape = shape};
    memcpy(&style.options, options, sizeof *options);
    style.walk = pack_options(options, box, &style.key) ? kind_of_walk(options) : PSI_WALK_NONE;
    return style;
}
