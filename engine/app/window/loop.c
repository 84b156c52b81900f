/* Sixty ticks a second, whatever the display's rate. */
#include "app/window/window.h"

/* After a stall, no more than MOST_OWED ticks are made up. */
enum { FRAME_RATE = 60, MOST_OWED = 6 };
static const double look_interval = 0.15; /* seconds between looks at the files */

/* The clock's jitter must not turn two frames into none and two, so a tick may come this much of a
 * frame early. */
static const double earliness = 0.25;

static double ticks_owed(const psi_window *window, double now) {
    return (now - window->clock) * FRAME_RATE;
}

static int32_t take_ticks(psi_window *window, double now) {
    const double owed = ticks_owed(window, now);
    const int32_t ticks = owed < 1 - earliness ? 0 : psi_max(psi_floor(owed), 1);
    window->clock += (double)ticks / FRAME_RATE;
    return psi_min(ticks, MOST_OWED);
}

bool psi_window_frame(psi_window *window, double now, ps_error *error) {
    if (window->clock == 0) window->clock = window->checked = now - 1.0 / FRAME_RATE;
    const int32_t ticks = take_ticks(window, now);
    /* A click is answered while drawing, so later events wait for that. */
    for (SDL_Event event; !window->ui.clicked && SDL_PollEvent(&event);)
        psi_window_event(window, &event);
    for (int32_t i = 0; i < ticks; i++) psi_window_tick(window);
    psi_window_update_sound(window);
    if (now - window->checked >= look_interval) {
        window->checked = now;
        psi_window_check_files(window);
    }
    return window->done || !window->stale_picture || psi_window_draw(window, error);
}

double psi_window_spare_time(const psi_window *window, double now) {
    const double owed = ticks_owed(window, now);
    return owed < 1 - earliness ? (1 - owed) / FRAME_RATE : 0;
}

psi_verdict psi_show_window(const psi_arguments *arguments, const char *path,
                            const psi_course *course) {
    ps_error error;
    psi_window *window = psi_alloc(1, sizeof *window, &error);
    if (!window) return psi_report_error(arguments, &error);
    bool ok =
        psi_window_open(window, arguments, path, course, &error) && psi_window_run(window, &error);
    if (!ok) psi_report_error(arguments, &error);
    if (ok && arguments->hash && !window->playback.failed)
        psi_print_hash(psi_world_of(&window->playback));
    ok &= psi_window_close(window);
    free(window);
    return ok ? PSI_PASSED : PSI_BAD_INPUT;
}
