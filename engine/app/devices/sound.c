#include "app/devices/sound.h"
#include "app/devices/screen.h"
#include "app/load.h"
#include "os/pack.h"

#include <math.h>

/* A page mixes on the thread that runs the game, so it needs more in hand. */
enum { RATE = 44100, BUFFER = PSI_IN_BROWSER ? 2048 : 1024, FRAME_RATE = 60 };
enum { SAMPLE_BYTES = 2 * sizeof(int16_t) };

static const char *const bus_names[PSI_BUSES] = {"sound", "music"};

/* To a thousandth, so that ten steps of 0.1 come to 0 or to 1. */
static double tidy_volume(double volume) {
    return psi_nearest(fmax(0, fmin(volume, 1)) * 1e3) / 1e3;
}

void psi_sound_set_volume(psi_sound *sound, ps_bus bus, double volume) {
    sound->volumes[bus] = tidy_volume(volume);
    psi_saved *values = NULL;
    psi_saved_assign(&values, sound->volume_file.values);
    if (psi_saved_set(&values, (ps_saved_value){bus_names[bus], sound->volumes[bus], NULL},
                      &sound->volume_file.fault))
        psi_save_file_set(&sound->volume_file, values);
    psi_saved_assign(&values, NULL);
}

static size_t count_sounds(const ps_game *game) {
    size_t count = 0;
    while (game->sounds && game->sounds[count].name) count++;
    return count;
}

static void mix(void *context, Uint8 *stream, int size) {
    psi_sound *sound = context;
    SDL_LockMutex(sound->lock);
    psi_mixer_mix(&sound->mixer, (int16_t *)(void *)stream, (size_t)size / SAMPLE_BYTES);
    SDL_UnlockMutex(sound->lock);
}

/* The mixer, for the caller alone until `unlock`. SDL_mixer must not be called in between: it holds
 * a lock of its own while `mix` waits for this one. */
static psi_mixer *lock(psi_sound *sound) {
    SDL_LockMutex(sound->lock);
    for (size_t bus = 0; bus < PSI_BUSES; bus++)
        sound->mixer.volumes[bus] = sound->muted ? 0 : (float)sound->volumes[bus];
    return &sound->mixer;
}

static void unlock(psi_sound *sound) { SDL_UnlockMutex(sound->lock); }

static bool is_audible(psi_sound *sound) {
    if (sound->muted) return false;
    if (sound->tried) return sound->open;
    sound->tried = true;
    sound->loaded = psi_alloc(count_sounds(sound->game), sizeof *sound->loaded, NULL);
    sound->lock = SDL_CreateMutex();
    sound->open = sound->loaded && sound->lock &&
                  Mix_OpenAudioDevice(RATE, AUDIO_S16SYS, 2, BUFFER, NULL,
                                      SDL_AUDIO_ALLOW_FREQUENCY_CHANGE) == 0;
    if (!sound->open) return false;
    Mix_QuerySpec(&sound->rate, NULL, NULL);
    Mix_SetPostMix(mix, sound);
    return true;
}

void psi_sound_open(psi_sound *sound, const psi_arguments *arguments) {
    *sound = (psi_sound){arguments->game, .muted = arguments->mute};
    psi_save_file_open(&sound->volume_file, arguments, "volume.txt");
    for (size_t bus = 0; bus < PSI_BUSES; bus++) {
        const ps_saved_value *kept = psi_saved_find(sound->volume_file.values, bus_names[bus]);
        sound->volumes[bus] = kept && !kept->text ? tidy_volume(kept->number) : 1;
    }
    /* A browser takes a tenth of a second to start its sound, which must not be in play. */
    if (PSI_IN_BROWSER && count_sounds(sound->game)) is_audible(sound);
}

const ps_named_file *psi_sound_named(const ps_game *game, const char *name, ps_error *error) {
    for (const ps_named_file *it = game->sounds; it && it->name; it++)
        if (strcmp(it->name, name) == 0) return it;
    psi_suggestion guess = {.wanted = name};
    for (const ps_named_file *it = game->sounds; it && it->name; it++)
        psi_suggest(&guess, it->name);
    psi_set_unknown(&guess, "sound", error);
    return NULL;
}

static void *load(psi_sound *sound, const ps_named_file *named, bool music) {
    char path[PSI_PATH_SIZE];
    psi_find_resource(sound->game, named->file ? named->file : "", path);
    size_t size = 0;
    const char *packed = psi_packed(path, &size);
    SDL_RWops *bytes = packed ? SDL_RWFromConstMem(packed, (int)size) : NULL;
    void *loaded = NULL;
    if (music)
        loaded = packed ? Mix_LoadMUS_RW(bytes, 1) : Mix_LoadMUS(path);
    else
        loaded = packed ? Mix_LoadWAV_RW(bytes, 1) : Mix_LoadWAV(path);
    if (loaded) return loaded;
    psi_set_error(&sound->fault, PS_ERROR_FILE, "cannot play: %s", Mix_GetError());
    psi_set_place(&sound->fault, path, 0);
    return NULL;
}

