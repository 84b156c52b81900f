/* Files as people save them give the clean file's level; and how we save our own. */
#include "pixelstep/snapshot.h"
#include "support.h"

#include <SDL_image.h>
#include <sys/stat.h>
#include <unistd.h>

static uint64_t fingerprint(const char *path) {
    open_file(path);
    return psi_mix(ps_world_hash(level.world), colour_at(4, 26) ^ colour_at(4, 60));
}

/* Saves a fixture with a prefix, and with one piece of text for another throughout. */
static void expect_same_as(const char *fixture, const char *name, const char *prefix,
                           const char *from, const char *to) {
    char *text = psi_read_text(fixture, NULL);
    FILE *stream = fopen(name, "wb");
    assert_true(text && stream);
    fputs(prefix, stream);
    const char *rest = text;
    for (const char *at; (at = strstr(rest, from)) != NULL; rest = at + strlen(from))
        fprintf(stream, "%.*s%s", (int)(at - rest), rest, to);
    assert_ptr_not_equal(rest, text);
    fputs(rest, stream);
    fclose(stream);
    free(text);
    assert_int_equal(fingerprint(name), fingerprint(fixture));
}

TEST(line_ends_marks_tabs_and_names) {
    static const char *const fixtures[] = {"hill.tmx", "hill.tmj", "cave.ldtk"};
    for (size_t i = 0; i < PSI_COUNT(fixtures); i++) {
        expect_same_as(fixtures[i], "Château d'eau.TMX", "\xef\xbb\xbf", "\n", "\r\n");
        expect_same_as(fixtures[i], "map", "\n \n", "\n ", "\r\t");
        expect_same_as(fixtures[i], "map", "", "\n", "");
    }
}

TEST(paths_have_either_slash_and_any_letters) {
    assert_int_equal(symlink("parts", "mes pièces"), 0);
    expect_same_as("hill.tmx", "map", "", "parts/", ".\\mes pièces\\");
    expect_same_as("hill.tmj", "map", "", "parts\\/", "mes pi\\u00e8ces\\\\");
    expect_same_as("hill.tmx", "map", "", "parts/", FIXTURES "/parts/");
}

TEST(capitals_in_classes_and_properties) {
    expect_same_as("hill.tmx", "map", "", "\"body\"", "\"Body\"");
    expect_same_as("hill.tmx", "map", "", "gravity", "GRAVITY");
    expect_same_as("hill.tmx", "map", "", "\"true\"", "\"True\"");
}

TEST(whole_numbers_may_have_a_point_or_quotes) {
    expect_same_as("cave.ldtk", "map", "", ": 1,", ": 1.0,");
    expect_same_as("cave.ldtk", "map", "", ": 11,", ": \"11\",");
    expect_same_as("hill.tmj", "map", "", " 1,", " 1.0,");
}

TEST(other_encodings_are_read_if_declared_and_else_named) {
    open_text("<?xml version='1.0' encoding='ISO-8859-1'?>" MAP(
        1, 1, OBJECTS("", "<object type='body' name='\xe9'/>")));
    expect_field("é", "x", "0");
    expect_refused(MAP(1, 1, ROW("\xe9", 1, "1")), PS_ERROR_INPUT, "map:3", "save it as UTF-8");
    expect_refused("{\"name\":\"\xe9\"}", PS_ERROR_INPUT, "map:1", "save it as UTF-8");
    write_bytes("map", "\xff\xfe<\0m\0", 6);
    expect_file_refused("map", PS_ERROR_INPUT, "map:1", "UTF-16");
}

TEST(images_come_in_four_formats) {
    SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormat(0, 3, 2, 24, SDL_PIXELFORMAT_RGB24);
    assert_true(SDL_SaveBMP(surface, "image.bmp") == 0 &&
                IMG_SaveJPG(surface, "image.jpg", 90) == 0 &&
                IMG_SavePNG(surface, "image.png") == 0);
    SDL_FreeSurface(surface);
    static const char gif[] = "GIF89a\3\0\2\0\360\0\0\0\0\0\0\0\0\41\371\4\0\0\0\0\0\54\0\0\0\0\3\0"
                              "\2\0\0\2\2\204\137\0\73";
    write_bytes("image.gif", gif, sizeof gif - 1);
    static const char *const names[] = {"image.bmp", "image.jpg", "image.png", "image.gif"};
    for (size_t i = 0; i < PSI_COUNT(names); i++) {
        size_t size = 0;
        uint32_t w = 0, h = 0;
        char *bytes = psi_read_file(names[i], &size, NULL);
        assert_true(psi_image_size((const uint8_t *)bytes, size, &w, &h) && w == 3 && h == 2);
        free(bytes);
        psi_image image;
        assert_true(psi_load_image(names[i], &image, NULL) && image.w == 3 && image.h == 2);
        assert_memory_equal(psi_pixel(&image, 2, 1), "\0\0\0\xff", 4);
        free(image.rgba);
    }
}

static void count_opened(void *context, const char *path) {
    (void)path;
    ++*(int32_t *)context;
}

TEST(a_file_is_read_once_by_whatever_path) {
    int32_t opened = 0;
    level.options = (ps_level_options){.opened = count_opened, .context = &opened};
    open_text(
        MAP(1, 1,
            "<imagelayer><image source='art/sheet.png'/></imagelayer>" OBJECTS(
                "", "<object template='parts/crate.tx'/><object template='parts/crate.tx'/>")));
    assert_int_equal(psi_room_now(level.world)->scenery.images.count, 1);
    assert_int_equal(opened,
                     5); /* the map, the tileset, the template, and the image by two paths */
}

TEST(writing_through_a_link_keeps_the_link_and_the_mode) {
    struct stat status;
    write_text("real", "old");
    assert_true(chmod("real", 0640) == 0 && symlink("real", "link") == 0);
    assert_true(psi_write_file("link", "newer", 5, NULL));
    assert_true(lstat("link", &status) == 0 && S_ISLNK(status.st_mode));
    assert_true(stat("real", &status) == 0 && status.st_size == 5 &&
                (status.st_mode & 0777) == 0640);
}

int test_saving(void) {
    const struct CMUnitTest tests[] = {
        CASE(line_ends_marks_tabs_and_names),
        CASE(paths_have_either_slash_and_any_letters),
        CASE(capitals_in_classes_and_properties),
        CASE(whole_numbers_may_have_a_point_or_quotes),
        CASE(other_encodings_are_read_if_declared_and_else_named),
        CASE(images_come_in_four_formats),
        CASE(a_file_is_read_once_by_whatever_path),
        CASE(writing_through_a_link_keeps_the_link_and_the_mode),
    };
    return cmocka_run_group_tests_name("saving", tests, NULL, NULL);
}
