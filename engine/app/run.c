/* `run`: one scene, as CSV. */
#include "app/commands.h"
#include "world/number.h"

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

static void print_row(ps_world *world, const psi_slot *slot) {
    char text[PSI_NUMBER_SIZE];
    const ps_instance *self = &slot->self;
    const double numbers[] = {
        self->x, self->y, self->vx, self->vy, self->cx, self->cy, ps_grounded(world, self)};
    fputs(psi_format_number((double)ps_frame(world), text), stdout);
    putchar(',');
    print_name(world->assets->instance_names.list.items[slot->name]);
    for (size_t i = 0; i < PSI_COUNT(numbers); i++) {
        putchar(',');
        fputs(psi_format_number(numbers[i], text), stdout);
    }
    putchar('\n');
}

static bool print_frame(void *context, ps_world *world, bool last) {
    const psi_arguments *arguments = context;
    if (arguments->hash && (last || arguments->trace)) psi_print_hash(world);
    if (arguments->hash || !(last || arguments->trace)) return !ferror(stdout);
    if (!arguments->trace || ps_frame(world) == 0) puts("frame,name,x,y,vx,vy,cx,cy,grounded");
    psi_call reading = {0};
    psi_begin_reading(world, &reading);
    for (size_t i = 0; i < psi_all(world)->count; i++) {
        const psi_slot *slot = psi_all(world)->items[i];
        if (slot->alive && slot->name >= 0) print_row(world, slot);
    }
    psi_end_reading(world, &reading);
    return !ferror(stdout);
}

static psi_verdict run(const psi_arguments *arguments, psi_scene *scene) {
    const psi_trial trial = {.plain = arguments->plain,
                             .self_check = arguments->check,
                             .messages = stderr,
                             .each_frame = print_frame,
                             .context = (void *)arguments};
    return psi_run_trial(scene, &trial);
}

psi_verdict psi_run_command(const psi_arguments *arguments) {
    return psi_with_scene(arguments, run);
}
