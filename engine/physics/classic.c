/* The classic mover: the end-step loop that GameMaker tutorials teach, quirks and all. */
#include "physics/mover.h"

static void move_vertically(psi_mover *move, int32_t pixels) {
    ps_motion *at = &move->at;
    const psi_ivec way = {0, psi_sign(pixels)};
    move->stage = PS_STAGE_VERTICAL;
    for (int32_t left = psi_abs(pixels); left > 0 && !move->ended;) {
        if (!psi_can_step(move, at->x, at->y, way)) {
            psi_hit(move, way);
            at->vy = 0;
            return;
        }
        left -= psi_step(move, way, 1);
    }
}

psi_outcome psi_classic_step(psi_mover *move, psi_ivec way) {
    const ps_motion *at = &move->at;
    const int32_t next = at->x + way.x;

    move->stage = PS_STAGE_CLIMB;
    if (psi_solid(move, next, at->y) && !psi_solid(move, next, at->y - 1))
        psi_step(move, PSI_UP, 1);

    move->stage = PS_STAGE_DESCEND;
    if (!psi_solid(move, next, at->y) && !psi_solid(move, next, at->y + 1) &&
        psi_solid(move, next, at->y + 2) && !psi_oneway_blocks(move, next, at->y, PSI_DOWN))
        psi_step(move, PSI_DOWN, 1);

    move->stage = PS_STAGE_ACROSS;
    if (!move->ended && !psi_can_step(move, at->x, at->y, way)) return PSI_BLOCKED;
    return psi_step(move, way, 1) ? PSI_ADVANCED : PSI_INTERRUPTED;
}

static void move_across(psi_mover *move, int32_t pixels) {
    const psi_ivec way = {psi_sign(pixels), 0};
    for (int32_t left = psi_abs(pixels); left > 0 && !move->ended;) {
        const psi_outcome result = psi_classic_step(move, way);
        if (result == PSI_BLOCKED) {
            psi_hit(move, way);
            move->at.vx = 0;
            return;
        }
        left -= result == PSI_ADVANCED;
    }
}

void psi_classic(psi_mover *move) {
    const psi_ivec pixels = psi_gather_both(move, move->at.vx);
    move_vertically(move, pixels.y);
    move_across(move, pixels.x);

    /* The loop itself never asks this, so the watcher does not hear it. */
    move->extras.watch = NULL;
    move->report.moved.grounded = !psi_can_step(move, move->at.x, move->at.y, PSI_DOWN);
}
