/* What surfaces did to a ball. It goes a frame's way in equal short moves, and its velocity changes
 * only between them, so a change there while it heads into a surface is that surface's doing. */
#include "base/number.h"
#include "explain/contacts.h"
#include "explain/sentences.h"
#include "pixelstep/objects.h"
#include "pixelstep/rolling.h"

#include <math.h>

/* Less than this, in pixels a frame, is taken for no speed at all. */
static const double LEAST_SPEED = 0.005;

/* As in objects/rolling: further than this from the ball's own normal, a surface is a corner. */
static const double CORNER_COSINE = 0.85;

static double dot(ps_vec a, ps_vec b) { return a.x * b.x + a.y * b.y; }

static ps_vec unit(ps_vec a) {
    const double length = sqrt(dot(a, a));
    return length > 0 ? (ps_vec){a.x / length, a.y / length} : a;
}

/* What would stop a step of one pixel. */
static ps_contact feel(const psi_probe_log *probe_log, ps_motion at, psi_ivec way) {
    ps_move_options options = ps_default_move_options();
    ps_move_extras extras = ps_default_move_extras();
    options.layers = probe_log->options.layers;
    options.climb = options.escape = 0;
    extras.plain = true;
    const ps_rect box = psi_rect_at(probe_log->mask->box, at.x, at.y);
    const ps_move_report report =
        ps_mask_move_with(probe_log->solids, probe_log->mask,
                          &(ps_motion){at.x, at.y, way.x, way.y, 0, 0}, &options, &extras);
    ps_contact contact = way.x ? report.horizontal : report.vertical;
    const ps_vec radial = unit(
        (ps_vec){box.x + box.w / 2.0 - contact.point.x, box.y + box.h / 2.0 - contact.point.y});
    if (contact.hit && dot(radial, contact.normal) < CORNER_COSINE) contact.normal = radial;
    return contact;
}

/* Finds the one point and normal that stand for all that it heads into. */
static bool find_surface(const psi_probe_log *probe_log, psi_encounter *it) {
    static const psi_ivec ways[] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    int32_t count = 0;
    ps_vec points = {0, 0}, normals = {0, 0};
    for (size_t i = 0; i < PSI_COUNT(ways); i++) {
        const ps_contact side = feel(probe_log, it->from, ways[i]);
        if (!side.hit || dot((ps_vec){it->from.vx, it->from.vy}, side.normal) >= 0) continue;
        points = (ps_vec){points.x + side.point.x, points.y + side.point.y};
        normals = (ps_vec){normals.x + side.normal.x, normals.y + side.normal.y};
        count++;
    }
    if (count) it->point = (ps_vec){points.x / count, points.y / count};
    it->normal = unit(normals);
    return count > 0;
}

static psi_phrase number_phrase(double value) {
    psi_phrase phrase;
    psi_format_rounded(value, 100, phrase.text);
    return phrase;
}

static void add_vector(char *text, const char *words, ps_vec vector) {
    psi_add_words(text, "%s (%s, %s)", words, number_phrase(vector.x).text,
                  number_phrase(vector.y).text);
}

static void say(psi_encounter *it) {
    const ps_vec in = {it->from.vx, it->from.vy}, tangent = {-it->normal.y, it->normal.x};
    const double way = dot(in, tangent) < 0 ? -1 : 1, out = dot(it->velocity, it->normal);
    const psi_phrase into = number_phrase(-dot(in, it->normal));
    add_vector(it->fact, "normal", it->normal);
    add_vector(it->fact, "; velocity", in);
    add_vector(it->fact, " becomes", it->velocity);
    it->kind = out > LEAST_SPEED ? PSI_BOUNCES : PSI_ROLLS;
    if (it->kind == PSI_BOUNCES)
        psi_add_words(it->sentence,
                      "a bounce: it comes in at %s against the normal, and leaves at %s with it",
                      into.text, number_phrase(out).text);
    else
        psi_add_words(it->sentence,
                      "no bounce: the surface takes its speed of %s against the normal", into.text);
    psi_add_words(it->sentence, "; along the surface, %s becomes %s",
                  number_phrase(way * dot(in, tangent)).text,
                  number_phrase(way * dot(it->velocity, tangent)).text);
}

static bool note(psi_explained *it, size_t after, ps_motion at, ps_vec in, ps_vec out,
                 ps_error *error) {
    psi_encounter contact = {.after = after,
                             .from = {at.x, at.y, in.x, in.y, at.cx, at.cy},
                             .place = {at.x, at.y},
                             .velocity = out};
    const ps_vec change = {out.x - in.x, out.y - in.y};
    if (!(dot(change, change) > LEAST_SPEED * LEAST_SPEED) ||
        !find_surface(&it->probe_log, &contact) || dot(change, contact.normal) <= 0)
        return true;
    say(&contact);
    return PSI_PUSH(it->contacts, contact, error);
}

/* The velocity that the step event left it with. */
static ps_vec first_velocity(const psi_explained *it, const ps_instance *ball) {
    const ps_body *body = ps_vars(ball);
    ps_vec local = ps_to_local(&ball->move, (ps_vec){it->before.vx, it->before.vy});
    local.y = fmin(local.y + body->gravity, body->max_fall);
    return ps_from_local(&ball->move, local);
}

bool psi_find_bounces(psi_explained *it, ps_error *error) {
    const psi_probe_log *probe_log = &it->probe_log;
    const ps_instance *ball = psi_by_id(probe_log->world, probe_log->id);
    const ps_probe *probes = probe_log->probes.items;
    if (!ps_is(ball, &ps_ball_type) || probe_log->cut_short) return true;
    int32_t moves = 0;
    for (size_t i = 0; i < probe_log->probes.count; i++) moves += probes[i].kind == PS_PROBE_GATHER;
    ps_vec velocity = first_velocity(it, ball);
    for (size_t i = 0; i < probe_log->probes.count; i++) {
        if (probes[i].kind != PS_PROBE_GATHER) continue;
        size_t start = i;
        while (start && probes[start - 1].stage == PS_STAGE_ESCAPE) start--;
        const ps_vec next = {probes[i].from.vx * moves, probes[i].from.vy * moves};
        if (!note(it, start, probes[start].from, velocity, next, error)) return false;
        velocity = next;
    }
    return note(it, probe_log->probes.count, it->after, velocity,
                (ps_vec){it->after.vx, it->after.vy}, error);
}
