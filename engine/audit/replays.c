/* A short scene for each trap and escape. */
#include "audit/parts.h"
#include "os/messages.h"
#include "replay/rewrite.h"

#include <stdlib.h>

enum { SAME_WAY_OUT = 32 }; /* pixels */

typedef struct {
    psi_worker *worker;
    psi_spot end;
} shortener;

/* It judges a frame by itself, since a search goes back and forth. */
static void judge(void *context, ps_world *world) {
    const shortener *it = context;
    psi_spot spot = it->end;
    spot.room = world->state.room;
    spot.entry = world->state.goal.last_serial;
    const psi_frame_result outcome = psi_locate(it->worker->audit, world, &spot);
    const int32_t after = (int32_t)world->state.frame + 1;
    if (outcome >= PSI_DIES)
        world->state.goal.broken = after;
    else if (spot.standing == it->end.standing && spot.key == it->end.key &&
             psi_between(spot.at, it->end.at) <= SAME_WAY_OUT && !world->state.goal.met)
        world->state.goal.met = after;
}

static bool go_on(void *context, psi_progress progress) {
    (void)progress;
    return psi_worker_goes_on(((const shortener *)context)->worker);
}

typedef struct {
    psi_finding *findings;
    ps_error *errors;
} job;

static void find_route(psi_worker *worker, void *context, size_t number) {
    const job *all = context;
    const psi_audit *audit = worker->audit;
    const psi_graph *graph = &audit->graph;
    psi_finding *finding = &all->findings[number];
    if (finding->anchor < 0) return;
    const int32_t visit = graph->anchors.items[finding->anchor].visits[PSI_QUICKEST];
    shortener it = {worker, graph->visits.items[visit].spot};
    const psi_hooks hooks = {.judge = judge, .context = &it};
    psi_search search = {&audit->played,
                         audit->from,
                         audit->seed,
                         go_on,
                         .context = &it,
                         .hooks = &hooks,
                         .seat = audit->hero.seat,
                         .least_frames = audit->from};
    /* No frame shows where a hero that is gone went, or that one was teleported, so a harmless
     * route could pass for this one. */
    if (psi_route_between(graph, 0, visit, &search.route, &search.error) && search.route.count &&
        it.end.standing != PSI_HERO_IS_GONE && !it.end.teleported &&
        ps_world_restore(worker->world, graph->visits.items[0].snapshot, &search.error))
        psi_shorten(&search, worker->world, &audit->hero);
    finding->route = search.route;
    search.route = (psi_route){0};
    all->errors[number] = search.error;
    psi_search_free(&search);
}

bool psi_find_routes(psi_audit *audit, psi_worker *workers) {
    const size_t count = audit->findings.count;
    job all = {audit->findings.items, psi_alloc(count + 1, sizeof(ps_error), &audit->error)};
    if (all.errors) psi_share_work(workers, count, find_route, &all);
    for (size_t i = 0; all.errors && i < count; i++)
        if (all.errors[i].status != PS_OK) audit->error = all.errors[i];
    free(all.errors);
    return audit->error.status == PS_OK;
}

ps_world *psi_replay_finding(psi_audit *audit, const psi_finding *finding,
                             void (*each)(void *context, ps_world *world), void *context) {
    ps_world *world = psi_scene_start(&audit->played, false, &audit->error);
    bool ok = world != NULL;
    for (int32_t frame = 1; ok && frame <= audit->from + (int32_t)finding->route.count; frame++) {
        ok = frame <= audit->from
                 ? psi_scene_step(&audit->played, world, true, &audit->error)
                 : psi_scene_step_as(&audit->played, world, audit->hero.seat,
                                     finding->route.items[frame - audit->from - 1], &audit->error);
        if (ok && each) each(context, world);
    }
    if (ok) return world;
    ps_world_destroy(world);
    return NULL;
}

