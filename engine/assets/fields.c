#include "assets/fields.h"
#include "assets/cold.h"
#include "base/number.h"
#include "physics/options.h"
#include "pixelstep/motion.h"

#include <stdio.h>
#include <string.h>

_Static_assert(sizeof(ps_mover) == sizeof(int32_t), "choices are read as int32_t");

#define AT(member) .offset = offsetof(ps_instance, member)
#define WITHIN(limit) .low = -(limit), .high = (limit)
#define OPTION(member, type, initial, least, most, names, flags)                                   \
    {#member, PSI_##type, AT(move.member), .low = (least), .high = (most), .choices = (names)},
#define ALARM(n)                                                                                   \
    {                                                                                              \
        "alarm" #n, PSI_INT, .offset = offsetof(psi_cold, alarms[n]), .low = -1,                   \
                             .high = INT32_MAX, .is_alarm = true                                   \
    }

const psi_variable psi_common_variables[] = {
    {"x", PSI_INT, AT(x), WITHIN(PS_MAX_COORD)},
    {"y", PSI_INT, AT(y), WITHIN(PS_MAX_COORD)},
    {"vx", PSI_NUMBER, AT(vx), WITHIN(PS_MAX_SPEED)},
    {"vy", PSI_NUMBER, AT(vy), WITHIN(PS_MAX_SPEED)},
    {"cx", PSI_NUMBER, AT(cx), WITHIN(PS_MAX_SPEED)},
    {"cy", PSI_NUMBER, AT(cy), WITHIN(PS_MAX_SPEED)},
    {"grounded", PSI_GROUNDED, .read_only = true},
    {"embedded", PSI_EMBEDDED, .read_only = true},
    {"crushed", PSI_BOOL, AT(crushed), .read_only = true},
    {"w", PSI_INT, AT(w), .low = 1, .high = PS_MAX_MASK_SIDE},
    {"h", PSI_INT, AT(h), .low = 1, .high = PS_MAX_MASK_SIDE},
    {"mask", PSI_MASK, AT(mask)},
    {"xscale", PSI_NUMBER, AT(xscale), WITHIN(PS_MAX_MASK_SIDE)},
    {"yscale", PSI_NUMBER, AT(yscale), WITHIN(PS_MAX_MASK_SIDE)},
    {"angle", PSI_NUMBER, AT(angle), WITHIN(PS_MAX_COORD)},
    /* clang-format off */
    PSI_MOVE_OPTIONS(OPTION)
    /* clang-format on */
    {"oneway", PSI_BOOL, AT(oneway)},
    {"blocking", PSI_BOOL, AT(blocking)},
    {"pushable", PSI_BOOL, AT(pushable)},
    {"weight", PSI_INT, AT(weight), .high = PS_MAX_COORD},
    {"strength", PSI_INT, AT(strength), .high = PS_MAX_COORD},
    {"material", PSI_MATERIAL, AT(material)},
    {"underfoot", PSI_MATERIAL, AT(underfoot), .read_only = true},
    {"medium", PSI_MATERIAL, AT(medium), .read_only = true},
    {"sprite", PSI_SPRITE, AT(sprite)},
    {"image_index", PSI_NUMBER, AT(image_index), WITHIN(PS_MAX_COORD)},
    {"image_speed", PSI_NUMBER, AT(image_speed), WITHIN(PS_MAX_SPEED)},
    {"depth", PSI_INT, AT(depth), WITHIN(PS_MAX_COORD)},
    {"visible", PSI_BOOL, AT(visible)},
    {"persistent", PSI_BOOL, AT(persistent)},
    {"travels", PSI_BOOL, AT(travels)},
    {"remembered", PSI_BOOL, AT(remembered)},
    {"xprevious", PSI_INT, AT(xprevious), .read_only = true},
    {"yprevious", PSI_INT, AT(yprevious), .read_only = true},
    ALARM(0),
    ALARM(1),
    ALARM(2),
    ALARM(3),
    ALARM(4),
    ALARM(5),
    ALARM(6),
    ALARM(7),
    ALARM(8),
    ALARM(9),
    ALARM(10),
    ALARM(11),
};
const size_t psi_common_variable_count = PSI_COUNT(psi_common_variables);

const psi_variable *psi_variable_named(const psi_kind *kind, const char *name, ps_error *error) {
    for (size_t i = 0; i < kind->variables.count; i++) {
        const psi_variable *variable = &kind->variables.items[i];
        /* The first letter, in either case, rules most of them out. */
        if ((*variable->name | 32) == (*name | 32) && psi_same_word(variable->name, name) &&
            !variable->hidden)
            return variable;
    }
    if (!error) return NULL;
    psi_suggestion guess = {.wanted = name};
    for (size_t i = 0; i < kind->variables.count; i++)
        psi_suggest(&guess, kind->variables.items[i].name);
    char what[100];
    snprintf(what, sizeof what, "%s field", kind->type->name);
    psi_set_unknown(&guess, what, error);
    return NULL;
}

const psi_variable *psi_numeric_variable(const psi_kind *kind, const char *name, ps_error *error) {
    const psi_variable *variable = psi_variable_named(kind, name, error);
    if (!variable || variable->type != PSI_TEXT) return variable;
    psi_set_error(error, PS_ERROR_INPUT, "'%s' is text, and takes no number", variable->name);
    return NULL;
}

static const double gravity_degrees[] = {
    [PS_GRAVITY_DOWN] = 270, [PS_GRAVITY_UP] = 90, [PS_GRAVITY_RIGHT] = 0, [PS_GRAVITY_LEFT] = 180};

/* Past the last one for any other angle. */
static uint8_t gravity_towards(double degrees) {
    uint8_t gravity = 0;
    while (gravity <= PS_GRAVITY_LEFT && gravity_degrees[gravity] != degrees) gravity++;
    return gravity;
}

psi_value psi_read(ps_world *world, const ps_instance *instance, const psi_variable *variable) {
    const void *place = psi_place_of(instance, variable);
    switch (variable->type) {
    case PSI_NUMBER: return (psi_value){.number = *(const double *)place};
    case PSI_BOOL: return (psi_value){.number = *(const bool *)place};
    case PSI_ID: return (psi_value){.number = (double)*(const ps_id *)place};
    case PSI_TEXT: return (psi_value){.text = memchr(place, 0, variable->size) ? place : ""};
    case PSI_MATERIAL: return (psi_value){.number = *(const ps_material_id *)place};
    case PSI_GRAVITY:
        return (psi_value){.number =
                               gravity_degrees[psi_min(*(const uint8_t *)place, PS_GRAVITY_LEFT)]};
    case PSI_GROUNDED: return (psi_value){.number = ps_grounded(world, instance)};
    case PSI_EMBEDDED: return (psi_value){.number = ps_embedded(world, instance)};
    default: return (psi_value){.number = *(const int32_t *)place};
    }
}

/* The text may be the field's own, or a part of it. */
static void write_text(char *place, const char *text, size_t size) {
    size_t length = 0;
    while (length < size - 1 && text[length]) length++;
    memmove(place, text, length);
    memset(place + length, 0, size - length);
}

void psi_write(ps_instance *instance, const psi_variable *variable, psi_value value) {
    void *place = psi_place_of(instance, variable);
    switch (variable->type) {
    case PSI_NUMBER: *(double *)place = value.number; break;
    case PSI_BOOL: *(bool *)place = value.number != 0; break;
    case PSI_ID: *(ps_id *)place = (ps_id)value.number; break;
    case PSI_TEXT: write_text(place, value.text ? value.text : "", variable->size); break;
    case PSI_MATERIAL: *(ps_material_id *)place = (ps_material_id)value.number; break;
    case PSI_GRAVITY: *(uint8_t *)place = gravity_towards(value.number); break;
    case PSI_GROUNDED:
    case PSI_EMBEDDED: break;
    default: *(int32_t *)place = (int32_t)value.number; break;
    }
}

bool psi_same_value(psi_value a, psi_value b) {
    if (a.text || b.text) return a.text && b.text && strcmp(a.text, b.text) == 0;
    return psi_double_bits(a.number) == psi_double_bits(b.number);
}

static double count_choices(const char *const *choices) {
    int32_t count = 0;
    while (choices[count]) count++;
    return count;
}

double psi_highest_value(const ps_assets *assets, const psi_variable *variable) {
    switch (variable->type) {
    case PSI_BOOL:
    case PSI_GROUNDED:
    case PSI_EMBEDDED: return 1;
    case PSI_TEXT: return (double)variable->size - 1;
    case PSI_CHOICE: return count_choices(variable->choices) - 1;
    case PSI_MASK: return (double)assets->mask_names.list.count;
    case PSI_SPRITE: return (double)assets->sprite_names.list.count;
    case PSI_MATERIAL: return (double)assets->material_names.list.count;
    case PSI_GRAVITY: return gravity_degrees[PS_GRAVITY_DOWN];
    case PSI_ID: return (double)(PSI_MAX_SERIAL << PSI_INDEX_BITS);
    default: return variable->high;
    }
}

bool psi_check_value(const ps_assets *assets, const psi_variable *variable, psi_value value,
                     ps_error *error) {
    const char *name = variable->name;
    if (variable->read_only) return PSI_FAIL(error, PS_ERROR_INPUT, "'%s' is read only", name);
    if (variable->type == PSI_TEXT)
        return !value.text || strlen(value.text) < variable->size ||
               PSI_FAIL(error, PS_ERROR_LIMIT, "'%s' is limited to %zu bytes of text", name,
                        variable->size - 1);
    char seen[PSI_NUMBER_SIZE], limit[PSI_NUMBER_SIZE];
    const double number = value.number, high = psi_highest_value(assets, variable);
    if (variable->type == PSI_GRAVITY && gravity_towards(number) > PS_GRAVITY_LEFT)
        return PSI_FAIL(error, PS_ERROR_INPUT,
                        "%s is 270 (down), 90 (up), 0 (right) or 180 (left), not %s", name,
                        psi_format_number(number, seen));
    if (!(number >= variable->low && number <= high))
        return PSI_FAIL(error, PS_ERROR_LIMIT, "%s is %s, %s the limit of %s", name,
                        psi_format_number(number, seen), number < variable->low ? "below" : "past",
                        psi_format_number(number < variable->low ? variable->low : high, limit));
    if (variable->type != PSI_NUMBER && number != (double)(int64_t)number)
        return PSI_FAIL(error, PS_ERROR_INPUT, "%s must be a whole number, not %s", name,
                        psi_format_number(number, seen));
    const bool is_scale = variable->offset == offsetof(ps_instance, xscale) ||
                          variable->offset == offsetof(ps_instance, yscale);
    return !is_scale || number != 0 ||
           PSI_FAIL(error, PS_ERROR_INPUT, "%s is 0, which leaves a size below 1", name);
}

static int32_t asset_number(const psi_names *names, const char *text, const char *what,
                            ps_error *error) {
    if (psi_names_find(names, text) < 0 && psi_same_word(text, "none")) return 0;
    const int32_t number = psi_names_need(names, text, what, error);
    return number < 0 ? -1 : number + 1;
}

bool psi_parse_value(const ps_assets *assets, const psi_variable *variable, const char *text,
                     psi_value *value, ps_error *error) {
    static const char *const truths[] = {"false", "true", "0", "1", NULL};
    int32_t number = 0;
    *value = (psi_value){0};
    switch (variable->type) {
    case PSI_TEXT: value->text = text; return true;
    case PSI_CHOICE: number = psi_choose(variable->choices, text, variable->name, error); break;
    case PSI_MASK: number = asset_number(&assets->mask_names, text, "mask", error); break;
    case PSI_SPRITE: number = asset_number(&assets->sprite_names, text, "sprite", error); break;
    case PSI_MATERIAL:
        number = asset_number(&assets->material_names, text, "material", error);
        break;
    case PSI_BOOL:
    case PSI_GROUNDED:
    case PSI_EMBEDDED:
        number = psi_find_word(truths, text) % 2;
        if (number < 0)
            psi_set_error(error, PS_ERROR_INPUT, "%s is true or false, not '%.60s'", variable->name,
                          text);
        break;
    default: return psi_parse_number(text, &value->number, error);
    }
    value->number = number;
    return number >= 0;
}

const char *psi_format_value(const ps_assets *assets, const psi_variable *variable, psi_value value,
                             char *buffer) {
    const psi_variable *v = variable;
    if (v->type == PSI_TEXT) return value.text ? value.text : "";
    if (v->type == PSI_BOOL || !psi_is_stored(v)) return value.number != 0 ? "true" : "false";
    const bool is_asset = v->type == PSI_MASK || v->type == PSI_SPRITE || v->type == PSI_MATERIAL;
    if ((!is_asset && v->type != PSI_CHOICE) ||
        !(value.number >= 0 && value.number <= psi_highest_value(assets, v)))
        return psi_format_number(value.number, buffer);
    const size_t number = (size_t)value.number;
    if (!is_asset) return v->choices[number];
    const psi_names *names = v->type == PSI_MASK     ? &assets->mask_names
                             : v->type == PSI_SPRITE ? &assets->sprite_names
                                                     : &assets->material_names;
    return number ? names->list.items[number - 1] : "none";
}
