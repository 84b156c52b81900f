/* What balls and runners cost, against plain walkers and against Chipmunk. */
#include "movers.h"

enum { MOVERS = 400, MOVER_FRAMES = 1000, CHECK_FRAMES = 50 };

static double cost(const entrant *it, const entrant *base) { return it->body_ns / base->body_ns; }

static crowd crowd_of(int32_t bodies) {
    crowd plan = standard_crowd(PS_SMOOTH);
    plan.bodies = bodies;
    return plan;
}

static uint64_t ending_of(const simulator *by, bool plain) {
    crowd plan = crowd_of(MOVERS);
    plan.plain = plain;
    void *state = by->start(&plan);
    for (int32_t frame = 0; frame < CHECK_FRAMES; frame++) by->step(state);
    return by->finish(state);
}

static void against_walkers(const char *name, const simulator *one, const simulator *many) {
    entrant all[] = {
        {.name = "walkers", .by = &engine, .plan = crowd_of(MOVERS)},
        {.name = "one, for 400 times the frames", .by = one, .plan = crowd_of(MOVERS)},
        {.name = "400 in the room", .by = many, .plan = crowd_of(MOVERS)},
        {.name = "one walker, likewise", .by = &lone_walker, .plan = crowd_of(MOVERS)}};
    char label[80];
    snprintf(label, sizeof label, "A moving %s", name);
    race(label, all, COUNT(all), MOVER_FRAMES);
    if (ending_of(one, true) != ending_of(one, false) ||
        ending_of(many, true) != ending_of(many, false))
        give_up("the fast path and the plain loop end in different places");
    snprintf(label, sizeof label, "cost of a lone %s against a walker", name);
    /* What a frame costs whatever is in the room is taken off. */
    report_at_most(label, cost(&all[1], &all[0]) - cost(&all[3], &all[0]) + 1, "x", 25, 10);
    snprintf(label, sizeof label, "cost of a %s among 400 against a walker", name);
    report_at_most(label, cost(&all[2], &all[0]), "x", 25, 10);
}

static void runner_row(void) { against_walkers("runner", &lone_runner, &runners); }
static void ball_row(void) { against_walkers("ball", &lone_ball, &balls); }

static void pit_row(void) {
#ifdef HAVE_CHIPMUNK
    entrant all[] = {{.name = "balls", .by = &falling_pile, .plan = crowd_of(500)},
                     {.name = "Chipmunk", .by = &chipmunk_pile, .plan = crowd_of(500)}};
    race("Balls dropped in a pit", all, COUNT(all), 1800);
    report_at_most("cost of a pile against Chipmunk's", cost(&all[0], &all[1]), "x", 2, 0.1);
#else
    puts("\nChipmunk was not found at configuration, so it is not measured.");
#endif
}

static void sleeper_row(void) {
    entrant all[] = {{.name = "walkers", .by = &engine, .plan = crowd_of(100)},
                     {.name = "sleeping balls", .by = &sleeping_pile, .plan = crowd_of(100)}};
    race("A pile that is asleep", all, COUNT(all), CROWD_FRAMES);
    report_at_most("cost of a sleeping ball against a walker", cost(&all[1], &all[0]), "x", 2, 0.5);
}

int main(int argc, char **argv) {
    static const bench_row rows[] = {
        {"runners", runner_row}, {"balls", ball_row}, {"pit", pit_row}, {"sleepers", sleeper_row}};
    return run_rows(argc, argv, rows, COUNT(rows));
}
