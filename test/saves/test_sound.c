/* What is heard. Most tests take the mixer from the device and run it themselves, a frame's worth
 * at a time; one listens to what SDL's disk driver gets. */
#include "support.h"

#include <math.h>

enum { RATE = 44100, FRAME = RATE / 60, LEVEL = 10000, LENGTH = 4400, PERIOD = 100 };

typedef struct {
    int16_t left, right;
} sample;

#define assert_near(seen, wanted, margin) assert_float_equal(seen, wanted, margin)

/* A sine of PERIOD samples, or with a level that alone. */
static void write_wave(const char *path, int16_t level) {
    static struct {
        char head[44];
        int16_t samples[LENGTH];
    } file;
    memcpy(file.head,
           "RIFF\x84\x22\0\0WAVEfmt \x10\0\0\0\1\0\1\0\x44\xac\0\0\x88\x58\1\0\2\0\x10\0"
           "data\x60\x22\0",
           sizeof file.head);
    for (int32_t i = 0; i < LENGTH; i++)
        file.samples[i] = (int16_t)(level ? level : ps_round(LEVEL * ps_dsin(360.0 * i / PERIOD)));
    assert_true(psi_write_file(path, &file, sizeof file, NULL));
}

static void write_waves(void) {
    write_wave("tone.wav", 0);
    write_wave("high.wav", LEVEL);
    write_wave("low.wav", -LEVEL);
}

static void take_mixer(const char *scene) {
    write_waves();
    play(scene, NULL);
    ps_play_sound_with(world(), "tone", 0, 1, 0); /* opens the device */
    Mix_SetPostMix(NULL, NULL);
}

/* Runs frames, and gives the last sample. Music is taken to be at a steady LEVEL. */
static sample listen(int32_t frames) {
    sample stream[FRAME] = {0};
    while (frames-- > 0) {
        tick(1);
        const int16_t music = window->sound.music ? LEVEL : 0;
        for (size_t i = 0; i < FRAME; i++) stream[i] = (sample){music, music};
        psi_mixer_mix(&window->sound.mixer, &stream->left, FRAME);
    }
    return stream[FRAME - 1];
}

static const char *music(void) { return window->sound.playing ? window->sound.playing->name : ""; }

static void wait_for_device(void) {
    for (bool busy = true; busy; SDL_Delay(1)) {
        psi_window_update_sound(window);
        const psi_mixer *mixer = &window->sound.mixer;
        SDL_LockMutex(window->sound.lock);
        busy = mixer->voices[0].clip.length || mixer->music_gain != mixer->music_wanted ||
               window->sound.playing != window->sound.wanted;
        SDL_UnlockMutex(window->sound.lock);
    }
}

static const sample *skip_silence(const sample *at) {
    while (!at->left) at++;
    return at;
}

TEST(the_device_gets_the_volume_pitch_pan_and_fade_that_were_asked_for) {
    setenv("SDL_AUDIODRIVER", "disk", 1);
    setenv("SDL_DISKAUDIODELAY", "2", 1);
    write_waves();
    play(KEEPER, NULL);
    psi_sound_set_volume(&window->sound, PS_SOUND_BUS, 0.5);
    psi_sound_set_volume(&window->sound, PS_MUSIC_BUS, 0.8);
    ps_play_sound_with(world(), "tone", 0.6, 1.25, -0.75);
    wait_for_device();
    ps_fade_music(world(), "high", 0.5, 30);
    wait_for_device();
    close_window();
    setenv("SDL_AUDIODRIVER", "dummy", 1);

    void *bytes = psi_read_file("sdlaudio.raw", &(size_t){0}, NULL);
    const sample *at = skip_silence(bytes) - 1;
    for (int32_t i = 0; i < LENGTH / 1.25; i++, at++) {
        const double wanted = LEVEL * 0.6 * 0.5 * ps_dsin(360 * 1.25 * i / PERIOD);
        assert_near(at->left, wanted, 3);
        assert_near(at->right, wanted / 4, 3);
    }
    at = skip_silence(at);
    for (int32_t i = 0; i < 30 * FRAME - 9; i++)
        assert_near(at[i].right, LEVEL * 0.5 * 0.8 * i / (30 * FRAME), 2);
    free(bytes);
}

TEST(numbers_are_held_in_range_and_the_sum_is_clipped) {
    take_mixer(KEEPER);
    ps_play_sound_with(world(), "high", 9, NAN, 9);
    const sample heard = listen(1);
    assert_true(heard.left == 0 && heard.right == LEVEL);
    for (int32_t i = 0; i < 4; i++) ps_play_sound(world(), "high");
    assert_int_equal(listen(1).right, INT16_MAX);
    assert_int_equal(listen(6).right, 0);
    ps_play_sound_with(world(), "high", 1, -1, 0);
    assert_int_equal(listen(8 * LENGTH / FRAME).left, LEVEL);
    assert_int_equal(listen(1).left, 0);
}

