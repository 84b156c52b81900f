/* Which runs to make next. An open question (the goal, a pickup, a group that is not safe, or a
 * patch that may lead somewhere new) gets as many frames again as it has had, until it is answered
 * or has had its fill. Efforts are in frames, so that a seed gives one result. */
#include "audit/parts.h"

#include <stdlib.h>

enum {
    GOAL_EFFORT = 8000000,
    PICKUP_EFFORT = 2000000,
    TRAP_EFFORT = 500000,
    ESCAPE_EFFORT = 150000,
    EFFORT_AN_ANCHOR = 2000, /* more for each in a group */
    PATCH_EFFORT = 10000,
    SPARE_EFFORT = 600000, /* shared among the patches, so that a small level has more on each */
    LEAST_BUDGET = 2000,
    LEAST_SHARE = 64000, /* of a round, for each aim that has a question open */
    RUNS_A_QUESTION = 8, /* in one round */
    MOST_RETURNS = 6,
    LONGEST_SCRIPT = 36000,
    FARTHEST = 1 << 28
};

typedef struct {
    int64_t effort, fill;
    int32_t subject; /* the number of a pickup, a group or an anchor */
    int32_t least_runs;
} question;

typedef PSI_ARRAY(question) questions;

typedef struct {
    psi_audit *audit;
    psi_graph *graph;
    const psi_groups *groups;
    questions open[PSI_AIMS];
} planner;

static int64_t scaled(const psi_audit *audit, int64_t frames) {
    return (int64_t)((double)frames * audit->effort);
}

static int64_t group_fill(const psi_audit *audit, const psi_group *group) {
    const int64_t least = group->kind == PSI_TRAPPED ? TRAP_EFFORT : ESCAPE_EFFORT;
    return scaled(audit, least) + (int64_t)group->size * EFFORT_AN_ANCHOR;
}

bool psi_goal_is_settled(const psi_audit *audit) {
    return audit->goal_reached || audit->goal_effort >= scaled(audit, GOAL_EFFORT);
}

double psi_pickup_progress(const psi_audit *audit, const psi_pickup *pickup) {
    return (double)pickup->effort / (double)scaled(audit, PICKUP_EFFORT);
}

double psi_group_progress(const psi_audit *audit, const psi_group *group) {
    return (double)group->effort / (double)group_fill(audit, group);
}

static int32_t below(const planner *it, int32_t bound) {
    return (int32_t)(psi_next_random(&it->audit->random) % (uint64_t)bound);
}

static bool ask(planner *it, psi_aim aim, question asked) {
    return asked.effort >= asked.fill || PSI_PUSH(it->open[aim], asked, &it->audit->error);
}

static int32_t subgoals_at(const psi_graph *graph, size_t anchor) {
    return psi_visit_at(graph, anchor, PSI_RICHEST)->subgoals;
}

/* Each patch is asked about at its least tried anchor. When all have had their fill, one that has
 * since been reached with more picked up gets another run, since that may open a door. */
static bool ask_about_patches(planner *it, bool returning) {
    const psi_graph *graph = it->graph;
    int32_t *chosen = psi_alloc(graph->patches.count + 1, sizeof(int32_t), &it->audit->error);
    for (size_t i = 0; chosen && i < graph->anchors.count; i++) {
        const psi_anchor *anchor = &graph->anchors.items[i];
        if (anchor->patch < 0) continue;
        int32_t *best = &chosen[anchor->patch]; /* plus one */
        if (!*best || (returning ? subgoals_at(graph, i) > subgoals_at(graph, (size_t)*best - 1)
                                 : anchor->runs < graph->anchors.items[*best - 1].runs))
            *best = (int32_t)i + 1;
    }
    bool ok = chosen != NULL;
    const int64_t fill =
        scaled(it->audit, PATCH_EFFORT + SPARE_EFFORT / ((int64_t)graph->patches.count + 1));
    for (size_t i = 0; ok && i < graph->patches.count; i++) {
        const psi_anchor_patch *patch = &graph->patches.items[i];
        question asked = {patch->effort, fill, chosen[i] - 1, 1};
        if (returning && patch->returns < MOST_RETURNS &&
            subgoals_at(graph, (size_t)asked.subject) > patch->subgoals)
            asked.effort = 0;
        ok = ask(it, PSI_FOR_FRONTIER, asked);
    }
    free(chosen);
    return ok;
}

static bool ask_about_pickups(planner *it) {
    const psi_audit *audit = it->audit;
    bool *entered = psi_rooms_entered(audit, &it->audit->error);
    bool ok = entered != NULL;
    for (size_t i = 0; ok && i < audit->pickups.count; i++) {
        const psi_pickup *pickup = &audit->pickups.items[i];
        ok = pickup->collected || !entered[pickup->room] ||
             ask(it, PSI_FOR_PICKUP,
                 (question){pickup->effort, scaled(audit, PICKUP_EFFORT), (int32_t)i, 1});
    }
    free(entered);
    return ok;
}

