/* A Tiled project's classes and enums, and lists. */
#include "pixelstep/objects.h"
#include "support.h"

typedef struct {
    int32_t waits[2], level;
    struct {
        int32_t speed;
    } stops[2];
    char words[32], mood[16];
    ps_id friends[2];
} guard;

static const ps_field guard_fields[] = {
    PS_INT(guard, waits[0], 0), PS_INT(guard, waits[1], 0), PS_INT(guard, stops[1].speed, 0),
    PS_INT(guard, level, 0),    PS_TEXT(guard, words),      PS_TEXT(guard, mood),
    PS_ID(guard, friends[0]),   PS_ID(guard, friends[1]),   PS_END_FIELDS};
static const ps_type guard_type = {
    .name = "guard", .vars_size = sizeof(guard), .fields = guard_fields};

static void expect_the_projects_defaults(void) {
    expect_field("plain", "gravity", "0.5");
    expect_field("plain", "mover", "classic"); /* an enum that is saved as a number */
    expect_field("plain", "walk", "2");        /* the class's own value for a nested member */
    expect_field("plain", "turn", "true");     /* the nested class's */
    expect_field("changed", "gravity", "1");
    expect_field("changed", "mover", "smooth");
    expect_field("changed", "walk", "2");
    expect_field("changed", "turn", "false");
    expect_field("from_tile", "gravity", "3"); /* its tile's own, and no default of that class */
    expect_field("from_tile", "walk", "2");
    expect_cells("-#.."); /* by a tile's class, and a layer's */
    expect_solids(24, 0, ".");
    expect_solids(31, 7, "#"); /* the map's class asks for a slope's pixels */
    assert_string_equal(level.warnings, "");
}

TEST(a_project_above_the_map_gives_defaults) {
    level.options.edition = 2;
    open_file("classes/levels/map.tmx");
    expect_the_projects_defaults();
    open_file("classes/levels/map.tmj");
    expect_the_projects_defaults();
}

#define BODY MAP(1, 1, OBJECTS("", "<object name='b' type='body'/>"))
#define GRAVITY(value)                                                                             \
    "{'propertyTypes':[{'name':'body','members':[{'name':'gravity','value':" value "}]}]}"

TEST(of_several_projects_the_map_can_name_one) {
    write_json("a.tiled-project", GRAVITY("1"));
    write_json("b.tiled-project", GRAVITY("2"));
    open_text(BODY);
    expect_field("b", "gravity", "0"); /* in edition 1 */
    level.options.edition = 2;
    open_text(BODY);
    expect_field("b", "gravity", "1");
    assert_has(level.warnings, "'a.tiled-project' gives the classes; a property 'project'");
    open_text(MAP(1, 1,
                  PROPERTY("project", "b.tiled-project")
                      OBJECTS("", "<object name='b' type='body'/>")));
    expect_field("b", "gravity", "2");
    assert_true(remove("a.tiled-project") == 0 && remove("b.tiled-project") == 0);
}

TEST(a_damaged_project_is_named) {
    level.options.edition = 2;
    write_text("a.tiled-project", "{\n\"propertyTypes\": [");
    expect_refused(BODY, PS_ERROR_INPUT, "a.tiled-project:2", "bad JSON");
    write_json("a.tiled-project", "{'propertyTypes':[{'name':'body','members':[{'name':'inner',"
                                  "'propertyType':'body','value':{}}]}]}");
    expect_refused(BODY, PS_ERROR_LIMIT, "a.tiled-project:0", "the class 'body' holds itself");
    assert_int_equal(remove("a.tiled-project"), 0);
}

TEST(an_enum_is_a_name_or_a_number_as_its_field_needs) {
    level = (test_level){.options.edition = 2, .extra_type = &guard_type};
    write_json("a.tiled-project",
               "{'propertyTypes':[{'name':'Mood','storageType':'int','values':['calm','cross']}]}");
    open_text(MAP(1, 1,
                  OBJECTS("", "<object name='g' type='guard'><properties>"
                              "<property name='mood' propertytype='Mood' value='1'/>"
                              "<property name='level' propertytype='Mood' value='1'/>"
                              "</properties></object>")));
    expect_field("g", "mood", "cross");
    expect_field("g", "level", "1");
    assert_int_equal(remove("a.tiled-project"), 0);
}

static void expect_lists(void) {
    expect_field("g", "waits[0]", "10");
    expect_field("g", "waits[1]", "20");
    expect_field("g", "words", "red,key");
    assert_has(level.warnings, "guard.waits[2]");
}

TEST(a_list_sets_an_array_or_a_text) {
    level = (test_level){.options.edition = 2, .extra_type = &guard_type};
#define LIST(name, items) "<property name='" name "' type='list'>" items "</property>"
#define GUARD(lists)                                                                               \
    MAP(1, 1,                                                                                      \
        OBJECTS("", "<object id='1' name='g' type='guard'><properties>" lists                      \
                    "</properties></object><object id='2' name='b' type='body'/>"))
    open_text(GUARD(LIST("waits", "<item value='10'/><item value='20'/><item value='30'/>")
                        LIST("words", "<item value='red'/><item>key</item>")
                            LIST("friends", "<item value='1'/><item type='object' value='2'/>")
                                LIST("stops", "<item/><item>" PROPERTY("speed", "7") "</item>")));
    expect_lists();
    expect_field("g", "stops[1].speed", "7");
    assert_true(((guard *)ps_vars(instance("g")))->friends[1] == instance("b")->id);
    expect_refused(GUARD(LIST("level", "<item value='1'/><item value='2'/>")), PS_ERROR_INPUT,
                   "map:4", "'level' is a list of 2");
    open_json("{'width':1,'height':1,'tilewidth':8,'tileheight':8,'layers':[{'type':'objectgroup',"
              "'objects':[{'name':'g','type':'guard','properties':[{'name':'waits','value':["
              "{'value':10},{'value':20},{'value':30}]},{'name':'words','value':[{'value':'red'},"
              "{'value':'key'}]}]}]}]}");
    expect_lists();
    open_json("{'defs':{},'levels':[{'pxWid':8,'pxHei':8,'layerInstances':[{'entityInstances':[{"
              "'__identifier':'Guard','fieldInstances':[{'__identifier':'name','__value':'g'},"
              "{'__identifier':'waits','__value':[10,20,30]},{'__identifier':'words','__value':["
              "'red','key']}]}]}]}]}");
    expect_lists();
}

int test_classes(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_project_above_the_map_gives_defaults),
        CASE(of_several_projects_the_map_can_name_one),
        CASE(a_damaged_project_is_named),
        CASE(an_enum_is_a_name_or_a_number_as_its_field_needs),
        CASE(a_list_sets_an_array_or_a_text),
    };
    return cmocka_run_group_tests_name("classes", tests, NULL, NULL);
}
