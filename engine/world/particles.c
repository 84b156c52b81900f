#include "world/particles.h"
#include "pixelstep/math.h"

#include <stdlib.h>

enum { LOG_SIZE = 2 * PS_MAX_PARTICLES, MAX_SIZE = 256 };

struct psi_particle_log {
    size_t count;
    uint16_t order[PS_MAX_PARTICLES]; /* the bursts to draw, from the front */
    psi_burst bursts[LOG_SIZE];       /* oldest first; spent ones stay a while, for rewinding */
};

/* The time by which particles age, which stands still in a pause or a hit-stop. */
static int64_t particle_time(const ps_world *world) { return world->state.time; }

static bool ends_room(const psi_burst *burst) { return burst->plan.count == 0; }

static bool is_live(const ps_world *world, const psi_burst *burst) {
    const int64_t age = particle_time(world) - burst->born;
    return burst->room == world->state.room && age >= 0 && age < burst->plan.max_life;
}

/* Keeps the newest live bursts, which are all that can be drawn, and so frees half of the log. */
static void compact(const ps_world *world, struct psi_particle_log *log) {
    size_t first = log->count;
    for (size_t i = log->count; i-- > 0 && !ends_room(&log->bursts[i]);)
        if (is_live(world, &log->bursts[i]) && log->count - first < PS_MAX_PARTICLES)
            log->bursts[--first] = log->bursts[i];
    log->count -= first;
    memmove(log->bursts, log->bursts + first, log->count * sizeof *log->bursts);
}

static psi_burst *add_burst(ps_world *world) {
    struct psi_particle_log *log = world->particles;
    const psi_burst *last = log->count ? &log->bursts[log->count - 1] : NULL;
    const uint32_t number =
        last && last->frame == world->state.frame && !ends_room(last) ? last->number + 1 : 0;
    if (log->count == LOG_SIZE) compact(world, log);
    psi_burst *burst = &log->bursts[log->count++];
    *burst = (psi_burst){.room = world->state.room,
                         .number = number,
                         .frame = world->state.frame,
                         .born = particle_time(world)};
    return burst;
}

static ps_particles completed(ps_particles plan) {
    plan.count = psi_min(plan.count, PS_MAX_PARTICLES);
    plan.life = psi_clamp(plan.life, 1, PS_MAX_PARTICLE_LIFE);
    plan.max_life = psi_clamp(plan.max_life, plan.life, PS_MAX_PARTICLE_LIFE);
    plan.speed = psi_within(plan.speed, PS_MAX_COORD);
    plan.max_speed = plan.max_speed > plan.speed && plan.max_speed != 0
                         ? psi_within(plan.max_speed, PS_MAX_COORD)
                         : plan.speed;
    plan.direction = psi_within(plan.direction, PS_MAX_COORD);
    plan.spread = psi_within(plan.spread, 360);
    plan.gravity = psi_within(plan.gravity, PS_MAX_COORD);
    plan.drag = plan.drag > 1e-6 ? psi_within(plan.drag, 1) : 0;
    plan.colour = plan.colour ? plan.colour : UINT32_MAX;
    plan.end_colour = plan.end_colour ? plan.end_colour : plan.colour;
    plan.size = psi_clamp(plan.size, 1, MAX_SIZE);
    plan.sprite = NULL;
    return plan;
}

void ps_emit(ps_world *world, const ps_particles *particles, ps_rect area) {
    if (!psi_may_change(world, "ps_emit") || particles->count < 1) return;
    const ps_sprite_id sprite = particles->sprite ? ps_sprite_named(world, particles->sprite) : 0;
    if (!world->particles)
        world->particles = psi_alloc(1, sizeof *world->particles, psi_error_slot(world));
    if (!world->particles) return;
    psi_burst *burst = add_burst(world);
    burst->plan = completed(*particles);
    burst->sprite = sprite;
    burst->area = psi_rect_within_limits(area);
}

void psi_end_particles(ps_world *world) {
    if (world->particles) add_burst(world);
}

void psi_rewind_particles(ps_world *world) {
    struct psi_particle_log *log = world->particles;
    while (log && log->count && log->bursts[log->count - 1].frame > world->state.frame)
        log->count--;
}