static bool ask_all(planner *it) {
    const psi_audit *audit = it->audit;
    const question goal = {audit->goal_effort, scaled(audit, GOAL_EFFORT), 0, 2};
    if (!(audit->goal_reached || ask(it, PSI_FOR_GOAL, goal)) || !ask_about_patches(it, false))
        return false;
    const bool explored = !it->open[PSI_FOR_FRONTIER].count;
    if (explored && !ask_about_patches(it, true)) return false;
    /* Until then, most of what is unsafe or not collected has only not been come to yet. */
    if (!audit->goal_reached && !explored && audit->goal_effort < goal.fill / 32) return true;
    for (size_t i = 0; i < it->groups->all.count; i++) {
        const psi_group *group = &it->groups->all.items[i];
        if (!ask(it, PSI_FOR_RESCUE,
                 (question){group->effort, group_fill(audit, group), (int32_t)i, group->size / 4}))
            return false;
    }
    return ask_about_pickups(it);
}

/* Where an anchor ranks for some use, least first; FARTHEST when it will not do. */
typedef double ranking(const planner *it, size_t anchor, const psi_audit_run *run);

/* One at random of those within `slack` of the first; -1 with none. */
static int32_t pick(const planner *it, ranking *rank, const psi_audit_run *run, double slack) {
    double least = FARTHEST;
    for (size_t i = 0; i < it->graph->anchors.count; i++) least = fmin(least, rank(it, i, run));
    int32_t chosen = -1, count = 0;
    for (size_t i = 0; least < FARTHEST && i < it->graph->anchors.count; i++)
        if (rank(it, i, run) <= least + slack && !below(it, ++count)) chosen = (int32_t)i;
    return chosen;
}

static double by_distance(const planner *it, size_t anchor, const psi_audit_run *run) {
    const psi_spot *spot = psi_spot_at(it->graph, anchor);
    const bool usable = spot->patch && spot->room == run->target_room;
    return usable ? psi_between(spot->at, run->target) : FARTHEST;
}

static double by_safe_distance(const planner *it, size_t anchor, const psi_audit_run *run) {
    return it->graph->anchors.items[anchor].safe ? by_distance(it, anchor, run) : FARTHEST;
}

static double by_goal(const planner *it, size_t anchor, const psi_audit_run *run) {
    (void)run;
    const psi_visit *visit = psi_visit_at(it->graph, anchor, PSI_RICHEST);
    return visit->spot.patch && anchor ? visit->distance : FARTHEST;
}

static double by_subgoals(const planner *it, size_t anchor, const psi_audit_run *run) {
    (void)run;
    return psi_spot_at(it->graph, anchor)->patch ? -subgoals_at(it->graph, anchor) : FARTHEST;
}

static double by_runs(const planner *it, size_t anchor, const psi_audit_run *run) {
    const bool in_group = it->groups->of[anchor] == it->groups->of[run->anchor];
    return in_group ? it->graph->anchors.items[anchor].runs : FARTHEST;
}

/* Mostly a little, and now and then a long way, for what needs a run-up or a way round. */
static double some_slack(const planner *it) { return 24 << below(it, 1 + below(it, 7)); }

static void aim_at(psi_audit_run *run, int32_t room, psi_ivec target) {
    run->has_target = true;
    run->target_room = room;
    run->target = target;
}

static void plan_rescue(const planner *it, psi_audit_run *run, const psi_group *group) {
    run->anchor = group->end;
    /* Its end is what gets reported, so that has the most runs. */
    if (!group->effort || below(it, 3)) run->anchor = pick(it, by_runs, run, 0);
    const psi_spot *spot = psi_spot_at(it->graph, (size_t)run->anchor);
    aim_at(run, spot->room, spot->exit);
    const int32_t safe = below(it, 6) ? pick(it, by_safe_distance, run, some_slack(it)) : -1;
    run->has_target = safe >= 0;
    if (safe >= 0) run->target = psi_spot_at(it->graph, (size_t)safe)->at;
}

