#include "draw/text/characters.h"

/* Unicode's compositions for Latin, Greek, Cyrillic and kana. For each mark, pairs of a letter
 * without it and with it. */
static const struct {
    uint32_t mark;
    const uint_least16_t *pairs;
} compositions[] = {
    {0x300, u"AÀEÈIÌOÒUÙaàeèiìoòuùÜǛüǜNǸnǹЕЀИЍеѐиѝĒḔēḕŌṐōṑWẀwẁÂẦâầĂẰăằÊỀêềÔỒôồƠỜơờƯỪưừYỲyỳ"},
    {0x301, u"AÁEÉIÍOÓUÚYÝaáeéiíoóuúyýCĆcćLĹlĺNŃnńRŔrŕSŚsśZŹzźÜǗüǘGǴgǵÅǺåǻÆǼæǽØǾøǿΑΆΕΈΗΉΙΊΟΌΥΎ"
            u"ΩΏϊΐαάεέηήιίϋΰοόυύωώϒϓГЃКЌгѓкќÇḈçḉĒḖēḗÏḮïḯKḰkḱMḾmḿÕṌõṍŌṒōṓPṔpṕŨṸũṹWẂwẃÂẤâấĂẮăắÊẾ"
            u"êếÔỐôốƠỚơớƯỨưứ"},
    {0x302, u"AÂEÊIÎOÔUÛaâeêiîoôuûCĈcĉGĜgĝHĤhĥJĴjĵSŜsŝWŴwŵYŶyŷZẐzẑẠẬạậẸỆẹệỌỘọộ"},
    {0x303, u"AÃNÑOÕaãnñoõIĨiĩUŨuũVṼvṽÂẪâẫĂẴăẵEẼeẽÊỄêễÔỖôỗƠỠơỡƯỮưữYỸyỹ"},
    {0x304, u"AĀaāEĒeēIĪiīOŌoōUŪuūÜǕüǖÄǞäǟȦǠȧǡÆǢæǣǪǬǫǭÖȪöȫÕȬõȭȮȰȯȱYȲyȳИӢиӣУӮуӯGḠgḡḶḸḷḹṚṜṛṝ"},
    {0x306, u"AĂaăEĔeĕGĞgğIĬiĭOŎoŏUŬuŭУЎИЙийуўЖӁжӂАӐаӑЕӖеӗȨḜȩḝẠẶạặ"},
    {0x307, u"CĊcċEĖeėGĠgġIİZŻzżAȦaȧOȮoȯBḂbḃDḊdḋFḞfḟHḢhḣMṀmṁNṄnṅPṖpṗRṘrṙSṠsṡŚṤśṥŠṦšṧṢṨṣṩTṪtṫWẆ"
            u"wẇXẊxẋYẎyẏſẛ"},
    {0x308, u"AÄEËIÏOÖUÜaäeëiïoöuüyÿYŸΙΪΥΫιϊυϋϒϔЕЁІЇеёіїАӒаӓӘӚәӛЖӜжӝЗӞзӟИӤиӥОӦоӧӨӪөӫЭӬэӭУӰуӱЧӴ"
            u"чӵЫӸыӹHḦhḧÕṎõṏŪṺūṻWẄwẅXẌxẍtẗ"},
    {0x309, u"AẢaảÂẨâẩĂẲăẳEẺeẻÊỂêểIỈiỉOỎoỏÔỔôổƠỞơởUỦuủƯỬưửYỶyỷ"},
    {0x30a, u"AÅaåUŮuůwẘyẙ"},
    {0x30b, u"OŐoőUŰuűУӲуӳ"},
    {0x30c, u"CČcčDĎdďEĚeěLĽlľNŇnňRŘrřSŠsšTŤtťZŽzžAǍaǎIǏiǐOǑoǒUǓuǔÜǙüǚGǦgǧKǨkǩƷǮʒǯjǰHȞhȟ"},
    {0x30f, u"AȀaȁEȄeȅIȈiȉOȌoȍRȐrȑUȔuȕѴѶѵѷ"},
    {0x311, u"AȂaȃEȆeȇIȊiȋOȎoȏRȒrȓUȖuȗ"},
    {0x31b, u"OƠoơUƯuư"},
    {0x323, u"BḄbḅDḌdḍHḤhḥKḲkḳLḶlḷMṂmṃNṆnṇRṚrṛSṢsṣTṬtṭVṾvṿWẈwẉZẒzẓAẠaạEẸeẹIỊiịOỌoọƠỢơợUỤuụƯỰưự"
            u"YỴyỵ"},
    {0x324, u"UṲuṳ"},
    {0x325, u"AḀaḁ"},
    {0x326, u"SȘsșTȚtț"},
    {0x327, u"CÇcçGĢgģKĶkķLĻlļNŅnņRŖrŗSŞsşTŢtţEȨeȩDḐdḑHḨhḩ"},
    {0x328, u"AĄaąEĘeęIĮiįUŲuųOǪoǫ"},
    {0x32d, u"DḒdḓEḘeḙLḼlḽNṊnṋTṰtṱUṶuṷ"},
    {0x32e, u"HḪhḫ"},
    {0x330, u"EḚeḛIḬiḭUṴuṵ"},
    {0x331, u"BḆbḇDḎdḏKḴkḵLḺlḻNṈnṉRṞrṟTṮtṯZẔzẕhẖ"},
    {0x3099, u"かがきぎくぐけげこごさざしじすずせぜそぞただちぢつづてでとどはばひびふぶへべほぼ"
             u"うゔゝゞカガキギクグケゲコゴサザシジスズセゼソゾタダチヂツヅテデトドハバヒビフブ"
             u"ヘベホボウヴワヷヰヸヱヹヲヺヽヾ"},
    {0x309a, u"はぱひぴふぷへぺほぽハパヒピフプヘペホポ"},
};

