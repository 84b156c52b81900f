/* What a walker costs with one thing changed, against a plain one in the same run. */
#include "race.h"

enum { FRAMES = 2000, FEW_FRAMES = 600, MOST_VARIANTS = 5, CHECKED_BODIES = 40 };

typedef struct {
    const char *name;
    crowd plan; /* what it has that the standard crowd has not */
} variant;

static entrant enter(const char *name, crowd plan) {
    const crowd standard = standard_crowd(plan.mover);
    plan.width = standard.width;
    if (!plan.bodies) plan.bodies = standard.bodies;
    return (entrant){.name = name, .by = &engine, .plan = plan};
}

static uint64_t ending(crowd plan, bool plain) {
    plan.bodies = CHECKED_BODIES;
    plan.plain = plain;
    void *state = engine.start(&plan);
    for (int32_t frame = 0; frame < FEW_FRAMES; frame++) engine.step(state);
    return engine.finish(state);
}

static void against_walker(const char *title, const variant *variants, size_t count, double must,
                           double aim) {
    const crowd first = variants->plan;
    entrant all[1 + MOST_VARIANTS] = {
        enter("plain walker", (crowd){.bodies = first.bodies, .hop = first.hop})};
    for (size_t i = 0; i < count; i++) all[1 + i] = enter(variants[i].name, variants[i].plan);
    race(title, all, 1 + count, FRAMES);
    for (const entrant *it = all + 1; it <= all + count; it++) {
        char label[80];
        if (ending(it->plan, false) != ending(it->plan, true))
            give_up("the fast path and the plain loop end in different places");
        snprintf(label, sizeof label, "%s, against a plain walker", it->name);
        report_at_most(label, it->body_ns / all->body_ns, "x", must, aim);
    }
}

static void options(void) {
    const variant all[] = {
        {"top_down", {.option = {"top_down", true}}},
        {"top_down with no gravity", {.option = {"top_down", true}, .weightless = true}},
        {"gaps", {.option = {"gaps", PS_GAPS_FALL}}},
        {"climb=8", {.option = {"climb", 8}}},
        {"one-way ramps", {.ramps = true}}};
    against_walker("Options", all, COUNT(all), 5, 2);
}

static void slopes(void) {
    const variant all[] = {{"uphill", {.option = {"uphill", 1}}},
                           {"slide_angle", {.option = {"slide_angle", 50}}},
                           {"centre_foot", {.option = {"centre_foot", true}}}};
    against_walker("Options for slopes", all, COUNT(all), 5, 2);
}

static void player(void) {
    against_walker("Players", &(variant){"player", {.players = true}}, 1, 5, 2);
}

static void gravity(void) {
    const variant all[] = {{"gravity up", {.gravity = PS_GRAVITY_UP}},
                           {"gravity left", {.gravity = PS_GRAVITY_LEFT}}};
    against_walker("Turned gravity", all, COUNT(all), 5, 2);
}

static void material(void) {
    against_walker("Materials", &(variant){"mud", {.mud = true}}, 1, 5, 2);
}

static void steady(void) {
    against_walker("Steady", &(variant){"steady", {.option = {"steady", true}}}, 1, 5, 2);
}

/* Each wall costs a little in each frame, so the ratio depends on how many walkers share that. */
static void walls(void) {
    const variant many = {"10,000 among walls", {.instances = true}};
    const variant few = {"1,000 among walls", {.instances = true, .bodies = 1000}};
    against_walker("A level built of instances", &many, 1, 3, 1.5);
    against_walker("The same with fewer walkers", &few, 1, 0, 0);
}

/* In the air for half of the time, as the walker that they are compared with is. */
static void hopping(void) {
    const variant all[] = {
        {"hopping, gaps", {.bodies = 2000, .hop = 64, .option = {"gaps", PS_GAPS_FALL}}},
        {"hopping, slide_angle", {.bodies = 2000, .hop = 64, .option = {"slide_angle", 50}}},
        {"hopping, centre_foot", {.bodies = 2000, .hop = 64, .option = {"centre_foot", true}}}};
    against_walker("Bodies that jump", all, COUNT(all), 0, 0);
}

/* Where a cache has the least to give: shapes that do not last, and ground that is walked once. */
static void against_plain(void) {
    const variant all[] = {
        {"turning by whole degrees", {.bodies = 50, .spin = 1}},
        {"turning to ever new angles", {.bodies = 50, .spin = 0.7071}},
        {"one walker", {.bodies = 1}},
        {"one with centre_foot", {.bodies = 1, .option = {"centre_foot", true}}},
        {"one with slide_angle, hopping", {.bodies = 1, .hop = 40, .option = {"slide_angle", 50}}},
        {"ten among craters", {.bodies = 10, .craters = true}},
        {"200 with gaps among blocks",
         {.bodies = 200, .blocks = 200, .option = {"gaps", PS_GAPS_FALL}}},
        {"ten among walls", {.bodies = 10, .instances = true}}};
    for (const variant *it = all; it < all + COUNT(all); it++) {
        char label[80];
        entrant pair[] = {enter("fast path", it->plan), enter("plain loop", it->plan)};
        pair[1].plan.plain = true;
        race(it->name, pair, COUNT(pair), FEW_FRAMES);
        if (pair[0].digest != pair[1].digest)
            give_up("the fast path and the plain loop end in different places");
        snprintf(label, sizeof label, "%s, against --plain", it->name);
        report_at_most(label, pair[0].body_ns / pair[1].body_ns, "x", 1.1, 1);
    }
}

int main(int argc, char **argv) {
    static const bench_row rows[] = {
        {"options", options}, {"slopes", slopes},     {"player", player},
        {"gravity", gravity}, {"material", material}, {"steady", steady},
        {"walls", walls},     {"hopping", hopping},   {"against-plain", against_plain}};
    return run_rows(argc, argv, rows, COUNT(rows));
}