/* So that the scene fails once the flaw is mended. */
static void write_expectation(FILE *stream, const psi_audit *audit, ps_world *world) {
    const ps_instance *hero = psi_audited_hero(audit, world);
    if (!hero) return;
    char label[PSI_LABEL_SIZE], word[PSI_PATH_SIZE];
    const char *name = psi_label(world, hero, label);
    for (int32_t axis = 0; axis < 2; axis++) {
        fprintf(stream, "at %lld expect ", (long long)world->state.frame);
        snprintf(word, sizeof word, "%s.%c", name, "xy"[axis]);
        psi_write_word(stream, word);
        fprintf(stream, " == %d\n", axis ? hero->y : hero->x);
    }
}

static bool check_end(psi_audit *audit, const psi_finding *finding, ps_world *world) {
    const psi_spot *end = psi_spot_at(&audit->graph, (size_t)finding->anchor);
    const ps_instance *hero = psi_audited_hero(audit, world);
    return !hero || psi_between(psi_middle_of(world, hero), end->at) <= SAME_WAY_OUT ||
           PSI_FAIL(&audit->error, PS_ERROR_USAGE,
                    "a finding does not replay, so the game keeps state outside its world; 'test "
                    "--check' finds it");
}

static bool write_replay(psi_audit *audit, const psi_finding *finding, const char *path) {
    const psi_search search = {audit->scene, audit->from, .seat = audit->hero.seat,
                               .route = finding->route};
    const psi_rewrite how = {.last_frame = audit->from + (int32_t)finding->route.count};
    ps_world *world = psi_replay_finding(audit, finding, NULL, NULL);
    psi_output output;
    bool ok =
        world && check_end(audit, finding, world) && psi_output_open(&output, path, &audit->error);
    if (ok) {
        char text[sizeof finding->text];
        memcpy(text, finding->text, sizeof text);
        psi_make_plain(text);
        fprintf(output.stream, "# %s: %s.\n", psi_flaw_names[finding->kind], text);
        ok = psi_write_setup(output.stream, path, audit->scene, how, &audit->error);
        if (!ok) psi_output_abandon(&output);
    }
    if (ok) {
        psi_write_route_input(output.stream, &search);
        write_expectation(output.stream, audit, world);
        ok = psi_output_commit(&output, &audit->error);
    }
    ps_world_destroy(world);
    return ok;
}

bool psi_is_replay_name(const char *name) {
    for (psi_flaw_kind kind = PSI_TRAPPED; kind < PSI_FLAW_KINDS; kind++) {
        const size_t length = strlen(psi_flaw_names[kind]);
        if (strncmp(name, psi_flaw_names[kind], length) != 0 || name[length] != '-') continue;
        const size_t digits = strspn(name + length + 1, "0123456789");
        return digits && strcmp(name + length + 1 + digits, ".scene") == 0;
    }
    return false;
}

bool psi_write_replays(psi_audit *audit, const char *folder) {
    char path[2 * PSI_PATH_SIZE];
    psi_paths names = {0};
    bool ok = psi_list_folder(folder, &names, &audit->error);
    for (size_t i = 0; ok && i < audit->findings.count; i++) {
        const psi_finding *finding = &audit->findings.items[i];
        snprintf(path, sizeof path, "%s/%s", folder, finding->file);
        ok = !*finding->file || write_replay(audit, finding, path);
    }
    for (size_t i = 0; ok && i < names.count; i++) {
        bool stale = psi_is_replay_name(names.items[i]);
        for (size_t k = 0; k < audit->findings.count; k++)
            stale &= strcmp(audit->findings.items[k].file, names.items[i]) != 0;
        snprintf(path, sizeof path, "%s/%s", folder, names.items[i]);
        ok = !stale || psi_remove_file(path) || psi_fail_with_errno(path, "remove", &audit->error);
    }
    psi_paths_free(&names);
    return ok || psi_fail_at(&audit->error, audit->scene->path, 0);
}