/* A Hangul syllable's code is computed from those of its two or three letters. */
static uint32_t compose_hangul(uint32_t first, uint32_t second) {
    enum { LEADS = 19, VOWELS = 21, TAILS = 28, SYLLABLES = LEADS * VOWELS * TAILS };
    const uint32_t lead = first - 0x1100, syllable = first - 0xac00;
    const uint32_t vowel = second - 0x1161, tail = second - 0x11a7;
    if (lead < LEADS && vowel < VOWELS) return 0xac00 + (lead * VOWELS + vowel) * TAILS;
    return syllable < SYLLABLES && syllable % TAILS == 0 && tail && tail < TAILS ? first + tail : 0;
}

/* 0 when Unicode has no single code for the two. */
static uint32_t compose(uint32_t letter, uint32_t mark) {
    for (size_t i = 0; i < PSI_COUNT(compositions); i++) {
        if (compositions[i].mark != mark) continue;
        for (const uint_least16_t *pair = compositions[i].pairs; *pair; pair += 2)
            if (pair[0] == letter) return pair[1];
    }
    return compose_hangul(letter, mark);
}

bool psi_decompose(uint32_t code, uint32_t *letter, uint32_t *mark) {
    for (size_t i = 0; i < PSI_COUNT(compositions); i++) {
        for (const uint_least16_t *pair = compositions[i].pairs; *pair; pair += 2) {
            if (pair[1] != code) continue;
            *letter = pair[0];
            *mark = compositions[i].mark;
            return true;
        }
    }
    return false;
}

static bool is_mark(uint32_t code) {
    return (code >= 0x300 && code < 0x370) || code == 0x3099 || code == 0x309a;
}

psi_character psi_next_character(const char **text) {
    psi_character character = {.code = psi_next_code(text)};
    if (character.code == '\r' && **text == '\n') character.code = psi_next_code(text);
    /* Every mark's first byte is at least this. */
    while ((uint8_t)(*text)[0] >= 0xcc && character.code != '\n') {
        const char *after = *text;
        const uint32_t next = psi_next_code(&after), both = compose(character.code, next);
        if (both)
            character.code = both;
        else if (!is_mark(next))
            break;
        else if (character.mark_count < PSI_MAX_MARKS)
            character.marks[character.mark_count++] = next;
        *text = after;
    }
    return character;
}

bool psi_is_invisible(uint32_t code) {
    return code == PSI_SOFT_HYPHEN || (code >= 0x200b && code <= 0x200f) || code == 0x2060 ||
           (code >= 0xfe00 && code <= 0xfe0f) || code == 0xfeff;
}

static bool is_unbreakable_space(uint32_t code) {
    return code == 0xa0 || code == 0x2007 || code == 0x202f;
}

bool psi_is_space(uint32_t code) {
    return code == ' ' || code == '\t' || (code >= 0x2000 && code <= 0x200a) || code == 0x3000 ||
           is_unbreakable_space(code);
}

bool psi_is_breaking_space(uint32_t code) {
    return psi_is_space(code) && !is_unbreakable_space(code);
}

static bool is_among(uint32_t code, const uint_least16_t *list) {
    while (*list && *list != code) list++;
    return *list != 0;
}

/* Chinese and Japanese are written without spaces. */
static bool is_ideographic(uint32_t code) {
    return (code >= 0x3001 && code < 0xa000) || (code >= 0xff01 && code <= 0xff60);
}

bool psi_may_break(uint32_t before, uint32_t after) {
    if (is_unbreakable_space(before) || is_unbreakable_space(after)) return false;
    if (before == PSI_SOFT_HYPHEN || before == 0x200b) return true;
    if (is_among(before, u"-‐–—")) return after != before && (after < '0' || after > '9');
    return (is_ideographic(before) || is_ideographic(after)) && !is_among(before, u"(「『（") &&
           !is_among(after, u".,!?)、。，．！？：；」』）ー");
}
