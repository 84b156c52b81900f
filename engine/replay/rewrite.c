#include "replay/rewrite.h"
#include "base/number.h"

typedef struct {
    FILE *stream;
    const char *path;
    psi_rewrite how;
    const char *map_defaults;
    psi_words words;
    bool after_blank;
    ps_error *error;
} writer;

/* Flags that chose what a map gives must be written out, or the new scene would need them too. */
static bool takes_defaults(const writer *out, const psi_statement *statement) {
    return out->map_defaults && psi_has_keyword(statement, "map");
}

static bool write_with_path(writer *out, const psi_statement *statement, size_t which) {
    char found[PSI_PATH_SIZE], moved[PSI_PATH_SIZE];
    char **words = out->words.list.items;
    if (!psi_path_from(statement->file, words[which], found, out->error) ||
        !psi_path_for(out->path, found, moved, out->error))
        return false;
    const char *new_path = psi_root_length(words[which]) ? words[which] : moved;
    if (strcmp(new_path, words[which]) == 0 && !takes_defaults(out, statement))
        return fprintf(out->stream, "%s\n", statement->text), true;
    for (size_t i = 0; i < out->words.list.count; i++) {
        const bool joins = strcmp(words[i], "=") == 0;
        if (i && !joins && strcmp(words[i - 1], "=") != 0) fputc(' ', out->stream);
        if (joins)
            fputc('=', out->stream);
        else
            psi_write_word(out->stream, i == which ? new_path : words[i]);
        if (i == which && takes_defaults(out, statement)) fputs(out->map_defaults, out->stream);
    }
    fputc('\n', out->stream);
    return true;
}

static bool write_statement(writer *out, const psi_statement *statement) {
    const bool blank = !*statement->text;
    if (blank && out->after_blank) return true;
    out->after_blank = blank;
    if (!psi_split(&out->words, statement->text, out->error)) return false;
    if (statement->path_word) return write_with_path(out, statement, statement->path_word);
    fprintf(out->stream, "%s\n", statement->text);
    if (statement->block) fprintf(out->stream, "%send\n", statement->block);
    return true;
}

static bool is_kept(const writer *out, const psi_statement *statement, size_t index) {
    if (statement->purpose == PSI_IS_GOAL) return out->how.broken && !out->how.other_goal;
    if (statement->purpose == PSI_SETS_UP) return true;
    if (statement->purpose == PSI_IS_INPUT || statement->purpose == PSI_IS_LENGTH) return false;
    return statement->frame <= out->how.last_frame &&
           (statement->purpose == PSI_IS_CHANGE || (out->how.broken && !out->how.broken[index]));
}

bool psi_write_setup(FILE *stream, const char *path, const psi_scene *scene, psi_rewrite how,
                     ps_error *error) {
    writer out = {stream, path, how, scene->map_defaults, .after_blank = true, .error = error};
    const psi_statement *statements = scene->source.statements.items;
    bool ok = true;
    for (size_t i = 0; ok && i < scene->source.statements.count; i++) {
        const psi_statement *statement = &statements[i];
        /* An include stays one unless something in it has to go or change. */
        bool whole = true;
        for (size_t j = i + 1; j <= i + statement->included; j++)
            whole &= is_kept(&out, &statements[j], j) && !takes_defaults(&out, &statements[j]);
        if (!whole) continue;
        if (is_kept(&out, statement, i))
            ok = write_statement(&out, statement);
        else if (how.broken && statement->purpose != PSI_IS_INPUT &&
                 statement->purpose != PSI_IS_LENGTH)
            fprintf(stream, "# Not on this route: %s\n", statement->text);
        i += statement->included;
    }
    if (!out.after_blank) fputc('\n', stream);
    psi_words_free(&out.words);
    return ok;
}

/* One seat in one frame. */
typedef struct {
    FILE *stream;
    const ps_assets *assets;
    long long frame;
    int32_t seat;
} seat_writer;

static void begin_line(const seat_writer *out, const char *verb, int32_t action) {
    fprintf(out->stream, "at %lld %s ", out->frame, verb);
    if (out->seat) fprintf(out->stream, "%d:", out->seat + 1);
    psi_write_word(out->stream, out->assets->actions.list.items[action]);
}

static void write_actions(const seat_writer *out, const char *verb, uint32_t actions) {
    for (; actions; actions &= actions - 1) {
        begin_line(out, verb, psi_lowest_bit(actions));
        fputc('\n', out->stream);
    }
}

static void write_seat(const seat_writer *out, const ps_seat_input *before,
                       const ps_seat_input *now) {
    const uint32_t taken_up = now->held & ~before->held;
    if (now->has_pad != before->has_pad)
        fprintf(out->stream, "at %lld %s %d\n", out->frame, now->has_pad ? "plug" : "unplug",
                out->seat + 1);
    write_actions(out, "release", before->held & ~now->held);
    write_actions(out, "hold", taken_up);
    /* Holding is a press too, unless a tap in the frame before hides its start. */
    write_actions(out, "press", now->pressed & ~(taken_up & ~before->pressed));
    for (int32_t action = 0; action < (int32_t)out->assets->actions.list.count; action++) {
        char number[PSI_NUMBER_SIZE];
        if (now->tilt[action] == before->tilt[action]) continue;
        begin_line(out, "tilt", action);
        fprintf(out->stream, " %s\n",
                psi_format_number((double)now->tilt[action] / PS_TILT_STEPS, number));
    }
}

void psi_write_input(FILE *stream, const ps_assets *assets, int64_t frame, psi_input before,
                     psi_input now) {
    for (int32_t seat = 0; seat < PS_SEATS; seat++)
        write_seat(&(seat_writer){stream, assets, frame, seat}, &before.seats[seat],
                   &now.seats[seat]);
    if (now.mouse_x != before.mouse_x || now.mouse_y != before.mouse_y)
        fprintf(stream, "at %lld mouse %d %d\n", (long long)frame, now.mouse_x, now.mouse_y);
    for (uint32_t facts = now.window ^ before.window; facts; facts &= facts - 1) {
        const int32_t fact = psi_lowest_bit(facts);
        fprintf(stream, "at %lld window %s %s\n", (long long)frame, psi_window_facts[fact],
                now.window >> fact & 1 ? "true" : "false");
    }
}
