/* The ratios that the engine is held to. With an argument, only the race of that name runs. */
#include "race.h"

static entrant in_engine(const char *name, crowd plan) {
    return (entrant){.name = name, .by = &engine, .plan = plan};
}

static double cost(const entrant *it, const entrant *base) { return it->body_ns / base->body_ns; }

static void same_ending(const entrant *a, const entrant *b) {
    if (a->digest != b->digest) give_up("two runs that should agree end in different places");
}

static void against_row_loop(void) {
    const crowd plan = standard_crowd(PS_CLASSIC);
    entrant all[] = {in_engine("classic", plan),
                     in_engine("smooth", standard_crowd(PS_SMOOTH)),
                     {.name = "tight row loop", .by = &tight_loop, .plan = plan},
                     {.name = "row loop as tutorials write it", .by = &literal_loop, .plan = plan}};
    race("The crowd", all, COUNT(all), CROWD_FRAMES);
    same_ending(&all[0], &all[2]);
    same_ending(&all[0], &all[3]);
    report_at_least("classic against the tight row loop", cost(&all[2], &all[0]), 6, 9);
    report_at_least("smooth against the tight row loop", cost(&all[2], &all[1]), 6, 9);
    report_at_least("classic against the tutorials' row loop", cost(&all[3], &all[0]), 0, 0);
}

static void fast_against_plain(const char *what, crowd plan) {
    plan.bodies = 1000;
    entrant all[] = {in_engine("fast path", plan), in_engine("plain loop", plan)};
    all[1].plan.plain = true;
    race(what, all, COUNT(all), CROWD_FRAMES / 2);
    same_ending(&all[0], &all[1]);
    report_at_least("the fast path against the engine's plain loop", cost(&all[1], &all[0]), 0, 0);
}

static void against_plain(void) {
    crowd plan = standard_crowd(PS_SMOOTH);
    fast_against_plain("Classic", standard_crowd(PS_CLASSIC));
    fast_against_plain("Smooth", plan);
    plan.ledges = true;
    fast_against_plain("Smooth, with one-way platforms", plan);
    plan.many_sizes = plan.craters = true;
    plan.blocks = 200;
    fast_against_plain("Smooth, with those, blocks, craters and 500 sizes", plan);
}

static void against_chipmunk(void) {
#ifdef HAVE_CHIPMUNK
    crowd plan = standard_crowd(PS_SMOOTH);
    plan.bodies = 1000;
    entrant all[] = {in_engine("smooth", plan),
                     {.name = "Chipmunk", .by = &chipmunk, .plan = plan}};
    race("Against a rigid-body engine", all, COUNT(all), CROWD_FRAMES);
    report_at_least("smooth against Chipmunk", cost(&all[1], &all[0]), 15, 50);
#else
    puts("\nChipmunk was not found at configuration, so it is not measured.");
#endif
}

static void many_bodies(void) {
    entrant all[] = {in_engine("few", standard_crowd(PS_SMOOTH)),
                     in_engine("many", standard_crowd(PS_SMOOTH))};
    all[0].plan.bodies = 1000;
    all[1].plan.bodies = 100000;
    race("More bodies", all, COUNT(all), CROWD_FRAMES);
    report_at_most("cost at 100,000 bodies against 1,000", cost(&all[1], &all[0]), "x", 1.5, 1.1);
}

static void against_standard(const char *what, crowd plan, double must, double aim) {
    entrant all[] = {in_engine("without", standard_crowd(PS_SMOOTH)), in_engine("with", plan)};
    char label[80];
    race(what, all, COUNT(all), CROWD_FRAMES);
    snprintf(label, sizeof label, "cost with %s", what);
    report_at_most(label, cost(&all[1], &all[0]), "x", must, aim);
}

static void blocks(void) {
    crowd plan = standard_crowd(PS_SMOOTH);
    plan.blocks = 200;
    against_standard("200 moving blocks among the bodies", plan, 2, 1.3);
    plan.overhead = true;
    against_standard("200 moving blocks overhead", plan, 2, 1.3);
}

static void craters(void) {
    crowd plan = standard_crowd(PS_SMOOTH);
    plan.craters = true;
    against_standard("1 crater a frame", plan, 3, 1.5);
}

static void sizes(void) {
    crowd plan = standard_crowd(PS_SMOOTH);
    plan.many_sizes = true;
    against_standard("500 mask sizes", plan, 3, 1.5);
}

static void collisions(void) {
    const crowd few = {.width = 4096, .bodies = 5000, .collisions = true};
    const crowd many = {.width = 40960, .bodies = 50000, .collisions = true};
    entrant all[] = {in_engine("in the room", few), in_engine("in one ten times as wide", many)};
    race("Collision events among all bodies", all, COUNT(all), CROWD_FRAMES / 10);
    report_at_most("cost at 50,000 colliding bodies against 5,000", cost(&all[1], &all[0]), "x",
                   1.5, 1.1);
}

int main(int argc, char **argv) {
    static const bench_row races[] = {
        {"row-loop", against_row_loop}, {"plain", against_plain}, {"chipmunk", against_chipmunk},
        {"bodies", many_bodies},        {"blocks", blocks},       {"collisions", collisions},
        {"craters", craters},           {"sizes", sizes}};
    return run_rows(argc, argv, races, COUNT(races));
}
