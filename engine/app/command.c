/* What the commands share. */
#include "app/command.h"
#include "pixelstep/snapshot.h"

psi_verdict psi_report_error(const psi_arguments *arguments, const ps_error *error) {
    ps_error placed = *error;
    psi_set_place(&placed, arguments->program, 0);
    psi_print_error(stderr, &placed);
    return PSI_BAD_INPUT;
}

psi_verdict psi_misuse(const psi_arguments *arguments, const char *format, ...) {
    ps_error error;
    va_list values;
    va_start(values, format);
    psi_set_error_v(&error, PS_ERROR_USAGE, format, values);
    va_end(values);
    return psi_report_error(arguments, &error);
}

psi_verdict psi_with_scene(const psi_arguments *arguments,
                           psi_verdict (*use)(const psi_arguments *arguments, psi_scene *scene)) {
    const ps_level_options options = psi_level_options(arguments);
    psi_scene scene;
    const psi_verdict verdict =
        psi_open_scene(&scene, arguments->game, arguments->paths.items[0], NULL, &options)
            ? use(arguments, &scene)
            : psi_report_error(arguments, &scene.error);
    psi_close_scene(&scene);
    return verdict;
}

void psi_print_hash(ps_world *world) {
    printf("%016llx\n", (unsigned long long)ps_world_hash(world));
}

void psi_show_progress(const char *text) {
    if (psi_stderr_is_terminal()) fprintf(stderr, "\r\033[K%s", text);
}

void psi_show_frame(double *due, int64_t frame, int64_t last) {
    if (frame % 16 && frame < last) return;
    const double now = psi_seconds();
    if (*due == 0) *due = now + 1;
    if (now < *due && frame < last) return;
    char text[64] = "";
    if (frame < last)
        snprintf(text, sizeof text, "frame %lld of %lld\r", (long long)frame, (long long)last);
    *due = now + 0.1;
    psi_show_progress(text);
}
