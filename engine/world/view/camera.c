/* Each axis is worked out alone, in whole pixels from the first target's origin. Whatever is added
 * to that changes only one way while the target keeps going, so it cannot jitter in the view. */
#include "world/view/protagonist.h"
#include "world/view/view.h"

enum {
    VIEW_W = 480,
    VIEW_H = 270,
    USUAL_TILE = 16,
    REGROUP_FRAMES = 20, /* the pan when one of several targets comes or goes */
    MAX_SHAKE = 256,
    MAX_FRAMES = 1 << 16
};

typedef struct {
    int32_t start, size;
} span;

/* The settings and the room along one axis, with the defaults filled in. */
typedef struct {
    int32_t size, zone, look_ahead, point;
    span room, area;
} rules;

static span span_of(ps_rect rect, int32_t axis) {
    const int32_t size = psi_clamp(axis ? rect.h : rect.w, 1, PS_MAX_COORD);
    return (span){psi_coord(axis ? rect.y : rect.x), size};
}

/* Outside the game's own rooms, it shows as many large tiles as it would small ones. */
static int32_t usual_size(const ps_world *world, int32_t axis) {
    const psi_game_view *game = &world->assets->view;
    const int32_t size = axis ? VIEW_H : VIEW_W, cell = psi_room_now(world)->scenery.cell_h;
    if (!psi_is_games_room(world))
        return size * psi_clamp((cell + USUAL_TILE / 2) / USUAL_TILE, 1, 3);
    return game->w <= 0 || game->h <= 0 ? size : axis ? game->h : game->w;
}

static PSI_INLINE rules rules_along(const ps_world *world, ps_rect room, int32_t axis) {
    const ps_camera *own = &world->state.camera.settings;
    const psi_game_view *game = &world->assets->view;
    rules it = {axis ? own->h : own->w,
                axis ? own->dead_zone_h : own->dead_zone_w,
                axis ? own->look_ahead_y : own->look_ahead_x,
                psi_coord(axis ? own->y : own->x),
                span_of(room, axis),
                span_of(own->area.w > 0 ? own->area : room, axis)};
    it.size = psi_min(it.size > 0 ? it.size : usual_size(world, axis), PS_MAX_VIEW_SIDE);
    if (it.zone <= 0) it.zone = axis ? game->dead_zone_h : game->dead_zone_w;
    it.zone = it.zone > 0 ? psi_min(it.zone, it.size) : it.size / (axis ? 4 : 10);
    it.look_ahead = psi_clamp(it.look_ahead, 0, it.size / 2);
    return it;
}

/* What is smaller than the view goes in its middle. */
static int32_t confine(int32_t start, int32_t size, span in) {
    if (in.size <= size) return in.start - (size - in.size) / 2;
    return psi_clamp(start, in.start, in.start + in.size - size);
}

static int32_t keep_inside(int32_t start, int32_t size, const rules *by) {
    return confine(confine(start, size, by->area), size, by->room);
}

static int32_t step_between(int32_t from, int32_t to, int32_t most) {
    return (int32_t)psi_within((double)to - from, most);
}

static size_t find_targets(const ps_world *world, const ps_instance *targets[PS_MAX_TARGETS]) {
    const ps_camera *settings = &world->state.camera.settings;
    size_t count = 0;
    if (settings->fixed) return 0;
    for (size_t i = 0; i < PS_MAX_TARGETS; i++)
        if (settings->targets[i] && (targets[count] = psi_by_id(world, settings->targets[i])))
            count++;
    return count ? count : psi_protagonists(world, world->assets->view.follow, targets);
}

/* A box changes with each turn and each frame of a sprite, so its middle is taken only once. */
static void take_up(ps_world *world, psi_camera *camera, size_t place, const ps_instance *target) {
    const ps_rect box = psi_local_box(world, target);
    camera->axes[0].middles[place] = target->mask || !target->w ? 0 : box.x + box.w / 2;
    camera->axes[1].middles[place] = box.y + box.h / 2;
}

