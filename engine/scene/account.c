#include "scene/account.h"
#include "pixelstep/query.h"
#include "world/number.h"

#include <stdlib.h>

/* Solid instances further off than this are not shown. */
enum { SURROUNDINGS = 512 };

static void forget(psi_account *account) {
    ps_mask_destroy(account->mask);
    ps_terrain_destroy(account->solids);
    *account = (psi_account){.probes = account->probes};
    account->probes.count = 0;
}

void psi_account_free(psi_account *account) {
    forget(account);
    free(account->probes.items);
}

static void note_surroundings(psi_account *account, psi_slot *mover) {
    ps_world *world = account->world;
    const ps_rect near = psi_rect_grow(psi_box_of(world, mover), SURROUNDINGS, SURROUNDINGS);
    account->mover = mover->self.move.mover;
    account->mask = psi_mask_copy(psi_shape_of(world, mover)->mask, NULL);
    account->solids = ps_terrain_copy(world->terrain, NULL);
    for (int32_t layer = 0; account->solids && layer < PS_ONEWAY_TOP; layer++)
        if (!(mover->self.move.layers >> layer & 1))
            ps_terrain_erase(account->solids, (ps_plane)layer, (ps_shape){.rect = near}, NULL);
    const psi_list *solids = &world->lists[PSI_SOLID_LIST];
    for (size_t i = 0; account->solids && i < solids->count; i++) {
        psi_slot *other = solids->items[i];
        const ps_instance *it = &other->self;
        if (other != mover && other->alive && (it->move.layers & mover->self.move.layers) &&
            psi_rects_meet(near, psi_box_of(world, other)))
            ps_terrain_fill(account->solids, it->oneway ? PS_ONEWAY_TOP : PS_SOLID,
                            ps_shape_mask(ps_instance_mask(world, it), it->x, it->y), NULL);
    }
}

static void hear(void *context, const ps_probe *probe) {
    psi_account *account = context;
    psi_slot *mover = psi_lookup(account->world, account->id);
    if (!account->mask && mover) note_surroundings(account, mover);
    account->cut_short |= !account->mask || !account->solids ||
                          account->probes.count == PSI_MAX_PROBES ||
                          !PSI_PUSH(account->probes, *probe, NULL);
}

void psi_account_listen(psi_account *account, ps_world *world, ps_id id) {
    forget(account);
    account->world = world;
    account->id = id;
    ps_world_watch(world, id, hear, account);
}

