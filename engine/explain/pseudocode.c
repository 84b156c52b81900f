/* Each mover's steps in pseudocode. */
#include "explain/probe_log.h"

#define ESCAPE "if inside a solid: take the shortest way out"
#define GATHER "cx += vx, cy += vy; take out the whole pixels"

/* A is the axis across, and D the axis down. */
#define SMOOTH_CODE(A, D)                                                                          \
    {                                                                                              \
        ESCAPE, GATHER, "for each pixel up or down:", "  if free: step",                           \
            "  else if rising at a corner: slip round it", "  else: v" D " = c" D " = 0, stop",    \
            "for each pixel across:", "  stood = on the ground and not rising",                    \
            "  look at the next pixel", "  if the ground rises a little: climb",                   \
            "  if the ceiling dips a little: duck", "  if the next pixel is free now: step",       \
            "  else: v" A " = c" A " = 0, stop", "  if it stood: follow the ground down",          \
            "if on the ground and not rising: v" D " = c" D " = 0", NULL                           \
    }

/* NOLINTBEGIN(bugprone-suspicious-missing-comma): the axes are joined into their lines */
static const char *const smooth_code[] = SMOOTH_CODE("x", "y");
static const char *const sideways_code[] = SMOOTH_CODE("y", "x");
/* NOLINTEND(bugprone-suspicious-missing-comma) */

static const char *const classic_code[] = {
    GATHER,
    "for each pixel up or down:",
    "  if free: step",
    "  else: vy = 0, stop",
    "for each pixel across:",
    "  if blocked, but free 1 up: climb",
    "  if free, free 1 down, solid 2 down: descend",
    "  if free: step",
    "  else: vx = 0, stop",
    NULL,
};

static const char *const top_down_code[] = {
    ESCAPE,
    GATHER,
    "for each pixel up or down, then across:",
    "  if free: step",
    "  else if free a little to one side: go round",
    "  else: clear that speed and remainder, stop",
    "note whether something is just below",
    NULL,
};

/* In the order of ps_probe_kind. */
static const char *const own_code[] = {
    "its own code, not the engine's mover, can:",
    "  turn its speed into whole pixels",
    "  ask whether a place is solid",
    "  ask whether a one-way surface holds it",
    "  go to a place",
    "  give up",
    NULL,
};

const char *const *psi_pseudocode(psi_method mover) {
    static const char *const *const codes[] = {smooth_code, classic_code, top_down_code,
                                               sideways_code, own_code};
    return codes[mover];
}

const char *psi_method_name(psi_method mover) {
    static const char *const names[] = {"smooth mover", "classic mover",
                                        "smooth mover with top_down", "smooth mover, sideways",
                                        "its own mover"};
    return names[mover];
}

int32_t psi_code_line(psi_method mover, const ps_probe *probe) {
    static const struct {
        int8_t asks, steps, stops;
    } lines[][PS_STAGE_PUSH + 1] = {
        [PSI_BY_SMOOTH] = {[PS_STAGE_GATHER] = {1, 1, 1},
                           [PS_STAGE_VERTICAL] = {3, 3, 5},
                           [PS_STAGE_SIDESTEP] = {4, 4, 4},
                           [PS_STAGE_GROUND] = {7, 7, 7},
                           [PS_STAGE_ACROSS] = {8, 11, 12},
                           [PS_STAGE_CLIMB] = {9, 9, 9},
                           [PS_STAGE_DUCK] = {10, 10, 10},
                           [PS_STAGE_DESCEND] = {13, 13, 13},
                           [PS_STAGE_SETTLE] = {14, 14, 14},
                           [PS_STAGE_PUSH] = {11, 11, 11}},
        [PSI_BY_CLASSIC] = {[PS_STAGE_VERTICAL] = {2, 2, 3},
                            [PS_STAGE_CLIMB] = {5, 5, 5},
                            [PS_STAGE_DESCEND] = {6, 6, 6},
                            [PS_STAGE_ACROSS] = {7, 7, 8}},
        [PSI_BY_TOP_DOWN] = {[PS_STAGE_GATHER] = {1, 1, 1},
                             [PS_STAGE_VERTICAL] = {3, 3, 5},
                             [PS_STAGE_ACROSS] = {3, 3, 5},
                             [PS_STAGE_SIDESTEP] = {4, 4, 4},
                             [PS_STAGE_SETTLE] = {6, 6, 6},
                             [PS_STAGE_PUSH] = {3, 3, 3}},
    };
    if (mover == PSI_BY_OWN_CODE) return 1 + (int32_t)probe->kind;
    if (probe->stage == PS_STAGE_OWN) return -1;
    if (mover == PSI_BY_SIDEWAYS) mover = PSI_BY_SMOOTH;
    if (probe->kind == PS_PROBE_STEP) return lines[mover][probe->stage].steps;
    return probe->kind == PS_PROBE_STOP ? lines[mover][probe->stage].stops
                                        : lines[mover][probe->stage].asks;
}