TEST(the_sound_with_the_most_copies_loses_its_oldest) {
    take_mixer(KEEPER);
    ps_play_sound_with(world(), "low", 1, 1, -1);
    ps_loop_sound(world(), NULL, "low", 0.5, 1, -1);
    /* The last 23 of these are left: 0.008 to 0.030. */
    for (int32_t i = 1; i <= 30; i++) ps_play_sound_with(world(), "high", i / 1000.0, 1, 1);
    const sample heard = listen(1);
    assert_int_equal(heard.left, -LEVEL * 3 / 2);
    assert_int_equal(heard.right, 23 * (8 + 30) / 2 * LEVEL / 1000);
}

TEST(between_equals_the_oldest_gives_way) {
    static const int16_t samples[2 * (PSI_VOICES + 2)];
    psi_mixer mixer = {0};
    for (size_t i = 0; i < PSI_VOICES + 2; i++)
        psi_mixer_play(&mixer, (psi_clip){samples + 2 * i, 1}, 1, 1, 0);
    for (size_t i = 0; i < PSI_VOICES; i++)
        assert_true(mixer.voices[i].clip.samples >= samples + 4);
}

TEST(a_loop_runs_until_it_is_stopped_or_its_owner_is_gone) {
    take_mixer(KEEPER " loop=high");
    assert_int_equal(listen(20).left, LEVEL);
    const uint64_t before = hash();
    ps_loop_sound(world(), named("k"), "high", 0.5, 2, 0);
    ps_loop_sound(world(), NULL, "high", 0.1, 1, 0);
    ps_loop_sound(world(), NULL, "low", 0.3, 1, 0);
    assert_true(hash() == before);
    assert_int_equal(listen(1).left, LEVEL * 3 / 10);
    ps_stop_loop(world(), NULL, "low");
    assert_int_equal(listen(1).left, LEVEL * 6 / 10);
    ps_destroy(world(), named("k"));
    assert_int_equal(listen(1).left, LEVEL / 10);
    ps_stop_loop(world(), NULL, NULL);
    assert_int_equal(listen(1).left, 0);
}

TEST(asking_for_a_loop_again_does_not_start_it_over) {
    take_mixer(KEEPER);
    for (int32_t i = 1; i <= 9; i++) {
        ps_loop_sound(world(), NULL, "tone", 1, 1, 0);
        assert_near(listen(1).left, LEVEL * ps_dsin(360.0 * (i * FRAME - 1) / PERIOD), 2);
    }
}

TEST(the_loudest_loops_play) {
    take_mixer(KEEPER);
    const ps_type *type = ps_type_of(named("k"));
    /* Each of 0.001 to 0.023 in a mixed order, of which 0.008 and up are left. */
    for (int32_t i = 0; i < 23; i++)
        ps_loop_sound(world(), ps_spawn(world(), type, 0, 0), "high", (i * 7 % 23 + 1) / 1e3, 1, 0);
    assert_int_equal(listen(1).left, 16 * (8 + 23) / 2 * LEVEL / 1000);
}

TEST(loops_and_music_follow_a_rewind_a_seek_and_a_restart) {
    take_mixer(KEEPER " at=70 loop=low music=high fade=30 sound=tone");
    psi_sound_set_volume(&window->sound, PS_MUSIC_BUS, 0.25);
    assert_int_equal(listen(130).left, -LEVEL * 3 / 4);
    tap(SDL_SCANCODE_P);
    assert_int_equal(listen(1).left, LEVEL / 4);
    tap(SDL_SCANCODE_P);
    psi_playback_seek(&window->playback, 20);
    assert_int_equal(listen(1).left, 0);
    psi_playback_seek(&window->playback, 110);
    assert_int_equal(listen(1).left, -LEVEL * 3 / 4);
    assert_int_equal(window->sound.mixer.serial, 1);
    key_down(SDL_SCANCODE_BACKSPACE);
    assert_int_equal(listen(1).left, LEVEL / 4);
    key_up(SDL_SCANCODE_BACKSPACE);
    psi_playback_restart(&window->playback, false);
    assert_int_equal(listen(1).left, 0);
}

