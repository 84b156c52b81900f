/* What an audit has to say: its findings, and how hard it looked. */
#include "audit/parts.h"

#include <stdlib.h>

/* With less of its fill than this, a question is only undecided. */
#define LEAST_PROGRESS 0.125

const char *const psi_flaw_names[PSI_FLAW_KINDS] = {"unreachable", "trapped", "escaped"};

const char *psi_figure(int64_t number, char text[PSI_FIGURE_SIZE]) {
    char *at = text + PSI_FIGURE_SIZE;
    *--at = '\0';
    for (int32_t digits = 0; number || !digits; digits++, number /= 10) {
        if (digits && digits % 3 == 0) *--at = ',';
        *--at = (char)('0' + number % 10);
    }
    return at;
}

/* "(8, 16) in cave". A scene's own room has no name worth giving. */
static void name_place(const psi_audit *audit, const psi_finding *finding, char *text,
                       size_t size) {
    const ps_assets *assets = audit->scene->assets;
    const bool named =
        (size_t)finding->room < assets->view.rooms || finding->room != audit->scene->room;
    snprintf(text, size, "(%d, %d)%s%.100s", finding->at.x, finding->at.y, named ? " in " : "",
             named ? assets->room_names.list.items[finding->room] : "");
}

static bool add_goal(psi_audit *audit) {
    char figure[PSI_FIGURE_SIZE];
    psi_finding it = {PSI_UNREACHABLE, psi_spot_at(&audit->graph, 0)->room, .anchor = -1};
    snprintf(it.text, sizeof it.text, "the goal, '%.400s', never held in %s frames",
             audit->scene->goal.text, psi_figure(psi_audit_frames(audit), figure));
    return PSI_PUSH(audit->findings, it, &audit->error);
}

static bool add_pickup(psi_audit *audit, const psi_pickup *pickup) {
    char figure[PSI_FIGURE_SIZE], place[160];
    psi_finding it = {PSI_UNREACHABLE,
                      pickup->room,
                      pickup->at,
                      {pickup->at.x, pickup->at.y, 1, 1},
                      .anchor = -1};
    name_place(audit, &it, place, sizeof place);
    snprintf(it.text, sizeof it.text, "%s, at %s, was never collected, with %s frames aimed at it",
             pickup->label, place, psi_figure(pickup->effort, figure));
    return PSI_PUSH(audit->findings, it, &audit->error);
}

static bool add_group(psi_audit *audit, const psi_group *group) {
    static const char *const events[] = {[PSI_HERO_STANDS] = "gets to",
                                         [PSI_HERO_IS_GONE] = "is destroyed at",
                                         [PSI_HERO_IS_OUT] = "leaves the room at",
                                         [PSI_HERO_IS_EMBEDDED] = "gets into a wall at"};
    char figure[PSI_FIGURE_SIZE], place[160];
    const psi_spot *spot = psi_spot_at(&audit->graph, (size_t)group->end);
    psi_finding it = {group->kind, spot->room, spot->exit, group->box, .anchor = group->end};
    if (!psi_rect_has(it.box, it.at.x, it.at.y))
        it.box = psi_rect_at(audit->hero_box, it.at.x, it.at.y);
    size_t number = 1;
    for (size_t i = 0; i < audit->findings.count; i++)
        number += audit->findings.items[i].kind == it.kind;
    snprintf(it.file, sizeof it.file, "%s-%zu.scene", psi_flaw_names[it.kind], number);
    name_place(audit, &it, place, sizeof place);
    snprintf(it.text, sizeof it.text, "the hero %s %s, and %s frames from there found %s",
             events[spot->standing], place, psi_figure(group->effort, figure),
             audit->scene->deaths.count ? "no goal, restart or death" : "no goal or restart");
    return PSI_PUSH(audit->findings, it, &audit->error);
}

bool psi_list_findings(psi_audit *audit, const psi_groups *groups, bool early) {
    audit->findings.count = audit->undecided = 0;
    if (early && !psi_goal_is_settled(audit)) return true;
    bool *entered = psi_rooms_entered(audit, &audit->error);
    bool ok = entered && (audit->goal_reached || add_goal(audit));
    for (size_t i = 0; ok && i < audit->pickups.count; i++) {
        const psi_pickup *pickup = &audit->pickups.items[i];
        if (!pickup->collected && entered[pickup->room] &&
            (!early || psi_pickup_progress(audit, pickup) >= LEAST_PROGRESS))
            ok = add_pickup(audit, pickup);
    }
    for (psi_flaw_kind kind = PSI_TRAPPED; kind < PSI_FLAW_KINDS; kind++) {
        for (size_t i = 0; ok && i < groups->all.count; i++) {
            const psi_group *group = &groups->all.items[i];
            if (group->kind != kind || !psi_spot_at(&audit->graph, (size_t)group->end)->had_hero)
                continue;
            if (psi_group_progress(audit, group) >= LEAST_PROGRESS)
                ok = add_group(audit, group);
            else
                audit->undecided++;
        }
    }
    free(entered);
    return ok;
}

int64_t psi_audit_frames(const psi_audit *audit) {
    int64_t frames = 0;
    for (psi_aim aim = 0; aim < PSI_AIMS; aim++) frames += audit->frames[aim];
    return frames;
}

/* Of the rooms that were entered. */
static void count_pickups(const psi_audit *audit, size_t *collected, size_t *all) {
    bool *entered = psi_rooms_entered(audit, NULL);
    *collected = *all = 0;
    for (size_t i = 0; entered && i < audit->pickups.count; i++) {
        *collected += audit->pickups.items[i].collected;
        *all += audit->pickups.items[i].collected || entered[audit->pickups.items[i].room];
    }
    free(entered);
}

void psi_audit_summary(const psi_audit *audit, bool ended, char *text, size_t size) {
    static const char *const endings[] = {
        [PSI_SETTLED] =
            "A search proves no absence: more --effort or another --seed looks further.",
        [PSI_OUT_OF_TIME] =
            "Time ran out before it was done: more --seconds may change the result.",
        [PSI_FOUND_ONE] = "It stopped at the first finding."};
    char frames[PSI_FIGURE_SIZE], places[PSI_FIGURE_SIZE], pickups[80] = "", more[200] = "";
    size_t collected, all;
    count_pickups(audit, &collected, &all);
    if (all) snprintf(pickups, sizeof pickups, ", %zu of %zu pickups", collected, all);
    if (ended && audit->ending == PSI_OUT_OF_TIME && audit->undecided)
        snprintf(more, sizeof more, " Possible flaws left undecided: %zu.", audit->undecided);
    snprintf(text, size, "%s frames, %s places%s, goal %s%s%s%s",
             psi_figure(psi_audit_frames(audit), frames),
             psi_figure((int64_t)audit->graph.anchors.count, places), pickups,
             audit->goal_reached ? "reached" : "not reached",
             ended               ? ". "
             : audit->shortening ? "; shortening"
                                 : "",
             ended ? endings[audit->ending] : "", more);
}