static const char *const classic_code[] = {
    "cx += vx, cy += vy; take the whole pixels",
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

static const char *const smooth_code[] = {
    "if inside a solid: take the shortest way out",
    "cx += vx, cy += vy; take the whole pixels",
    "for each pixel up or down:",
    "  if free, or round a corner: step",
    "  else: vy = cy = 0, stop",
    "for each pixel across:",
    "  note whether it stands on the ground",
    "  if blocked: look up a slope, climb",
    "    or look under a ceiling, duck",
    "  if free: step",
    "  else: vx = cx = 0, stop",
    "  if it stood: follow the ground down",
    "if on the ground: vy = cy = 0",
    NULL,
};

const char *const *psi_pseudocode(ps_mover mover) {
    return mover == PS_CLASSIC ? classic_code : smooth_code;
}

int32_t psi_code_line(ps_mover mover, const ps_probe *probe) {
    static const int8_t lines[][2] = {
        /* smooth, classic */
        [PS_STAGE_GATHER] = {1, 0}, [PS_STAGE_ESCAPE] = {0, 0},   [PS_STAGE_VERTICAL] = {3, 2},
        [PS_STAGE_GROUND] = {6, 4}, [PS_STAGE_ACROSS] = {9, 7},   [PS_STAGE_CLIMB] = {7, 5},
        [PS_STAGE_DUCK] = {8, 5},   [PS_STAGE_DESCEND] = {11, 6}, [PS_STAGE_SIDESTEP] = {3, 2},
        [PS_STAGE_SETTLE] = {12, 8}};
    const bool stops = probe->kind == PS_PROBE_STOP &&
                       (probe->stage == PS_STAGE_VERTICAL || probe->stage == PS_STAGE_ACROSS);
    return lines[probe->stage][mover == PS_CLASSIC] + stops;
}

static void gathering(const char *axis, double remainder, double velocity, int32_t pixels,
                      char *text, size_t size) {
    char a[PSI_NUMBER_SIZE], b[PSI_NUMBER_SIZE], c[PSI_NUMBER_SIZE];
    snprintf(text, size, "c%s %.20s + v%s %.20s: %d px, leaving %.20s", axis,
             psi_format_number(remainder, a), axis, psi_format_number(velocity, b), pixels,
             psi_format_number(remainder + velocity - pixels, c));
}

void psi_probe_fact(const ps_probe *probe, char text[PSI_SENTENCE_SIZE]) {
    static const char *const forms[] = {"", "solid at", "one-way surface at", "step to",
                                        "stop short of"};
    if (probe->kind == PS_PROBE_GATHER) {
        char across[PSI_SENTENCE_SIZE / 2 - 2], down[PSI_SENTENCE_SIZE / 2 - 2];
        gathering("x", probe->from.cx, probe->from.vx, probe->x, across, sizeof across);
        gathering("y", probe->from.cy, probe->from.vy, probe->y, down, sizeof down);
        snprintf(text, PSI_SENTENCE_SIZE, "%s; %s", across, down);
        return;
    }
    const bool asks = probe->kind == PS_PROBE_SOLID || probe->kind == PS_PROBE_ONEWAY;
    snprintf(text, PSI_SENTENCE_SIZE, "%s (%d, %d)%s", forms[probe->kind], probe->x, probe->y,
             !asks            ? ""
             : probe->blocked ? "? yes, blocked"
                              : "? no, free");
}

static void offset_words(const ps_probe *probe, char *text, size_t size) {
    const int32_t dx = probe->x - probe->from.x, dy = probe->y - probe->from.y;
    if (dx && dy)
        snprintf(text, size, "x%+d, y%+d", dx, dy);
    else if (dx || dy)
        snprintf(text, size, "%s%+d", dx ? "x" : "y", dx + dy);
    else
        snprintf(text, size, "its own place");
}

/* The last question before a step, which is what allowed it. */
static const ps_probe *reason_for(const psi_account *account, size_t index) {
    while (index > 0 && account->probes.items[index].kind != PS_PROBE_SOLID) index--;
    return &account->probes.items[index];
}

static const char *meaning_of_question(const ps_probe *probe, ps_mover mover) {
    const bool blocked = probe->blocked, ahead = probe->x != probe->from.x;
    switch (probe->stage) {
    case PS_STAGE_ESCAPE:
        return blocked ? "it is inside a solid, and looks for a way out" : "there is room here";
    case PS_STAGE_VERTICAL: return blocked ? "it can go no further" : "it may go on";
    case PS_STAGE_GROUND:
        return blocked ? "it stands on the ground, so it will follow a slope down"
                       : "nothing solid holds it up";
    case PS_STAGE_ACROSS:
        return blocked ? (mover == PS_CLASSIC ? "a wall" : "a wall, or the foot of a slope")
                       : "the way ahead is open";
    case PS_STAGE_CLIMB:
        if (probe->kind == PS_PROBE_ONEWAY)
            return blocked ? "a surface to step up onto" : "nothing to step up onto";
        if (probe->y == probe->from.y) return blocked ? "perhaps a slope" : "nothing to climb";
        if (!ahead) return blocked ? "no headroom to climb" : "there is headroom to climb";
        return blocked ? "still too steep" : "a slope that it can climb";
    case PS_STAGE_DUCK: return blocked ? "no way under" : "perhaps a way under";
    case PS_STAGE_DESCEND:
        if (probe->y == probe->from.y)
            return blocked ? "nothing to descend" : "is there ground below?";
        return blocked ? "there is ground here" : "the ground is lower than this";
    case PS_STAGE_SIDESTEP: return blocked ? "no way round here" : "perhaps a way round";
    default: return blocked ? "it ends the frame on the ground" : "it ends the frame in the air";
    }
}

static void step_sentence(const psi_account *account, size_t index, const char *where, char *text) {
    const ps_probe *probe = &account->probes.items[index], *reason = reason_for(account, index);
    const int32_t ahead = psi_sign(reason->x - reason->from.x),
                  rise = psi_abs(reason->y - reason->from.y);
    char pixels[24] = "one pixel";
    if (rise != 1) snprintf(pixels, sizeof pixels, "%d pixels", rise);
    if (probe->stage == PS_STAGE_CLIMB && index &&
        account->probes.items[index - 1].kind == PS_PROBE_ONEWAY)
        snprintf(text, PSI_SENTENCE_SIZE, "a one-way surface just above its feet: step up");
    else if (probe->stage == PS_STAGE_CLIMB || probe->stage == PS_STAGE_DUCK)
        snprintf(text, PSI_SENTENCE_SIZE, "blocked at x%+d, free %s %s", ahead, pixels,
                 probe->stage == PS_STAGE_CLIMB ? "up: climb" : "down: duck");
    else if (probe->stage == PS_STAGE_DESCEND)
        snprintf(text, PSI_SENTENCE_SIZE, "the ground falls away, but is within reach: descend");
    else if (probe->stage == PS_STAGE_ESCAPE)
        snprintf(text, PSI_SENTENCE_SIZE, "the nearest free place is at %s: go there", where);
    else
        snprintf(text, PSI_SENTENCE_SIZE, "%s %s: step",
                 index && reason->kind == PS_PROBE_SOLID ? "free at" : "on to", where);
}

void psi_probe_sentence(const psi_account *account, size_t index, char text[PSI_SENTENCE_SIZE]) {
    const ps_probe *probe = &account->probes.items[index];
    char where[40];
    offset_words(probe, where, sizeof where);
    const bool across = probe->x != probe->from.x;
    if (probe->kind == PS_PROBE_GATHER && !probe->x && !probe->y)
        snprintf(text, PSI_SENTENCE_SIZE, "the remainders do not add up to a pixel yet");
    else if (probe->kind == PS_PROBE_GATHER)
        snprintf(text, PSI_SENTENCE_SIZE, "the remainders spill over: %d px %s and %d px %s to go",
                 psi_abs(probe->x), probe->x < 0 ? "left" : "right", psi_abs(probe->y),
                 probe->y < 0 ? "up" : "down");
    else if (probe->kind == PS_PROBE_STEP)
        step_sentence(account, index, where, text);
    else if (probe->kind == PS_PROBE_STOP && probe->stage == PS_STAGE_ESCAPE)
        snprintf(text, PSI_SENTENCE_SIZE, "no way out within reach: crushed");
    else if (probe->kind == PS_PROBE_STOP)
        snprintf(text, PSI_SENTENCE_SIZE, "blocked at %s, with no way round: %s, so %s = 0", where,
                 across                     ? "a wall"
                 : probe->y > probe->from.y ? "a floor"
                                            : "a ceiling",
                 across ? "vx" : "vy");
    else
        snprintf(text, PSI_SENTENCE_SIZE, "%s at %s: %s",
                 probe->kind == PS_PROBE_ONEWAY ? (probe->blocked ? "held" : "not held")
                 : probe->blocked               ? "blocked"
                                                : "free",
                 where, meaning_of_question(probe, account->mover));
}
