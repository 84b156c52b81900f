/* `explain`: the probes of a move, as text or as a page. */
#include "app/explain.h"
#include "app/commands.h"
#include "scene/solve.h"
#include "world/nearby.h"
#include "world/number.h"

enum { MAX_PAGE_FRAMES = 3600 };

typedef struct {
    const psi_arguments *arguments;
    const psi_scene *scene;
    ps_world *world;
    psi_account account;
    psi_output page;
    ps_error error;
} lecture;

static void print_motion(const char *when, ps_motion at) {
    char numbers[4][PSI_NUMBER_SIZE];
    printf("  %s: x=%d y=%d vx=%s vy=%s cx=%s cy=%s\n", when, at.x, at.y,
           psi_format_number(at.vx, numbers[0]), psi_format_number(at.vy, numbers[1]),
           psi_format_number(at.cx, numbers[2]), psi_format_number(at.cy, numbers[3]));
}

static void print_frame(const psi_explained *it) {
    char fact[PSI_SENTENCE_SIZE], sentence[PSI_SENTENCE_SIZE], heading[PSI_SENTENCE_SIZE];
    const psi_account *account = it->account;
    snprintf(heading, sizeof heading, "frame %lld: %.150s%s", (long long)it->frame, it->name,
             !account->probes.count         ? ""
             : account->mover == PS_CLASSIC ? ", classic mover"
                                            : ", smooth mover");
    psi_print_message(stdout, "", 0, heading);
    print_motion("before", it->before);
    for (size_t i = 0; i < account->probes.count; i++) {
        psi_probe_fact(&account->probes.items[i], fact);
        psi_probe_sentence(account, i, sentence);
        if (account->probes.items[i].kind == PS_PROBE_GATHER)
            printf("  %4zu  %s\n        %s\n", i + 1, fact, sentence);
        else
            printf("  %4zu  %-36s  %s\n", i + 1, fact, sentence);
    }
    if (!account->probes.count) puts("  it did not run a mover in this frame");
    if (account->cut_short)
        printf("  the account stops here, at its limit of %d probes\n", PSI_MAX_PROBES);
    print_motion("after", it->after);
}

static psi_slot *find_subject(lecture *it) {
    const char *name = it->arguments->instance;
    const int32_t number =
        name ? psi_names_find(&it->world->assets->instance_names, name) : it->scene->lesson.watched;
    psi_slot *slot = name || number >= 0 ? psi_named(it->world, number)
                                         : psi_protagonist(it->world, it->arguments->game->follow);
    psi_guess guess = {.wanted = name};
    char label[PSI_LABEL_SIZE];
    for (size_t i = 0; name && !slot && i < psi_all(it->world)->count; i++) {
        psi_slot *other = psi_all(it->world)->items[i];
        if (strcmp(psi_label(it->world, other, label), name) == 0) slot = other;
        if (other->name >= 0) psi_guess_offer(&guess, psi_label(it->world, other, label));
    }
    if (!slot && name && number < 0)
        psi_set_unknown(&guess, "instance", &it->error);
    else if (!slot)
        psi_set_error(&it->error, PS_ERROR_INPUT, "%.200s is not there at frame %lld",
                      name ? name : "a body to explain", (long long)ps_frame(it->world) + 1);
    return slot;
}

static bool explain_frame(lecture *it) {
    char label[PSI_LABEL_SIZE];
    const psi_slot *slot = find_subject(it);
    if (!slot) return false;
    const ps_id id = slot->self.id;
    psi_explained explained = {ps_frame(it->world) + 1, psi_label(it->world, slot, label),
                               &it->account, .before = psi_motion_of(&slot->self)};
    if (it->page.stream && explained.frame == it->arguments->frame)
        psi_page_begin(it->page.stream, it->scene->path, explained.name);
    psi_account_listen(&it->account, it->world, id);
    if (!psi_scene_step(it->scene, it->world, true, &it->error)) return false;
    slot = psi_lookup(it->world, id);
    const size_t count = it->account.probes.count;
    explained.after = slot    ? psi_motion_of(&slot->self)
                      : count ? it->account.probes.items[count - 1].from
                              : explained.before;
    if (it->page.stream) return psi_page_frame(it->page.stream, &explained, &it->error);
    print_frame(&explained);
    return true;
}

static bool explain_frames(lecture *it) {
    const psi_arguments *arguments = it->arguments;
    if (it->scene->frames && arguments->last_frame > it->scene->frames)
        return PSI_FAIL(&it->error, PS_ERROR_INPUT,
                        "frame %d is after the scene's last, which is %d", arguments->last_frame,
                        it->scene->frames);
    if (arguments->html && arguments->last_frame - arguments->frame >= MAX_PAGE_FRAMES)
        return PSI_FAIL(&it->error, PS_ERROR_LIMIT, "a page is limited to %d frames",
                        MAX_PAGE_FRAMES);
    it->world = psi_scene_start(it->scene, false, &it->error);
    bool ok =
        it->world && (!arguments->html || psi_output_open(&it->page, arguments->html, &it->error));
    for (int32_t frame = 1; ok && frame <= arguments->last_frame && !ferror(stdout); frame++)
        ok = frame < arguments->frame ? psi_scene_step(it->scene, it->world, true, &it->error)
                                      : explain_frame(it);
    if (!it->page.stream) return ok;
    psi_page_end(it->page.stream);
    if (!ok) psi_output_abandon(&it->page);
    return ok && psi_output_commit(&it->page, &it->error);
}

static psi_verdict explain(const psi_arguments *arguments, psi_scene *scene) {
    lecture it = {.arguments = arguments, .scene = scene};
    const bool ok = explain_frames(&it) || psi_fail_at(&it.error, scene->path, 0);
    psi_account_free(&it.account);
    ps_world_destroy(it.world);
    return ok ? PSI_PASSED : psi_complain(arguments, &it.error);
}

psi_verdict psi_explain_command(const psi_arguments *arguments) {
    if (arguments->frame < 0)
        return psi_misuse(arguments, "say which frame, with --frame N or --frame N..M");
    if (arguments->html && psi_has_extension(arguments->html, ".scene"))
        return psi_misuse(arguments, "--html takes the page's name, and '%.600s' is a scene's",
                          arguments->html);
    return psi_with_scene(arguments, explain);
}