/* It has no length when it cannot be played. `named` may be NULL. */
static psi_clip clip_of(psi_sound *sound, const ps_named_file *named) {
    if (!named || !is_audible(sound)) return (psi_clip){0};
    psi_loaded_sound *it = &sound->loaded[named - sound->game->sounds];
    if (!it->tried) *it = (psi_loaded_sound){load(sound, named, false), true};
    if (!it->chunk) return (psi_clip){0};
    return (psi_clip){(const int16_t *)(void *)it->chunk->abuf, it->chunk->alen / SAMPLE_BYTES};
}

void psi_sound_request(void *context, const ps_audio_request *request) {
    psi_sound *sound = context;
    const ps_named_file *named =
        request->name ? psi_sound_named(sound->game, request->name, &sound->fault) : NULL;
    if (sound->skipping) return;
    if (request->verb == PS_AUDIO_SET_VOLUME && !sound->replaying)
        psi_sound_set_volume(sound, request->bus, request->volume);
    if (request->verb == PS_AUDIO_CHANGE_VOLUME && !sound->replaying)
        psi_sound_set_volume(sound, request->bus, sound->volumes[request->bus] + request->volume);
    const psi_clip clip = clip_of(sound, request->verb == PS_AUDIO_PLAY ? named : NULL);
    if (!clip.length) return;
    psi_mixer_play(lock(sound), clip, request->volume, request->pitch, request->pan);
    unlock(sound);
}

static void update_loops(psi_sound *sound, const ps_world *world, bool running) {
    const psi_track *loops = running && world->soundtrack ? world->soundtrack->loops : NULL;
    psi_clip clips[PSI_MAX_LOOPS] = {0};
    for (size_t i = 0; loops && i < PSI_MAX_LOOPS; i++)
        if (psi_loop_is_on(world, &loops[i]))
            clips[i] = clip_of(sound, psi_sound_named(sound->game, loops[i].name, NULL));
    if (!sound->open) return;
    psi_mixer *mixer = lock(sound);
    psi_mixer_end_loops(mixer);
    for (size_t i = 0; loops && i < PSI_MAX_LOOPS; i++) psi_mixer_loop(mixer, clips[i], &loops[i]);
    unlock(sound);
}

static void fade(psi_sound *sound, double gain, double samples) {
    psi_mixer_fade(lock(sound), gain, samples);
    unlock(sound);
}

/* SDL_mixer decodes one piece at a time, so the old one fades out before the new one fades in. */
static void ask_for_music(psi_sound *sound, const ps_named_file *wanted, double volume,
                          int64_t frames) {
    const double samples = fmax((double)frames, 0) * sound->rate / FRAME_RATE;
    const double fade_out = !sound->music ? 0 : wanted ? samples / 2 : samples;
    sound->wanted = wanted;
    sound->wanted_volume = volume;
    sound->fade_in = samples - fade_out;
    if (wanted == sound->playing)
        fade(sound, volume, samples);
    else
        fade(sound, 0, fade_out);
}

static void update_music(psi_sound *sound, const ps_world *world) {
    const psi_soundtrack *soundtrack = world->soundtrack;
    const ps_named_file *wanted = soundtrack && *soundtrack->music.name && !sound->muted
                                      ? psi_sound_named(sound->game, soundtrack->music.name, NULL)
                                      : NULL;
    if (wanted ? !is_audible(sound) : !sound->open) return;
    const double volume = wanted ? soundtrack->music.volume : 0;
    const int64_t fade_end = soundtrack && !sound->muted ? soundtrack->fade_end : 0;
    if (wanted != sound->wanted || volume != sound->wanted_volume || fade_end != sound->fade_end)
        ask_for_music(sound, wanted, volume, fade_end - ps_frame(world));
    sound->fade_end = fade_end;
    const bool silent = lock(sound)->music_gain == 0;
    unlock(sound);
    if (wanted == sound->playing || !silent) return;
    if (sound->music) Mix_FreeMusic(sound->music);
    sound->playing = wanted;
    sound->music = wanted ? load(sound, wanted, true) : NULL;
    /* The device may mix between these calls, and must miss neither a fade's start nor a piece's.
     */
    if (sound->fade_in < 1) fade(sound, volume, 0);
    if (sound->music) Mix_PlayMusic(sound->music, -1);
    fade(sound, volume, sound->fade_in);
}

void psi_sound_update(psi_sound *sound, const ps_world *world, bool running) {
    update_loops(sound, world, running);
    update_music(sound, world);
}

void psi_sound_close(psi_sound *sound) {
    if (sound->open) Mix_SetPostMix(NULL, NULL);
    if (sound->music) Mix_FreeMusic(sound->music);
    for (size_t i = 0; sound->open && i < count_sounds(sound->game); i++)
        Mix_FreeChunk(sound->loaded[i].chunk);
    if (sound->open) Mix_CloseAudio();
    Mix_Quit();
    if (sound->lock) SDL_DestroyMutex(sound->lock);
    free(sound->loaded);
    psi_save_file_close(&sound->volume_file);
}