TEST(music_fades_out_and_then_in) {
    take_mixer(KEEPER " music=high");
    assert_int_equal(listen(1).left, LEVEL);
    ps_fade_music(world(), "low", 0.8, 41); /* the device hears of it a frame later */
    assert_near(listen(10).left, LEVEL * 0.5, 2);
    assert_string_equal(music(), "high");
    assert_near(listen(10).left, 0, 2);
    assert_near(listen(10).left, LEVEL * 0.4, LEVEL * 0.041);
    assert_string_equal(music(), "low");
    assert_near(listen(11).left, LEVEL * 0.8, 2);

    const Mix_Music *piece = window->sound.music;
    for (int32_t i = 0; i < 10; i++) {
        ps_fade_music(world(), "low", 0.4, 21);
        assert_near(listen(1).left, LEVEL * (0.78 - 0.02 * i), 2);
    }
    assert_ptr_equal(window->sound.music, piece);
    ps_fade_music(world(), NULL, 0, 600);
    assert_true(listen(5).left > LEVEL / 2);
    ps_play_music(world(), NULL);
    assert_int_equal(listen(1).left, 0);
    assert_string_equal(music(), "");
}

/* The game draws a bar of a pixel for each tenth. */
static int32_t drawn_volume(void) {
    uint8_t pixels[12 * 4] = {0};
    assert_true(ps_world_draw(world(), (ps_rect){0, 0, 12, 1}, pixels, NULL));
    return (int32_t)strlen((const char *)pixels) / 4;
}

TEST(master_volumes_are_kept_and_a_replay_leaves_them_alone) {
    play_game(KEEPER, "out.scene");
    assert_int_equal(drawn_volume(), 10);
    for (int32_t i = 0; i < 3; i++) press(SDL_SCANCODE_LEFT);
    ps_set_volume(world(), PS_SOUND_BUS, 0.25);
    const uint64_t played = hash();
    psi_playback_seek(&window->playback, 0);
    tick(6);
    assert_int_equal(drawn_volume(), 7);
    close_window();
    assert_string_equal(read_text(DATA "volume.txt"),
                        SAVE_OF("saved music 0.7\nsaved sound 0.25\n"));

    play_file("out.scene", NULL, (psi_course){0});
    tick(6);
    assert_true(hash() == played && window->sound.volumes[PS_SOUND_BUS] == 0.25);
    assert_int_equal(drawn_volume(), 7);
    ps_error error;
    ps_volume(world(), PS_MUSIC_BUS);
    assert_false(ps_world_ok(world(), &error));
    assert_has(error.cause, "only in a draw event");
}

static void note_name(void *text, const char *name, bool is_music) {
    psi_text_add(text, "%s%s ", is_music ? "music:" : "", name ? name : "none");
}

TEST(a_ps_sound_fn_hears_the_names) {
    psi_text heard = {0};
    play(KEEPER, NULL);
    ps_world *own =
        ps_world_create(ps_world_assets(world()),
                        &(ps_world_options){.sound = note_name, .sound_context = &heard}, NULL);
    ps_play_sound(own, "a");
    ps_play_sound_with(own, "b", 0.5, 2, 1);
    for (int32_t i = 0; i < 2; i++) ps_loop_sound(own, NULL, "c", 1, 1 + i, 0);
    ps_stop_loop(own, NULL, "c");
    ps_set_volume(own, PS_SOUND_BUS, 0);
    for (int32_t i = 0; i < 2; i++) ps_play_music(own, "d");
    ps_fade_music(own, NULL, 0, 9);
    assert_string_equal(heard.bytes.items, "a b c music:d music:d music:none ");
    free(heard.bytes.items);
    ps_world_destroy(own);
}

int test_sound(void) {
    const struct CMUnitTest tests[] = {
        WINDOW_TEST(the_device_gets_the_volume_pitch_pan_and_fade_that_were_asked_for),
        WINDOW_TEST(numbers_are_held_in_range_and_the_sum_is_clipped),
        WINDOW_TEST(the_sound_with_the_most_copies_loses_its_oldest),
        WINDOW_TEST(between_equals_the_oldest_gives_way),
        WINDOW_TEST(a_loop_runs_until_it_is_stopped_or_its_owner_is_gone),
        WINDOW_TEST(asking_for_a_loop_again_does_not_start_it_over),
        WINDOW_TEST(the_loudest_loops_play),
        WINDOW_TEST(loops_and_music_follow_a_rewind_a_seek_and_a_restart),
        WINDOW_TEST(music_fades_out_and_then_in),
        WINDOW_TEST(master_volumes_are_kept_and_a_replay_leaves_them_alone),
        WINDOW_TEST(a_ps_sound_fn_hears_the_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