/* True when they are not the ones that it followed in the last frame. */
static bool regroup(ps_world *world, psi_camera *camera, const ps_instance *const *targets,
                    size_t count) {
    ps_id ids[PS_MAX_TARGETS] = {0};
    for (size_t i = 0; i < count; i++) ids[i] = targets[i]->id;
    if (camera->placed && memcmp(ids, camera->followed, sizeof ids) == 0) return false;
    bool any_stays = false;
    for (size_t i = 0; i < count; i++) {
        take_up(world, camera, i, targets[i]);
        for (size_t k = 0; k < PS_MAX_TARGETS; k++) any_stays |= ids[i] == camera->followed[k];
    }
    memcpy(camera->followed, ids, sizeof ids);
    if (any_stays && !camera->pan_asked) {
        camera->pan = (psi_countdown){REGROUP_FRAMES, REGROUP_FRAMES};
        camera->pan_asked = true;
    }
    return true;
}

static int32_t follow(psi_camera_axis *it, const rules *by, const int32_t *places, size_t count,
                      bool afresh) {
    int32_t low = 0, high = 0;
    for (size_t i = 1; i < count; i++) {
        const int32_t away = step_between(places[0], places[i], PS_MAX_COORD);
        low = psi_min(low, away);
        high = psi_max(high, away);
    }
    /* Two who run side by side take their steps in different frames, which the slack takes up. */
    const int32_t middle = (low + high) / 2, reach = by->size * 3 / 8;
    it->spread = afresh ? middle : psi_clamp(it->spread, middle - 1, middle + 1);
    const int32_t moved = afresh ? 0 : step_between(it->first, places[0], by->size);
    it->lead = afresh ? 0 : psi_clamp(it->lead + moved, -by->look_ahead, by->look_ahead);
    it->first = places[0];

    const int32_t centred = it->first - by->size / 2, zone = afresh ? 0 : by->zone / 2;
    const int32_t aim = centred + it->spread + it->lead, leash = psi_max(reach, zone);
    return psi_clamp(psi_clamp(it->goal, aim - zone, aim + zone), centred - leash, centred + leash);
}

/* What is left of a pan, which starts and ends gently. */
static int32_t pan_left(int32_t whole, psi_countdown pan) {
    if (!pan.left) return 0;
    const double part = (double)pan.left / pan.frames;
    return (int32_t)psi_nearest(whole * part * part * (3 - 2 * part));
}

static void aim(ps_world *world, psi_camera *camera) {
    const ps_instance *targets[PS_MAX_TARGETS];
    const size_t count = find_targets(world, targets);
    const bool afresh = regroup(world, camera, targets, count);
    const ps_rect room = ps_room_bounds(world);
    if (!camera->placed) camera->pan.left = 0;
    camera->pan.left -= camera->pan.left > 0;
    for (int32_t axis = 0; axis < 2; axis++) {
        psi_camera_axis *it = &camera->axes[axis];
        const rules by = rules_along(world, room, axis);
        int32_t places[PS_MAX_TARGETS];
        for (size_t i = 0; i < count; i++)
            places[i] = psi_coord(axis ? targets[i]->y : targets[i]->x) + it->middles[i];
        /* A view that changes size keeps its middle. */
        const int32_t shrunk = camera->placed ? (it->size - by.size) / 2 : 0;
        it->goal = camera->placed ? it->goal + shrunk : 0;
        if (count) it->goal = follow(it, &by, places, count, afresh);
        if (camera->settings.fixed) it->goal = by.point - by.size / 2;
        it->goal = keep_inside(it->goal, by.size, &by);
        if (!count) it->first = it->goal + by.size / 2;
        if (camera->pan_asked) it->pan = step_between(it->goal, it->start + shrunk, PS_MAX_COORD);
        it->start = confine(it->goal + pan_left(it->pan, camera->pan), by.size, by.room);
        it->size = by.size;
    }
    camera->placed = true;
    camera->pan_asked = false;
}

void psi_move_camera(ps_world *world) {
    psi_camera *camera = &world->state.camera;
    aim(world, camera);
    camera->shake.left -= camera->shake.left > 0;
}

void psi_place_camera(ps_world *world) {
    if (!world->state.camera.placed) aim(world, &world->state.camera);
}

void psi_camera_enter_room(psi_camera *camera) {
    camera->placed = camera->settings.fixed = false;
    camera->settings.area = (ps_rect){0};
    camera->settings.x = camera->settings.y = 0;
}

