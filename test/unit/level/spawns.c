/* The instances that a Tiled map's objects become. */
#include "pixelstep/objects.h"
#include "pixelstep/query.h"
#include "support.h"

#define THINGS(body) MAP(8, 8, ROW("Ground", 1, "1") OBJECTS("Things", body))

TEST(type_and_class_spawn_with_typed_properties) {
    for (int32_t json = 0; json < 2; json++) {
        open_file(json ? "hill.tmj" : "hill.tmx");
        assert_int_equal(ps_count(level.world, NULL), 3);
        expect_box("walker", (ps_rect){2, 48, 6, 8});
        expect_field("walker", "gravity", "0.25");
        expect_field("walker", "climb", "3");
        expect_field("walker", "turn", "true"); /* a member of a class */
        expect_box("lift", (ps_rect){144, 40, 16, 4});
        assert_true(ps_is(instance("lift"), &ps_block_type));
        expect_box("faller", (ps_rect){124, 8, 8, 8});
        expect_field("faller", "max_fall", "4");
        assert_int_equal(level.warning_count, 0);
    }
}

TEST(an_object_beats_its_template_which_beats_its_tile) {
    write_text("set.tsx",
               "<tileset><tile id='0' type='body'><image source='art/sky.png'/><properties>"
               "<property name='vx' value='1'/><property name='vy' value='1'/>"
               "<property name='walk' value='1'/></properties></tile></tileset>");
    write_text("thing.tx",
               "<template><tileset firstgid='5' source='set.tsx'/><object name='a' gid='5'>"
               "<properties><property name='vy' value='2'/><property name='walk' "
               "value='2'/></properties></object></template>");
    open_text(THINGS(
        "<object template='thing.tx' x='20' y='20' width='20'>" PROPERTY("walk", "3") "</object>"));
    expect_field("a", "vx", "1");
    expect_field("a", "vy", "2");
    expect_field("a", "walk", "3");
    expect_box("a", (ps_rect){20, 14, 20, 6});
    assert_int_equal(colour_at(23, 14), sky_colour(1, 0));
}

TEST(a_tile_objects_picture_goes_with_it) {
    open_text(THINGS(
        "<object name='a' type='body' gid='8' x='16' y='24'>" PROPERTY("vx", "8") "</object>"));
    assert_true(ps_world_step(level.world, NULL));
    assert_int_equal(colour_at(17, 18), 0);
    assert_int_equal(colour_at(25, 18), tile_colour(7, 1, 2));
}

TEST(a_shape_becomes_the_mask_and_a_point_only_the_place) {
    open_text(THINGS(
        "<object name='ramp' type='block' x='10' y='20'><polygon points='0,0 8,-8 8,0'/></object>"
        "<object name='turned' type='block' x='30' y='10' width='8' height='2' rotation='90'/>"
        "<object name='dot' type='body' x='40.4' y='40.6'><point/></object>"));
    expect_box("ramp", (ps_rect){10, 12, 8, 8});
    const ps_instance *ramp = instance("ramp");
    assert_false(ps_mask_has(ps_instance_mask(level.world, ramp), 10 - ramp->x, 12 - ramp->y));
    expect_box("turned", (ps_rect){28, 10, 2, 8});
    expect_box("dot", (ps_rect){40, 41, 16, 16});
}

TEST(a_shape_with_no_size_is_a_point) {
    open_text(THINGS("<object name='a' type='body' x='5'/>"
                     "<object name='b' type='body' x='5'><ellipse/></object>"
                     "<object name='c' type='body' x='5' width='9'><capsule/></object>"));
    expect_box("a", (ps_rect){5, 0, 16, 16});
    expect_box("b", (ps_rect){5, 0, 16, 16});
    expect_box("c", (ps_rect){5, 0, 16, 16});
}

TEST(a_type_with_a_sprite_keeps_it_and_stands_where_the_object_does) {
    static const ps_type tree_type = {.name = "tree", .sprite = "tall"};
    level.extra_type = &tree_type;
    open_text(THINGS("<object name='a' type='tree' gid='1' x='20' y='40' width='32' height='8'/>"
                     "<object name='b' type='tree' x='6' y='50'><point/></object>"));
    expect_box("a", (ps_rect){30, 20, 12, 20});
    expect_box("b", (ps_rect){0, 40, 12, 20});
    assert_int_equal(colour_at(31, 22), tall_colour(1, 2));
}

