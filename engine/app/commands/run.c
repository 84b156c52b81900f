/* `run`: one scene, as CSV. */
#include "app/command.h"
#include "app/commands/sound_check.h"
#include "base/number.h"

typedef struct {
    const psi_arguments *arguments;
    int32_t frames;
    double progress_due;
} printer;

/* A spreadsheet would take a name that starts like a formula for one, so it gets an apostrophe. */
static void print_name(const char *name) {
    const bool formula = strchr("=+-@\t\r", *name) != NULL,
               quoted = strpbrk(name, ",\"\r\n") != NULL;
    if (quoted) putchar('"');
    if (formula) putchar('\'');
    for (; *name; name++) {
        if (*name == '"') putchar('"');
        putchar(*name);
    }
    if (quoted) putchar('"');
}

static void print_row(ps_world *world, const char *frame, const ps_instance *self) {
    char text[8 * PSI_NUMBER_SIZE];

    const double numbers[] = {
        self->x, self->y, self->vx, self->vy, self->cx, self->cy, ps_grounded(world, self)};
    fputs(frame, stdout);
    print_name(world->assets->instance_names.list.items[psi_name_of(self)]);
    char *end = text;
    for (size_t i = 0; i < PSI_COUNT(numbers); i++) {
        *end++ = ',';
        end += strlen(psi_format_number(numbers[i], end));
    }
    *end++ = '\n';
    fwrite(text, 1, (size_t)(end - text), stdout);
}

static bool print_frame(void *context, ps_world *world, bool last) {
    printer *out = context;
    const psi_arguments *arguments = out->arguments;
    if (!arguments->trace) psi_show_frame(&out->progress_due, ps_frame(world), out->frames);
    if (arguments->hash && (last || arguments->trace)) psi_print_hash(world);
    if (arguments->hash || !(last || arguments->trace)) return !ferror(stdout);
    if (!arguments->trace || ps_frame(world) == 0) puts("frame,name,x,y,vx,vy,cx,cy,grounded");
    char frame[PSI_NUMBER_SIZE];
    snprintf(frame, sizeof frame, "%lld,", (long long)ps_frame(world));
    psi_call reading = {0};
    psi_begin_reading(world, &reading);
    PSI_EACH (world, NULL, instance) {

        if (psi_name_of(instance) >= 0) print_row(world, frame, instance);
    }
    psi_end_reading(world, &reading);
    return !ferror(stdout);
}

static psi_verdict run(const psi_arguments *arguments, psi_scene *scene) {
    const psi_test_options test = {.plain = arguments->plain,
                                   .self_check = arguments->check,
                                   .messages = stderr,
                                   .each_frame = print_frame,
                                   .context = &(printer){arguments, scene->frames, 0}};
    psi_check_sound_files(arguments);
    return psi_run_test_with_sounds(arguments->game, scene, &test);
}

static psi_verdict run_command(const psi_arguments *arguments) {

    if (psi_file_info_of(arguments->paths.items[0]).kind == PSI_FOLDER)
        return psi_misuse(arguments, "'%.600s' is a folder: 'run' takes one scene, and 'test' many",
                          arguments->paths.items[0]);
    return psi_with_scene(arguments, run);
}

static const psi_flag flags[] = {
    PSI_TRACE_FLAG, PSI_HASH_FLAG, PSI_CHECK_FLAGS, PSI_MAP_FLAGS, {0},
};

const psi_command psi_run_command = {
    .name = "run",
    .usage = "SCENE",
    .summary = "run a scene with no display, and print its last frame as CSV",
    .least_paths = 1,
    .most_paths = 1,
    .flags = flags,
    .run = run_command,
};
