/* Which balls are within reach of each other, and which of those touch. */
#include "objects/rolling/ball_group.h"
#include "objects/rolling/disc.h"
#include "pixelstep/math.h"
#include "pixelstep/scratch.h"

#include <stdlib.h>

/* A knock may give a ball the speed of the fastest, which its reach allows for up to KNOCK_REACH.
 * No ball in a group goes further than MOST_REACH in a frame. */
enum { KNOCK_REACH = 16, MOST_REACH = 1024 };
enum { FEW_AWAKE = 24 };

/* The pixels that a ball might touch: from `low` up to `high`, along the sweep and across it. */
typedef struct {
    int32_t low[2], high[2];
    psi_member *member;
} extent;

static int32_t pixels_wanted(const ps_instance *self) {
    /* It may have to go back as far as it has been carried. */
    const double carried =
        fmax(fabs((double)self->x - self->xprevious), fabs((double)self->y - self->yprevious));
    const double speed = psi_length(psi_velocity(self)) + (carried < KNOCK_REACH ? carried : 0);
    return speed < MOST_REACH ? (int32_t)speed + 1 : MOST_REACH;
}

static void list_members(ps_world *world, const ps_instance *first, psi_balls *balls) {
    psi_member *member = balls->members;
    int32_t shared = 0;
    const ps_mask_id disc = ps_mask_named(world, PSI_DISC);
    PS_WITH (world, &ps_ball_type, ball) {
        member->self = ball;
        member->me = ps_vars(ball);
        member->mask = ps_instance_mask(world, ball);
        member->box = ps_mask_bounds(member->mask);
        member->start = (psi_offset){ps_round(ball->x), ps_round(ball->y)};
        member->asleep = ball != first && psi_ball_undisturbed(world, ball);
        member->reach = pixels_wanted(ball);
        member->lost = member->reach > KNOCK_REACH && psi_ball_is_lost(world, ball);
        member->lopsided =
            ball->mask == disc && (fabs(ball->xscale) != 1 || fabs(ball->yscale) != 1);
        member->pairs = NULL;
        member->group = NULL;
        if (member->reach > shared && !member->lost) shared = member->reach;
        member++;
    }
    if (shared > KNOCK_REACH) shared = KNOCK_REACH;
    for (member = balls->members; member < balls->members + balls->count; member++) {
        const bool may_sink = !member->me->support && psi_ball_is_drowsy(member->me, 1);
        member->reach =
            (member->reach > shared ? member->reach : shared) + (may_sink ? PSI_MOST_SINK : 1);
    }
}

/* The sweep goes along the axis on which the balls lie further apart. */
static size_t list_extents(const psi_balls *balls, extent *extents) {
    double spread = 0;
    for (size_t i = 0; i < balls->count; i++) {
        const psi_offset at = balls->members[i].start,
                         middle = balls->members[balls->count / 2].start;
        spread += ps_sign(fabs((double)at.y - middle.y) - fabs((double)at.x - middle.x));
    }
    const int32_t y = spread <= 0, x = !y;
    size_t count = 0;
    for (size_t i = 0; i < balls->count; i++) {
        psi_member *member = &balls->members[i];
        if (member->lost) continue;
        extent *it = &extents[count++];
        it->member = member;
        it->low[x] = member->start.x + member->box.x - member->reach;
        it->low[y] = member->start.y + member->box.y - member->reach;
        it->high[x] = it->low[x] + member->box.w + 2 * member->reach;
        it->high[y] = it->low[y] + member->box.h + 2 * member->reach;
    }
    return count;
}

static bool extents_meet(const extent *a, const extent *b) {
    return a->low[0] <= b->high[0] && b->low[0] <= a->high[0] && a->low[1] <= b->high[1] &&
           b->low[1] <= a->high[1];
}

static void swap_extents(extent *a, extent *b) {
    const extent copy = *a;
    *a = *b;
    *b = copy;
}

/* Brings to the front the balls that are awake, and the sleepers that those could set off, directly
 * or through others. Gives how many; or all, once that is more than a few. */
static size_t leave_sleepers_out(extent *extents, size_t count) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (!extents[i].member->asleep) swap_extents(&extents[kept++], &extents[i]);
    for (size_t next = 0; next < kept && kept <= FEW_AWAKE; next++)
        for (size_t i = kept; i < count; i++)
            if (extents_meet(&extents[next], &extents[i]))
                swap_extents(&extents[kept++], &extents[i]);
    return kept <= FEW_AWAKE ? kept : count;
}