typedef struct {
    double jump_speed, speed;
    char words[32];
    ps_id target;
} sign;

static const ps_field sign_fields[] = {PS_NUMBER(sign, jump_speed, 0), PS_NUMBER(sign, speed, 0),
                                       PS_TEXT(sign, words), PS_ID(sign, target), PS_END_FIELDS};
static const ps_type sign_type = {.name = "sign", .vars_size = sizeof(sign), .fields = sign_fields};

#define CLASS(name, members) "<property name='" name "' type='class'>" members "</property>"

TEST(members_find_their_fields_and_never_move_the_object) {
    level.extra_type = &sign_type;
#define SPEEDS CLASS("jump", PROPERTY("speed", "2")) CLASS("run", PROPERTY("speed", "3"))
#define HOME CLASS("home", PROPERTY("x", "99"))
    open_text(THINGS("<object name='a' class='Sign' x='5' y='6'><properties>" SPEEDS HOME
                     "<property name='words'>two\nlines &amp; more</property>"
                     "<property name='target' type='object' value='7'/>"
                     "<property name='list' type='list'><item value='1'/></property>"
                     "</properties></object>"));
    expect_field("a", "jump_speed", "2");
    expect_field("a", "speed", "3");
    expect_field("a", "x", "5");
    expect_field("a", "words", "two\nlines & more");
    expect_field("a", "target", "0");
    assert_has(level.warnings, "properties that are not fields: sign.home.x\n");
    assert_has(level.warnings, "refers to the object 7, which does not exist");
}

TEST(unknown_classes_are_listed_once) {
    open_text(THINGS("<object type='ghost'/><object class='door'/><object type='ghost'/><object "
                     "name='plain'/>"));
    assert_string_equal(level.warnings, "map: unknown classes, which spawn nothing: ghost, door\n");
    assert_int_equal(ps_count(level.world, NULL), 0);
}

TEST(a_repeated_name_is_numbered) {
    open_text(THINGS("<object type='body' name='a' x='1'/><object type='body' name='a_2' x='2'/>"
                     "<object type='body' name='a' x='3'/>"));
    expect_field("a", "x", "1");
    expect_field("a_2", "x", "2");
    expect_field("a_3", "x", "3");
}

TEST(a_long_name_is_numbered_whole) {
    char name[400];
    snprintf(name, sizeof name, "%0300d_2", 0);
    write_repeating("long.tx", "<template><object type='body' name='", "0", 300, "'/></template>");
    open_text(THINGS("<object template='long.tx'/><object template='long.tx' x='7'/>"));
    expect_field(name, "x", "7");
}

TEST(properties_set_alarms) {
    open_text(THINGS("<object type='body' name='a'><properties><property name='alarm0' value='5'/>"
                     "<property name='alarm11' value='7'/></properties></object>"));
    expect_field("a", "alarm0", "5");
    expect_field("a", "alarm11", "7");
}

TEST(a_value_that_does_not_fit_its_field_is_an_error) {
    expect_refused(THINGS("<object type='body'>" PROPERTY("gravity", "lots") "</object>"),
                   PS_ERROR_INPUT, "map:5", "gravity: 'lots' is not a number");
    expect_refused(THINGS("<object type='body'>" PROPERTY("gravity", "0,5") "</object>"),
                   PS_ERROR_INPUT, "map:5", "decimal comma");
    expect_refused(THINGS("<object type='body'>" PROPERTY("vx", "1e9") "</object>"), PS_ERROR_LIMIT,
                   "map:5", "past the limit");
}

int test_spawns(void) {
    const struct CMUnitTest tests[] = {
        CASE(type_and_class_spawn_with_typed_properties),
        CASE(an_object_beats_its_template_which_beats_its_tile),
        CASE(a_tile_objects_picture_goes_with_it),
        CASE(a_shape_becomes_the_mask_and_a_point_only_the_place),
        CASE(a_shape_with_no_size_is_a_point),
        CASE(a_type_with_a_sprite_keeps_it_and_stands_where_the_object_does),
        CASE(members_find_their_fields_and_never_move_the_object),
        CASE(unknown_classes_are_listed_once),
        CASE(a_repeated_name_is_numbered),
        CASE(a_long_name_is_numbered_whole),
        CASE(properties_set_alarms),
        CASE(a_value_that_does_not_fit_its_field_is_an_error),
    };
    return cmocka_run_group_tests_name("spawns", tests, NULL, NULL);
}