/* While a room is being entered, it is where it would go if nothing more changed. */
static psi_camera present(ps_world *world) {
    psi_camera camera = world->state.camera;
    if (!camera.placed) aim(world, &camera);
    return camera;
}

static int32_t shake_strength(const psi_camera *camera) {
    const psi_countdown shake = camera->shake;
    const int32_t left = psi_min(shake.left, shake.frames);
    return left ? (camera->shake_pixels * left + shake.frames - 1) / shake.frames : 0;
}

/* It swings from side to side, at another rate on each axis, by between half and all of it. */
static int32_t shake_along(const ps_world *world, int32_t axis) {
    const uint64_t frame = (uint64_t)world->state.frame;
    const int32_t most = shake_strength(&world->state.camera);
    const int32_t by = most - (int32_t)(psi_mix(frame, (uint64_t)axis) % (uint64_t)(most / 2 + 1));
    return frame >> axis & 1 ? by : -by;
}

ps_rect psi_view_of_size(ps_world *world, int32_t w, int32_t h) {
    const psi_camera camera = present(world);
    int32_t starts[2];
    for (int32_t axis = 0; axis < 2; axis++) {
        const psi_camera_axis *it = &camera.axes[axis];
        const rules by = rules_along(world, ps_room_bounds(world), axis);
        const int32_t size = axis ? h : w;
        /* A smaller view has the target at the same part of the way across, so as not to lose it.
         */
        const int32_t pivot =
            size < it->size ? psi_clamp(it->first, it->start, it->start + it->size) - it->start
                            : it->size / 2;
        const int32_t start = it->start + (int32_t)((int64_t)pivot * (it->size - size) / it->size);
        starts[axis] = confine(start, size, by.room) + shake_along(world, axis);
    }
    return (ps_rect){starts[0], starts[1], w, h};
}

ps_camera *ps_world_camera(ps_world *world) { return &world->state.camera.settings; }

ps_rect ps_view(ps_world *world) {
    const psi_camera camera = present(world);
    const psi_camera_axis *x = &camera.axes[0], *y = &camera.axes[1];
    return (ps_rect){x->start, y->start, x->size, y->size};
}

ps_rect ps_shaken_view(ps_world *world) {
    return psi_rect_at(ps_view(world), shake_along(world, 0), shake_along(world, 1));
}

bool ps_in_view(ps_world *world, const ps_instance *instance) {
    return psi_is_within(world, instance, ps_view(world));
}

void ps_camera_pan(ps_world *world, int32_t frames) {
    if (!psi_may_change(world, "ps_camera_pan")) return;
    frames = psi_clamp(frames, 0, MAX_FRAMES);
    world->state.camera.pan = (psi_countdown){frames, frames};
    world->state.camera.pan_asked = true;
}

void ps_camera_shake(ps_world *world, int32_t pixels, int32_t frames) {
    psi_camera *camera = &world->state.camera;
    if (!psi_may_change(world, "ps_camera_shake") || frames < 1 || pixels < shake_strength(camera))
        return;
    /* The end of this frame counts it down once before it is seen. */
    frames = psi_min(frames, MAX_FRAMES);
    camera->shake = (psi_countdown){frames, frames + 1};
    camera->shake_pixels = psi_min(pixels, MAX_SHAKE);
}

uint64_t psi_camera_hash(const psi_camera *camera) {
    const ps_camera *it = &camera->settings;
    const int32_t numbers[] = {it->w,
                               it->h,
                               it->dead_zone_w,
                               it->dead_zone_h,
                               it->look_ahead_x,
                               it->look_ahead_y,
                               it->area.x,
                               it->area.y,
                               it->area.w,
                               it->area.h,
                               it->fixed,
                               it->x,
                               it->y,
                               camera->pan.left,
                               camera->shake.left,
                               camera->shake_pixels};
    uint64_t hash = 0, any = 0;
    for (size_t i = 0; i < PSI_COUNT(numbers) + PS_MAX_TARGETS; i++) {
        const uint64_t value =
            i < PS_MAX_TARGETS ? it->targets[i] : (uint32_t)numbers[i - PS_MAX_TARGETS];
        hash = psi_mix(hash, value);
        any |= value;
    }
    if (!any) return 0;
    return psi_mix(psi_mix(hash, (uint32_t)camera->axes[0].start), (uint32_t)camera->axes[1].start);
}