/* True for a run that is there for the richest visit. */
static bool plan_frontier(const planner *it, psi_audit_run *run, question asked) {
    run->anchor = asked.subject;
    const psi_spot *spot = psi_spot_at(it->graph, (size_t)run->anchor);
    const int32_t reach = it->audit->cell * (8 << below(it, 3));
    const int32_t dx = below(it, 2 * reach) - reach, dy = below(it, 2 * reach) - reach;
    aim_at(run, spot->room, (psi_ivec){spot->at.x + dx, spot->at.y + dy});
    psi_anchor_patch *patch =
        &it->graph->patches.items[it->graph->anchors.items[run->anchor].patch];
    const bool returning = patch->effort >= asked.fill, rich = returning || !below(it, 3);
    patch->returns += returning;
    if (rich)
        patch->subgoals = psi_max(patch->subgoals, subgoals_at(it->graph, (size_t)run->anchor));
    return rich;
}

static psi_audit_run plan_run(const planner *it, psi_aim aim, question asked, int64_t budget) {
    psi_audit_run run = {aim, .budget = budget, .seed = psi_next_random(&it->audit->random)};
    bool rich = below(it, 2);
    if (aim == PSI_FOR_GOAL) {
        const int32_t way = below(it, 6);
        run.anchor = way > 2 ? pick(it, by_goal, &run, some_slack(it))
                     : way   ? pick(it, by_subgoals, &run, way - 1)
                             : 0;
        rich = way && (way < 5 || rich);
    } else if (aim == PSI_FOR_PICKUP) {
        const psi_pickup *pickup = &it->audit->pickups.items[run.pickup = asked.subject];
        aim_at(&run, pickup->room, pickup->at);
        run.anchor = pick(it, by_distance, &run, some_slack(it));
    } else if (aim == PSI_FOR_RESCUE) {
        plan_rescue(it, &run, &it->groups->all.items[asked.subject]);
    } else {
        rich = plan_frontier(it, &run, asked);
    }
    run.anchor = psi_max(run.anchor, 0);
    psi_anchor *anchor = &it->graph->anchors.items[run.anchor];
    run.visit = anchor->visits[rich ? PSI_RICHEST : PSI_QUICKEST];
    anchor->runs++;
    return run;
}

static int64_t budget_for(psi_aim aim, question asked) {
    const int64_t least = aim == PSI_FOR_GOAL ? 4 * LEAST_BUDGET : LEAST_BUDGET;
    /* Patches are many, so one run for each keeps the threads busy. */
    const int64_t budget = asked.effort / (aim == PSI_FOR_FRONTIER ? 2 : RUNS_A_QUESTION);
    return budget > least ? budget : least;
}

static int by_effort(const void *first, const void *second) {
    const question *a = first, *b = second;
    return a->effort != b->effort ? (a->effort > b->effort) - (a->effort < b->effort)
                                  : (a->subject < b->subject) - (a->subject > b->subject);
}

static bool plan_aim(const planner *it, psi_aim aim, int64_t share, psi_audit_runs *runs) {
    for (size_t i = 0; share > 0 && i < it->open[aim].count; i++) {
        const question asked = it->open[aim].items[i];
        const int64_t budget = budget_for(aim, asked);
        int64_t count = asked.effort / budget;
        if (count < asked.least_runs) count = asked.least_runs;
        if (count > RUNS_A_QUESTION) count = RUNS_A_QUESTION;
        if (count < 1 || aim == PSI_FOR_FRONTIER) count = 1;
        for (int64_t left = asked.fill - asked.effort; count > 0 && left > 0; count--) {
            if (!PSI_PUSH(*runs, plan_run(it, aim, asked, budget), &it->audit->error)) return false;
            left -= budget;
            share -= budget;
        }
    }
    return true;
}

bool psi_plan_round(psi_audit *audit, const psi_groups *groups, psi_audit_runs *runs) {
    /* A route that the scene already has saves the search for one. */
    const int32_t scripted = psi_min(audit->scene->frames - audit->from, LONGEST_SCRIPT);
    if (!audit->runs && scripted > 0)
        return PSI_PUSH(*runs,
                        ((psi_audit_run){PSI_FOR_GOAL, .scripted = true, .budget = scripted}),
                        &audit->error);
    planner it = {.audit = audit, .graph = &audit->graph, .groups = groups};
    bool ok = ask_all(&it);
    /* The aims get like shares, so that a hopeless question starves no other. */
    int64_t share = LEAST_SHARE;
    for (psi_aim aim = 0; ok && aim < PSI_AIMS; aim++) {
        if (!it.open[aim].count) continue;
        qsort(it.open[aim].items, it.open[aim].count, sizeof(question), by_effort);
        const int64_t wanted = budget_for(aim, it.open[aim].items[0]) * RUNS_A_QUESTION / 2;
        if (wanted > share) share = wanted;
    }
    for (psi_aim aim = 0; ok && aim < PSI_AIMS; aim++) ok = plan_aim(&it, aim, share, runs);
    for (psi_aim aim = 0; aim < PSI_AIMS; aim++) free(it.open[aim].items);
    return ok;
}
