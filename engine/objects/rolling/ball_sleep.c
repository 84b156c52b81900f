/* A hollow may have no pixel that touches both its sides, and a ball would rock there for ever. So
 * one that gets nowhere sleeps, until it is moved or knocked or what is round it changes. */
#include "objects/rolling/ball.h"
#include "pixelstep/math.h"
#include "pixelstep/surroundings.h"

/* It sleeps when it has stayed in one place for as long as a fall of this many pixels takes. */
static const double DROWSY_FALL = 120;

/* The pixels that it may stray and still be in that place. Among others it has room to rattle, and
 * more the longer it stays within MOST_LEEWAY, so that any pile sleeps in the end. */
enum { LEEWAY = 1, PILE_LEEWAY = 2, MOST_LEEWAY = 8, FRAMES_A_PIXEL = 120 };

/* In `support`, above the four sides: it sleeps in a group. */
enum { AMONG_BALLS = 1 << PSI_SIDES };

/* Changes when its layers or the way that it is pulled does. */
static uint32_t pull_of(const ps_instance *self) {
    const uint32_t rises = ((const ps_body *)ps_vars(self))->gravity < 0;
    return rises << 24 | (uint32_t)self->move.gravity_direction << 16 |
           (uint32_t)self->medium << 8 | (self->move.layers & PS_ALL_LAYERS);
}

static uint32_t size_of(ps_world *world, const ps_instance *self) {
    const ps_rect box = ps_bbox(world, self);
    return (uint32_t)box.w << 16 | (uint32_t)box.h;
}

static uint32_t feel_sides(ps_world *world, ps_instance *self) {
    return psi_ball_sides(world, self, psi_among_balls(self));
}

/* `support` has the first side in its highest bit. */
static int32_t support_of(uint32_t sides) {
    int32_t support = 0;
    for (psi_side side = PSI_LEFT; side < PSI_SIDES; side++)
        support = 2 * support + (int32_t)(sides >> side & 1);
    return support;
}

/* Before its end step, a ball at rest still has that frame's gravity, or what a medium leaves. */
static inline bool is_at_rest(const ps_world *world, const ps_instance *self) {
    const double gravity = ((const ps_body *)ps_vars(self))->gravity;
    const ps_vec local = psi_local_velocity(self);
    return local.x == 0 &&
           (local.y == gravity || local.y == 0 ||
            (self->medium &&
             fabs(local.y) <= fabs(gravity * ps_material_info(world, self->medium)->gravity)));
}

bool psi_ball_undisturbed(const ps_world *world, const ps_instance *self) {
    const ps_ball *me = ps_vars(self);
    return me->support && self->x == me->still_x && self->y == me->still_y &&
           is_at_rest(world, self);
}

/* Each sleeper watches the next in its ring, so one that wakes or is destroyed is missed. */
static bool next_sleeps(const ps_world *world, const ps_ball_memory_ *memory) {
    const ps_instance *next = ps_peek(world, memory->next);
    const ps_ball *its = next ? ps_vars(next) : NULL;
    return its && its->support && its->memory_.slept == memory->slept;
}

/* A ball that is alone sleeps through a change that leaves it touching on the same sides. */
__attribute__((noinline)) static bool sleeps_through(ps_world *world, ps_instance *self) {
    const ps_ball *me = ps_vars(self);
    return !me->memory_.next && me->memory_.size == size_of(world, self) &&
           me->support == support_of(feel_sides(world, self)) && !ps_embedded(world, self);
}

bool psi_ball_stays_asleep(ps_world *world, ps_instance *self) {
    ps_ball *me = ps_vars(self);
    ps_ball_memory_ *memory = &me->memory_;
    if (!psi_ball_undisturbed(world, self) || memory->pull != pull_of(self) ||
        (memory->next && !next_sleeps(world, memory)))
        return false;
    const uint64_t surroundings = ps_surroundings(world, self, 1);
    if (surroundings != memory->surroundings) {
        if (!sleeps_through(world, self)) return false;
        memory->surroundings = surroundings;
    }
    self->vx = self->vy = 0;
    return true;
}

static void note_place(ps_instance *self) {
    ps_ball *me = ps_vars(self);
    me->still_x = self->x;
    me->still_y = self->y;
}

static double extent_of(ps_vec way) { return fmax(fabs(way.x), fabs(way.y)); }

static void forget_drift(ps_ball_memory_ *memory) {
    memory->drift = (ps_vec){0, 0};
    memory->confined = 0;
}

void psi_ball_count_stillness(const ps_world *world, ps_instance *self) {
    ps_ball *me = ps_vars(self);
    ps_ball_memory_ *memory = &me->memory_;
    const bool in_pile = memory->moved && ps_time(world) - memory->moved <= me->still;
    const int32_t leeway = in_pile ? PILE_LEEWAY + memory->confined / FRAMES_A_PIXEL : LEEWAY;
    const ps_vec strayed = {(double)self->x - me->still_x, (double)self->y - me->still_y};
    if (me->support || extent_of(strayed) > leeway) {
        memory->drift = psi_plus(memory->drift, strayed);
        me->still = me->support = 0;
        note_place(self);
    }
    if (extent_of(memory->drift) > MOST_LEEWAY) forget_drift(memory);
    if (memory->confined < (MOST_LEEWAY - PILE_LEEWAY) * FRAMES_A_PIXEL) memory->confined++;
    if (me->still < INT32_MAX) me->still++;
}

bool psi_ball_is_drowsy(const ps_ball *me, int32_t ahead) {
    const double frames = (double)me->still + ahead;
    return fabs(me->body.gravity) * frames * frames / 2 > DROWSY_FALL;
}

void psi_ball_sleep(ps_world *world, ps_instance *self, uint32_t sides, ps_id next) {
    ps_ball *me = ps_vars(self);
    self->vx = self->vy = 0;
    me->support = support_of(sides) | (next ? AMONG_BALLS : 0);
    me->memory_.next = next;
    me->memory_.slept = ps_time(world);
    me->memory_.pull = pull_of(self);
    me->memory_.size = size_of(world, self);
    me->memory_.surroundings = ps_surroundings(world, self, 1);
    me->memory_.carrier.riding = true;
    forget_drift(&me->memory_);
    note_place(self);
}

/* A ball that leans on another is left for their group to put to sleep. */
void psi_ball_doze(ps_world *world, ps_instance *self, const psi_surfaces *touched) {
    ps_ball *me = ps_vars(self);
    psi_ball_count_stillness(world, self);
    if (!psi_ball_is_drowsy(me, 0) || !touched->sides || touched->ball_sides) return;
    const psi_offset down = psi_in_room(self, 0, ps_sign(me->body.gravity));
    for (int32_t left = PSI_MOST_SINK;
         left && !ps_feel(world, self, down.x, down.y, psi_among_balls(self)).hit; left--) {
        self->x += down.x;
        self->y += down.y;
    }
    psi_ball_sleep(world, self, feel_sides(world, self), 0);
    if (ps_embedded(world, self)) me->memory_.surroundings = 0; /* so that it looks again */
}
