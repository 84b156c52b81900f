/* What queries cost on the crowd's terrain, against their plain definitions. */
#include "../race.h"

#include <stdlib.h>

enum { QUERIES = 500, RAY_LENGTH = 300, RAYS = 40 * QUERIES, TARGETS = 10000 };

typedef struct room room;

/* Asks the nth question, and gives a digest of the answer. */
typedef uint64_t question_fn(room *it, ps_instance *self, int32_t n);

/* Each of its askers asks one question in a frame, from its step event. */
struct room {
    ps_assets *assets;
    ps_world *world;
    question_fn *ask;
    int32_t asked;
    uint64_t digest;
    ps_id other;
    ps_vec (*rays)[2];
};

static void ask(ps_world *world, ps_instance *self) {
    room *it = ps_world_user_data(world);
    it->digest = it->digest * 31 + it->ask(it, self, it->asked++);
}

static const ps_type asker_type = {.name = "asker", .step = ask, .mask = "ship"};
static const ps_type target_type = {.name = "target", .mask = "ship"};

static ps_instance *spawn(const room *it, const ps_type *type, int32_t x, int32_t y) {
    ps_instance *made = ps_spawn(it->world, type, x, y);
    if (!made) give_up("cannot spawn an instance");
    return made;
}

static void step(void *context) {
    if (!ps_world_step(((room *)context)->world, NULL)) give_up("a step failed");
}

static void open_room(room *it, question_fn *question, int32_t targets, bool plain) {
    static const ps_vec ship[] = {{16, 0},  {-4, 7},    {-12, 16},  {-16, 16},
                                  {-10, 0}, {-16, -16}, {-12, -16}, {-4, -7}};
    const crowd plan = standard_crowd(PS_SMOOTH);
    *it = (room){.assets = ps_assets_create(NULL), .ask = question};
    const bool ok =
        it->assets &&
        ps_assets_add_mask(it->assets, "ship", ps_shape_polygon(ship, COUNT(ship)), NULL) &&
        ps_assets_add_type(it->assets, &asker_type, NULL) &&
        ps_assets_add_type(it->assets, &target_type, NULL);
    const ps_rect bounds = {0, 0, plan.width, ROOM_HEIGHT};
    ps_terrain *terrain = ok ? ps_assets_add_room(it->assets, "crowd", bounds, NULL) : NULL;
    if (!terrain) give_up("the room cannot be made");
    crowd_paint(&plan, terrain);
    ps_world_options options = ps_default_world_options();
    options.plain = plain;
    options.user_data = it;
    it->world = ps_world_create(it->assets, &options, NULL);
    if (!it->world) give_up("the world cannot be made");
    for (int32_t i = 0; i < QUERIES; i++) spawn(it, &asker_type, 0, 0);
    for (int32_t i = 0; i < targets; i++)
        it->other =
            ps_id_of(spawn(it, &target_type, scatter(i, 30, bounds.w), scatter(i, 31, bounds.h)));

    /* Each starts in the air, in any direction. */
    it->rays = need_memory(RAYS, sizeof *it->rays);
    for (int32_t i = 0; i < RAYS; i++) {
        const ps_rect box = crowd_body_at(&plan, i).box;
        const double angle = scatter(i, 32, 36000) / 100.0, x = box.x + 0.5, y = box.y + 32.5;
        it->rays[i][0] = (ps_vec){x, y};
        it->rays[i][1] = (ps_vec){x + RAY_LENGTH * ps_dcos(angle), y + RAY_LENGTH * ps_dsin(angle)};
    }
}

/* Gives the fast path's nanoseconds for one question. */
static double compare(const char *what, question_fn *question, int32_t targets, double must) {
    room rooms[2];
    for (int32_t i = 0; i < 2; i++) {
        open_room(&rooms[i], question, targets, i);
        for (int32_t frame = 0; frame < 4; frame++) step(&rooms[i]);
    }
    if (rooms[0].digest != rooms[1].digest) give_up("the two give different answers");
    task tasks[] = {{.name = "fast path", .run = step, .context = &rooms[0], .items = QUERIES},
                    {.name = "plain", .run = step, .context = &rooms[1], .items = QUERIES}};
    time_tasks(what, tasks, COUNT(tasks));
    report_at_most("cost against the plain definition", tasks[0].item_ns / tasks[1].item_ns, "x",
                   must, 0);
    for (int32_t i = 0; i < 2; i++) {
        ps_world_destroy(rooms[i].world);
        ps_assets_destroy(rooms[i].assets);
        free(rooms[i].rays);
    }
    return tasks[0].item_ns;
}

static uint64_t meets_at(room *it, ps_instance *self, int32_t n, double angle, double other_angle) {
    ps_instance *other = ps_get(it->world, it->other);
    self->angle = angle;
    other->angle = other_angle;
    return ps_place_meeting(it->world, self, other->x + n % 61 - 30, other->y + n % 59 - 29,
                            ps_target_id(it->other));
}

/* Both have angles that they never had before, so each test makes two masks. */
static uint64_t meets_at_new_angles(room *it, ps_instance *self, int32_t n) {
    return meets_at(it, self, n, n * 0.731 + 0.1, n * -1.377 - 0.1);
}

static uint64_t meets_at_whole_degrees(room *it, ps_instance *self, int32_t n) {
    return meets_at(it, self, n, n * 7 % 360, n * 11 % 360);
}

static uint64_t cast(room *it, ps_instance *self, int32_t n) {
    (void)self;
    const ps_vec *ends = it->rays[n % RAYS];
    const ps_contact hit = ps_raycast(it->world, ends[0], ends[1], ps_target_solids());
    return (uint64_t)(int64_t)((hit.point.x + 3 * hit.point.y + hit.normal.x) * 1e9);
}

static uint64_t seek(room *it, ps_instance *self, int32_t n) {
    self->x = scatter(n, 33, standard_crowd(PS_SMOOTH).width);
    self->y = scatter(n, 34, ROOM_HEIGHT);
    return ps_id_of(ps_instance_nearest(it->world, self->x, self->y, ps_target_type(&target_type)));
}

static void turned_masks(void) {
    compare("A test of two precise masks of 32 px, each at a new angle", meets_at_new_angles, 1,
            0.1);
    compare("The same at whole degrees, whose masks both keep", meets_at_whole_degrees, 1, 0);
}

static void rays(void) {
    const double ns = compare("A ray of 300 px, with its normal", cast, 0, 0.1);
    report_at_most("time for a ray", ns / 1000, "us", 0, 0.5);
}

static void nearest(void) { compare("The nearest of 10,000", seek, TARGETS, 0.1); }

int main(int argc, char **argv) {
    static const bench_row rows[] = {
        {"turned-masks", turned_masks}, {"rays", rays}, {"nearest", nearest}};
    return run_rows(argc, argv, rows, COUNT(rows));
}