/* A Shell sort, since qsort may allocate. */
static void sort_extents(extent *extents, size_t count) {
    size_t gap = 1;
    while (gap < count / 4) gap = 3 * gap + 1;
    for (; gap; gap /= 3) {
        for (size_t i = gap; i < count; i++) {
            const extent next = extents[i];
            size_t place = i;
            for (; place >= gap && extents[place - gap].low[0] > next.low[0]; place -= gap)
                extents[place] = extents[place - gap];
            extents[place] = next;
        }
    }
}

static void attach(psi_member *member, psi_pair *pair) {
    const psi_member *other = psi_other_in(pair, member);
    psi_pair **link = &member->pairs;
    while (*link && psi_other_in(*link, member) < other)
        link = (*link)->a == member ? &(*link)->next_of_a : &(*link)->next_of_b;
    *(pair->a == member ? &pair->next_of_a : &pair->next_of_b) = *link;
    *link = pair;
}

/* Stores up to `capacity` pairs, and gives how many there are in all. */
static size_t sweep(const extent *extents, size_t count, psi_pair *pairs, size_t capacity) {
    size_t found = 0;
    for (const extent *one = extents, *end = extents + count; one < end; one++) {
        for (const extent *two = one + 1; two < end && two->low[0] <= one->high[0]; two++) {
            if (two->low[1] > one->high[1] || one->low[1] > two->high[1]) continue;
            psi_member *a = one->member < two->member ? one->member : two->member;
            psi_member *b = one->member < two->member ? two->member : one->member;
            if (!(a->self->move.layers & b->self->move.layers) || found++ >= capacity) continue;
            psi_pair *pair = &pairs[found - 1];
            *pair = (psi_pair){.a = a, .b = b};
            attach(a, pair);
            attach(b, pair);
        }
    }
    return found;
}

bool psi_find_ball_pairs(ps_world *world, const ps_instance *first, psi_balls *balls) {
    const size_t count = ps_count(world, &ps_ball_type);
    const size_t fixed = count * (sizeof(psi_member) + sizeof(extent) + 3 * sizeof(void *));
    const size_t each = sizeof(psi_pair) + 3 * sizeof(void *), most = (SIZE_MAX - fixed) / each;
    for (size_t capacity = 8 * count;;) {
        /* Those that hold doubles come first, to be aligned where a pointer is smaller. */
        psi_member *members = ps_scratch(world, fixed + capacity * each);
        if (!members) return false;
        psi_pair *pairs = (psi_pair *)(members + count);
        extent *extents = (extent *)(pairs + capacity);
        psi_member **member_list = (psi_member **)(extents + count);
        psi_pair **pair_list = (psi_pair **)(member_list + 3 * count);
        *balls = (psi_balls){members,
                             count,
                             {.members = member_list,
                              .outer = member_list + count,
                              .movers = member_list + 2 * count,
                              .pairs = pair_list,
                              .contacts = pair_list + capacity,
                              .knocks = pair_list + 2 * capacity}};
        list_members(world, first, balls);
        const size_t listed = leave_sleepers_out(extents, list_extents(balls, extents));
        sort_extents(extents, listed);
        const size_t found = sweep(extents, listed, pairs, capacity);
        if (found <= capacity) return true;
        capacity = found < most ? found : most;
    }
}

/* How many pixels lie between their bounding boxes on the axis with more; below 0 if they meet. */
static int32_t gap_at(const psi_pair *pair, psi_offset at) {
    const ps_rect a = pair->a->box, b = pair->b->box;
    const int32_t x = at.x + a.x - b.x, y = at.y + a.y - b.y;
    const int32_t across = x - b.w > -x - a.w ? x - b.w : -x - a.w;
    const int32_t down = y - b.h > -y - a.h ? y - b.h : -y - a.h;
    return across > down ? across : down;
}

static bool masks_meet(const psi_pair *pair, int32_t x, int32_t y) {
    return ps_masks_meet(pair->a->mask, x, y, pair->b->mask, 0, 0);
}

/* A disc that has been scaled is a little lopsided. So that it knocks the same on every side, a
 * place is also taken when one of its mirror images is. */
bool psi_pair_overlaps(const psi_pair *pair, psi_offset at) {
    if (gap_at(pair, at) >= 0) return false;
    if (masks_meet(pair, at.x, at.y)) return true;
    if (!pair->a->lopsided && !pair->b->lopsided) return false;
    const ps_vec line = psi_pair_line(pair, at);
    const psi_offset image = {at.x - (int32_t)(2 * line.x), at.y - (int32_t)(2 * line.y)};
    return masks_meet(pair, image.x, at.y) ||
           (pair->a->mask != pair->b->mask &&
            (masks_meet(pair, at.x, image.y) || masks_meet(pair, image.x, image.y)));
}

