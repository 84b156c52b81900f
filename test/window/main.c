#include "driver.h"

int main(void) {
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    setenv("SDL_AUDIODRIVER", "dummy", 1);
    setenv("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1", 1);
    return test_controls() + test_course() + test_inspector() + test_playback() + test_recording() +
           test_seats() + test_front() + test_keyboards() + test_history();
}
