/* A lesson as JSON, laid out as export/course/engine.js describes. Each list starts with a 0, so
 * that every item can start with a comma. */
#include "explain/web/lesson.h"
#include "pixelstep/objects.h"
#include "scene/caption.h"

static void begin(psi_account *account) { psi_text_add(&account->json, ",[0"); }

static void end(psi_account *account) { psi_text_add(&account->json, "]"); }

static void add_number(psi_account *account, double number) {
    char text[PSI_NUMBER_SIZE];
    psi_text_add(&account->json, ",%s", psi_format_number(psi_within(number, 1e15), text));
}

static void add_rect(psi_account *account, ps_rect rect) {
    psi_text_add(&account->json, ",%d,%d,%d,%d", rect.x, rect.y, rect.w, rect.h);
}

static bool is_fixed(const psi_lesson *lesson, const psi_operand *field) {
    for (size_t i = 0; i < lesson->fixes.count; i++)
        if (lesson->fixes.items[i].name == field->name &&
            lesson->fixes.items[i].variable == field->variable)
            return true;
    return false;
}

static void add_field_name(psi_account *account, const psi_scene *scene, const psi_operand *field) {
    psi_account_text(account, scene->assets->instance_names.list.items[field->name]);
    psi_account_text(account, field->variable->name);
}

static void add_slider(psi_account *account, const psi_scene *scene, const psi_slider *slider) {
    bool fixed = false;
    for (size_t i = 0; i < slider->count; i++)
        fixed |= is_fixed(&scene->lesson, &slider->fields[i]);
    psi_text_add(&account->json, ",[%d", fixed);
    add_field_name(account, scene, &slider->fields[0]);
    psi_account_text(account, slider->caption);
    add_number(account, slider->low);
    add_number(account, slider->high);
    add_number(account, slider->step);
    end(account);
}

static void add_question(psi_account *account, const psi_question *question) {
    begin(account);
    psi_account_text(account, question->text);
    for (size_t i = 0; i < question->answers.count; i++) {
        psi_text_add(&account->json, ",[%d", question->answers.items[i].right);
        psi_account_text(account, question->answers.items[i].text);
        psi_account_text(account, question->answers.items[i].reason);
        end(account);
    }
    end(account);
}

static void add_words(psi_account *account, const psi_lesson *lesson) {
    psi_account_text(account, lesson->title);
    psi_account_text(account, lesson->task);
    begin(account);
    for (size_t i = 0; i < lesson->paragraphs.count; i++)
        psi_account_text(account, lesson->paragraphs.items[i]);
    end(account);
    begin(account);
    for (size_t i = 0; i < lesson->terms.count; i++) {
        begin(account);
        psi_account_text(account, lesson->terms.items[i].word);
        psi_account_text(account, lesson->terms.items[i].meaning);
        end(account);
    }
    end(account);
    begin(account);
    for (size_t i = 0; i < lesson->questions.count; i++)
        add_question(account, &lesson->questions.items[i]);
    end(account);
}

void psi_describe_lesson(psi_account *account, const psi_scene *scene, ps_world *world) {
    const psi_lesson *lesson = &scene->lesson;
    const bool playable = scene->last_input >= 0 || ps_count(world, &ps_player_type) ||
                          ps_count(world, &ps_runner_type);
    psi_text_add(&account->json, "[%d,%d,%zu,%d", scene->frames, playable, lesson->fixes.count,
                 lesson->watched);
    psi_account_text(account, psi_file_name(scene->path));
    add_words(account, lesson);
    begin(account);
    for (size_t i = 0; i < lesson->sliders.count; i++)
        add_slider(account, scene, &lesson->sliders.items[i]);
    end(account);
    end(account);
}

void psi_describe_stage(psi_account *account, const psi_scene *scene, ps_world *world) {
    const psi_lesson *lesson = &scene->lesson;
    const psi_names *names = &scene->assets->instance_names;
    char caption[PSI_CAPTION_SIZE];
    psi_text_add(&account->json, "[[0");
    for (size_t i = 0; i < lesson->labels.count; i++) {
        const psi_label_text *label = &lesson->labels.items[i];
        psi_text_add(&account->json, ",[%d,%d", label->x, label->y);
        psi_account_text(account, psi_caption(world, label->text, caption));
        end(account);
    }
    end(account);
    begin(account);
    for (int32_t name = 0; name < (int32_t)names->list.count; name++) {
        const ps_instance *instance = psi_by_name(world, name);
        if (!instance ||
            !(name == lesson->watched || ps_is(instance, &ps_body_type) || psi_is_mover(instance)))
            continue;
        psi_text_add(&account->json, ",[%d", name);
        psi_account_text(account, names->list.items[name]);
        add_rect(account, ps_bbox(world, instance));
        end(account);
    }
    end(account);
    psi_text_add(&account->json, "]");
}