bool psi_pair_touches(const psi_pair *pair, psi_offset at, int32_t slack) {
    if (gap_at(pair, at) > (slack > 1 ? slack - 1 : 0)) return false;
    const ps_vec line = psi_pair_line(pair, at);
    const psi_offset out = {(line.x > 0) - (line.x < 0), (line.y > 0) - (line.y < 0)};
    return (slack &&
            psi_pair_overlaps(pair, (psi_offset){at.x - slack * out.x, at.y - slack * out.y})) ||
           psi_pair_overlaps(pair, (psi_offset){at.x, at.y - out.y}) ||
           psi_pair_overlaps(pair, (psi_offset){at.x - out.x, at.y});
}

static bool touches_on_way(const psi_pair *pair, psi_offset from, psi_offset by) {
    const int32_t steps = abs(by.x) > abs(by.y) ? abs(by.x) : abs(by.y);
    if (!steps || gap_at(pair, from) > steps) return false;
    for (int32_t i = 1; i <= steps; i++) {
        const psi_offset at = {from.x + ps_round((double)by.x * i / steps),
                               from.y + ps_round((double)by.y * i / steps)};
        if (psi_pair_touches(pair, at, 0)) return true;
    }
    return false;
}

/* A half counts as a pixel, since a move in parts may round it either way. */
static int32_t pixels_within(double distance, int32_t reach) {
    return ps_sign(distance) *
           (fabs(distance) < reach ? (int32_t)(fabs(distance) + 0.500001) : reach);
}

static psi_offset way_of(const psi_member *member) {
    const ps_instance *self = member->self;
    if (member->asleep || member->waits) return (psi_offset){0, 0};
    return (psi_offset){pixels_within(self->cx + self->vx, member->reach),
                        pixels_within(self->cy + self->vy, member->reach)};
}

/* Both as they move at once, and as they would alone, where the older goes first. */
bool psi_pair_will_touch(const psi_pair *pair) {
    const psi_offset at = psi_pair_offset(pair), a = way_of(pair->a), b = way_of(pair->b);
    if (touches_on_way(pair, at, (psi_offset){a.x - b.x, a.y - b.y})) return true;
    if (!(a.x || a.y) || !(b.x || b.y)) return false;
    return touches_on_way(pair, at, a) ||
           touches_on_way(pair, (psi_offset){at.x + a.x, at.y + a.y}, (psi_offset){-b.x, -b.y});
}

bool psi_pair_is_parting(const psi_pair *pair, int64_t frame) {
    return frame > 1 && pair->a->me->memory_.moved == frame - 1 &&
           pair->b->me->memory_.moved == frame - 1 && gap_at(pair, psi_pair_offset(pair)) <= 1;
}

/* The smaller ball remembers their contact, and of two alike the younger. */
static psi_member *keeper_of(const psi_pair *pair) {
    const ps_rect a = pair->a->box, b = pair->b->box;
    return a.w + a.h < b.w + b.h ? pair->a : pair->b;
}

/* The place among its keeper's contacts that has this id, or else -1. */
static int32_t place_of(const ps_ball_memory_ *memory, ps_id id) {
    for (size_t i = 0; i < sizeof memory->contacts / sizeof *memory->contacts; i++)
        if (memory->contacts[i].other == id) return (int32_t)i;
    return -1;
}

bool psi_pair_recall(psi_pair *pair) {
    const psi_member *keeper = keeper_of(pair);
    const ps_ball_memory_ *memory = &keeper->me->memory_;
    const int32_t place = place_of(memory, psi_other_in(pair, keeper)->self->id);
    if (place < 0) return false;
    pair->push = memory->contacts[place].push;
    pair->friction = memory->contacts[place].friction;
    return true;
}

void psi_pair_remember(const psi_pair *pair) {
    const psi_member *keeper = keeper_of(pair);
    ps_ball_memory_ *memory = &keeper->me->memory_;
    const int32_t place = place_of(memory, 0);
    if (place < 0) return;
    memory->contacts[place].other = psi_other_in(pair, keeper)->self->id;
    memory->contacts[place].push = (float)pair->push;
    memory->contacts[place].friction = (float)pair->friction;
}
