/* `learn`: the course, in a window or as a page. export/course.py makes the page from a pack of the
 * lessons, since it drives the compiler. */
#include "app/authoring/authoring.h"
#include "base/number.h"
#include "explain/lessons.h"
#include "os/pack.h"
#include "os/process.h"

#include <errno.h>
#include <stdlib.h>

#define SCRIPT "export/course.py"

enum { WORD_SIZE = PSI_PATH_SIZE + 64 };

static bool is_number(const char *word) { return !word[strspn(word, "0123456789")]; }

static bool find_lessons(const psi_arguments *arguments, psi_course *course, ps_error *error) {
    const char *word = arguments->paths.count ? arguments->paths.items[0] : "1";
    const bool by_number = is_number(word);
    char own[PSI_PATH_SIZE];
    psi_find_resource(arguments->game, "lessons", own);
    if (!psi_find_scenes(&course->lessons, by_number ? own : word, error)) return false;
    if (!course->lessons.count)
        return PSI_FAIL(error, PS_ERROR_USAGE, "there is no scene in '%.900s'",
                        by_number ? own : word);
    int32_t number = 1;
    if (by_number &&
        !psi_parse_int(word, "the lesson", 1, (int32_t)course->lessons.count, &number, error))
        return false;
    course->current = (size_t)number - 1;
    return true;
}

typedef struct {
    psi_pack pack;
    size_t lesson;
    const char *path; /* the lesson's */
    bool has_levels;  /* some lesson names a map or an image */
    ps_error error;   /* the first */
} packer;

/* Each lesson's folder has a number in the pack, so the page tells nothing of the teacher's disk.
 */
static const char *in_pack(const packer *it, const char *path, char packed[WORD_SIZE]) {
    const size_t length = (size_t)(psi_file_name(it->path) - it->path);
    if (strncmp(path, it->path, length) != 0) return path;
    snprintf(packed, WORD_SIZE, PSI_PACK_ROOT "%zu/%s", it->lesson, path + length);
    return packed;
}

static void add_bytes(void *context, const char *path, const void *bytes, size_t size) {
    packer *it = context;
    char packed[WORD_SIZE];
    if (it->error.status == PS_OK &&
        psi_pack_add(&it->pack, in_pack(it, path, packed), bytes, size, &it->error))
        psi_pack_add(&it->pack, path, bytes, size, &it->error); /* it may be named by this path */
}

static void add_file(void *context, const char *path) { psi_offer_file(path, add_bytes, context); }

/* The game is loaded before the files are listened for, so that none of its own is packed. */
static bool add_lesson(packer *it, const psi_arguments *arguments) {
    char key[PSI_PATH_SIZE], packed[WORD_SIZE];
    ps_level_options options = psi_level_options(arguments);
    ps_assets *assets = psi_load_game(arguments->game, &options, &it->error);
    if (!assets) return false;
    options.opened = add_file;
    options.inflated_ = add_bytes;
    options.context = it;
    psi_scene scene;
    if (!psi_scene_read(&scene, assets, it->path, NULL, NULL, &options)) it->error = scene.error;
    for (size_t i = 0; i < scene.source.statements.count; i++) {
        const psi_statement *statement = &scene.source.statements.items[i];
        it->has_levels |= statement->path_word && !psi_has_keyword(statement, "include");
    }
    psi_close_scene(&scene);
    const char *path = in_pack(it, it->path, packed);
    return it->error.status == PS_OK &&
           psi_pack_add(&it->pack, psi_lesson_key(it->lesson, key), path, strlen(path), &it->error);
}

static bool pack_lessons(packer *it, const psi_arguments *arguments, const psi_paths *lessons) {
    for (; it->lesson < lessons->count; it->lesson++) {
        if (psi_same_file(arguments->html, lessons->items[it->lesson]))
            return PSI_FAIL(&it->error, PS_ERROR_USAGE, "the page would replace a lesson");
        char *real = psi_real_path(lessons->items[it->lesson]);
        it->path = real;
        const bool ok = real ? add_lesson(it, arguments)
                             : psi_fail_with_errno(lessons->items[it->lesson], "open", &it->error);
        free(real);
        if (!ok) return false;
    }
    return true;
}

/* It returns only on failure. The script removes the pack. */
static psi_verdict hand_over(const psi_arguments *arguments, const psi_course *course,
                             const packer *it, const char *pack) {
    char script[PSI_PATH_SIZE], words[5][WORD_SIZE];
    const char *own = arguments->paths.count && !is_number(arguments->paths.items[0])
                          ? arguments->paths.items[0]
                          : "";
    if (!psi_find_resource(arguments->game, SCRIPT, script))
        return psi_misuse(arguments, "only the pixelstep program writes the page");
    snprintf(words[0], WORD_SIZE, "--pack=%s", pack);
    snprintf(words[1], WORD_SIZE, "--output=%s", arguments->html);
    snprintf(words[2], WORD_SIZE, "--lessons=%s", own);
    snprintf(words[3], WORD_SIZE, "--first=%zu", course->current);
    snprintf(words[4], WORD_SIZE, "--levels=%d", it->has_levels);
    psi_become((char *[]){(char[]){"python3"}, (char[]){"-B"}, script, words[0], words[1], words[2],
                          words[3], words[4], NULL});
    return psi_misuse(arguments,
                      "the page is made on Linux or WSL, by python3, which cannot be run: %s",
                      strerror(errno));
}

static psi_verdict write_page(const psi_arguments *arguments, const psi_course *course) {
    if (psi_has_extension(arguments->html, ".scene"))
        return psi_misuse(arguments, "--html takes the page's name, and '%.600s' is a scene's",
                          arguments->html);
    packer it = {.lesson = 0};
    psi_output page;
    char pack[PSI_PATH_SIZE];
    snprintf(pack, sizeof pack, "%s.%ld.pack", arguments->html, psi_process_id());
    /* A place that cannot take the page is found before any compiling. */
    bool ok = pack_lessons(&it, arguments, &course->lessons) &&
              psi_output_open(&page, arguments->html, &it.error);
    if (ok) psi_output_abandon(&page);
    ok = ok && psi_pack_save(&it.pack, pack, &it.error);
    psi_pack_free(&it.pack);
    if (!ok) return psi_report_error(arguments, &it.error);
    const psi_verdict verdict = hand_over(arguments, course, &it, pack);
    psi_remove_file(pack);
    return verdict;
}

static psi_verdict learn_command(const psi_arguments *arguments) {
    psi_course course = {0};
    ps_error error;
    const psi_verdict verdict =
        !find_lessons(arguments, &course, &error) ? psi_report_error(arguments, &error)
        : arguments->html
            ? write_page(arguments, &course)
            : psi_show_window(arguments, course.lessons.items[course.current], &course);
    psi_paths_free(&course.lessons);
    return verdict;
}

static const psi_flag flags[] = {
    PSI_FULLSCREEN_FLAG,
    {"--html", "FILE", "write it as one page, for any browser", PSI_TAKES_WORD(html)},
    {0},
};

const psi_command psi_learn_command = {
    .name = "learn",
    .usage = "[N|PATH]",
    .summary = "open the course on collision, or lessons of your own",
    .most_paths = 1,
    .needs = "lessons",
    .flags = flags,
    .run = learn_command,
};
