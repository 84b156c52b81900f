#include "support.h"

#include <signal.h>
#include <sys/resource.h>

void play_game(const char *room, const char *record) {
    write_text("cellar.scene", room);
    play_file(NULL, record, (psi_course){0});
}

void press(SDL_Scancode key) {
    hold(key, 1);
    tick(1);
    psi_playback_update_saves(&window->playback);
}

void limit_files(int64_t size) {
    struct rlimit limit;
    getrlimit(RLIMIT_FSIZE, &limit);
    limit.rlim_cur = size < 0 ? limit.rlim_max : (rlim_t)size;
    setrlimit(RLIMIT_FSIZE, &limit);
}

int main(void) {
    signal(SIGXFSZ, SIG_IGN);
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    setenv("SDL_AUDIODRIVER", "dummy", 1);
    return test_values() + test_play() + test_sound() + test_full_disk();
}