size_t psi_sort_bursts(ps_world *world) {
    struct psi_particle_log *log = world->particles;
    size_t count = 0;
    int32_t allowed = PS_MAX_PARTICLES;
    for (size_t i = log ? log->count : 0; i-- > 0 && allowed && !ends_room(&log->bursts[i]);) {
        psi_burst *burst = &log->bursts[i];
        if (!is_live(world, burst)) continue;
        burst->shown = psi_min(burst->plan.count, allowed);
        allowed -= burst->shown;
        /* An insertion sort, since most have the same depth. */
        size_t place = count++;
        for (; place && psi_shown_burst(world, place - 1)->plan.depth > burst->plan.depth; place--)
            log->order[place] = log->order[place - 1];
        log->order[place] = (uint16_t)i;
    }
    return count;
}

const psi_burst *psi_shown_burst(const ps_world *world, size_t index) {
    return &world->particles->bursts[world->particles->order[index]];
}

/* How far a particle has gone for each unit of its first speed, and of gravity. */
typedef struct {
    double thrown, fallen;
} travel;

/* Each frame does speed = speed * (1 - drag) + gravity, and then moves. These are the sums. */
static travel travel_after(int32_t frames, double drag) {
    if (drag == 0) return (travel){frames, frames * (frames + 1) / 2.0};
    double left = 1, factor = 1 - drag;
    for (int32_t bits = frames; bits; bits >>= 1, factor *= factor)
        if (bits & 1) left *= factor;
    const double thrown = (1 - drag) * (1 - left) / drag;
    return (travel){thrown, (frames - thrown) / drag};
}

static double between(uint64_t *random, double low, double high) {
    return low + (high - low) * ((double)(psi_next_random(random) >> 32) / 4294967296.0);
}

static void draw_particle(ps_canvas *canvas, const psi_burst *burst, int32_t x, int32_t y,
                          int32_t age, int32_t life) {
    const ps_particles *plan = &burst->plan;
    const uint32_t progress = (uint32_t)(255 * age / psi_max(life - 1, 1));
    const double left = (double)(life - age) / life, size = plan->size * (plan->shrink ? left : 1);
    ps_colour colour = psi_mix_colours(plan->colour, plan->end_colour, progress);
    if (plan->fade) colour = (colour & ~255U) | (uint32_t)psi_ceil((colour & 255) * left);
    const psi_sprite *sprite = psi_sprite_of(canvas->assets, burst->sprite);
    const int32_t side = psi_ceil(size);
    if (sprite)
        ps_draw_sprite(canvas, burst->sprite, (int32_t)((int64_t)sprite->plan.frames * age / life),
                       x, y, &(ps_style){.xscale = size, .yscale = size, .tint = colour});
    else
        ps_draw_rect(canvas, (ps_rect){x - side / 2, y - side / 2, side, side}, colour);
}

void psi_draw_burst(const ps_world *world, ps_canvas *canvas, const psi_burst *burst) {
    const ps_particles *plan = &burst->plan;
    const int32_t age = (int32_t)(particle_time(world) - burst->born);
    const travel gone = travel_after(age, plan->drag);
    const uint64_t seed = psi_mix(psi_mix(0, (uint64_t)burst->frame), burst->number);
    canvas->blend = plan->blend;
    for (int32_t i = 0; i < burst->shown; i++) {
        uint64_t random = psi_mix(seed, (uint64_t)i);
        const int32_t life = psi_floor(between(&random, plan->life, plan->max_life + 1));
        if (age >= life) continue;
        const double angle = plan->direction + between(&random, -0.5, 0.5) * plan->spread;
        const double distance = between(&random, plan->speed, plan->max_speed) * gone.thrown;
        const int32_t x = psi_coord(burst->area.x + psi_floor(between(&random, 0, burst->area.w)));
        const int32_t y = psi_coord(burst->area.y + psi_floor(between(&random, 0, burst->area.h)));
        draw_particle(canvas, burst, x + ps_round(distance * ps_dcos(angle)),
                      y + ps_round(plan->gravity * gone.fallen - distance * ps_dsin(angle)), age,
                      life);
    }
    canvas->blend = PS_BLEND_NORMAL;
}
