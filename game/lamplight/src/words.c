/* The game in Russian. The engine asks here too, for the names of keys and for its notices. */
#include "lamplight.h"

#include <string.h>

/* clang-format off */
static const char *const russian[][2] = {
    {"Lamplight", "Маяк"}, {"Continue", "Продолжить"}, {"New game", "Новая игра"},
    {"Players", "Игроков"}, {"Options", "Настройки"}, {"Quit", "Выход"}, {"Paused", "Пауза"},
    {"Resume", "Вернуться"}, {"Title screen", "Главное меню"}, {"Language", "Язык"},
    {"English", "Русский"}, {"Sound", "Звуки"}, {"Music", "Музыка"}, {"Full screen", "Во весь экран"},
    {"on", "да"}, {"off", "нет"}, {"Controls", "Управление"}, {"Back", "Назад"}, {"Player", "Игрок"},
    {"left", "влево"}, {"right", "вправо"}, {"up", "вверх"}, {"down", "вниз"}, {"jump", "прыжок"},
    {"strike", "удар"}, {"pause", "пауза"}, {"Reset all", "Сбросить всё"}, {"Menu", "Меню"},
    {"press a key", "нажмите клавишу"}, {"%s chooses", "%s — выбрать"}, {"Space", "Пробел"},
    {"Left", "←"}, {"Right", "→"}, {"Up", "↑"}, {"Down", "↓"}, {"Right Ctrl", "Правый Ctrl"},
    {"%s and %s run, %s jumps.", "%s и %s — бег, %s — прыжок."}, {"%s: menu", "%s: меню"},
    {"Shore", "Берег"}, {"Hall", "Зал"}, {"Cellar", "Подвал"}, {"Cistern", "Водосбор"},
    {"Store", "Кладовая"}, {"Garden", "Сад"}, {"Cliffs", "Утёсы"}, {"Gallery", "Галерея"},
    {"Stairs", "Лестница"}, {"Lantern", "Фонарь"}, {"The Snuffer", "Гасильник"},
    {"Saved", "Сохранено"}, {"Light the lamp!", "Зажгите лампу!"},
    {"The lighthouse has gone dark, and ships are near. Jump with %s.",
     "Маяк погас, а корабли уже близко. Прыжок: %s."},
    {"Walk into a crate to push it. Keep your flame out of the water!",
     "Ящик можно толкать. Берегите огонёк от воды!"},
    {"Strike with %s. Embers heal, and every fourth gives another heart.",
     "Удар: %s. Угольки лечат, а каждый четвёртый даёт сердце."},
    {"A shrine heals you and saves the game. The key is somewhere below.",
     "Алтарь лечит и сохраняет игру. Ключ где-то внизу."},
    {"Weigh down both plates at once. Leave the room to put the crate back.",
     "Прижмите обе плиты сразу. Выйдите из комнаты, чтобы вернуть ящик."},
    {"Light the torch with %s, for a short way home.",
     "Зажгите факел (%s), и откроется короткий путь назад."},
    {"Too wide to jump? Crates make good stepping stones.",
     "Не перепрыгнуть? Из ящиков выйдет хороший мостик."},
    {"Three torches, all alight at once. Be quick!",
     "Три факела должны гореть сразу. Скорее!"},
    {"With the feather, press %s again in the air.",
     "С пером можно прыгнуть ещё раз в воздухе: %s."},
    {"The light is back, and the ships come safely home.\n\nEmbers: %d of %d\nTime: %d:%02d",
     "Маяк снова горит, и корабли идут домой.\n\nУгольки: %d из %d\nВремя: %d:%02d"},
};
/* clang-format on */

bool in_russian(const ps_world *world) {
    return strcmp(ps_saved_text(world, "language", ""), "ru") == 0;
}

const char *translate(ps_world *world, const char *english) {
    for (size_t i = 0; in_russian(world) && i < sizeof russian / sizeof *russian; i++)
        if (strcmp(english, russian[i][0]) == 0) return russian[i][1];
    return english;
}
