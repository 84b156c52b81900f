#include "report/html.h"
#include "level/images.h"
#include "os/markup.h"
#include "report/page/texts.h"

#include <stdlib.h>

void psi_html(psi_text *html, const char *format, ...) {
    va_list values;
    va_start(values, format);
    for (const char *mark; (mark = strchr(format, '%')) != NULL;) {
        psi_text_append(html, format, (size_t)(mark - format));
        format = mark + 1 + strspn(mark + 1, "lz");
        if (*format++ == 's') {
            const char *text = va_arg(values, const char *);
            psi_add_escaped(html, text, strlen(text));
        } else if (mark[1] == 'z') {
            psi_text_add(html, "%zu", va_arg(values, size_t));
        } else if (mark[1] == 'l') {
            psi_text_add(html, "%lld", va_arg(values, long long));
        } else {
            psi_text_add(html, "%d", va_arg(values, int));
        }
    }
    psi_text_append(html, format, strlen(format));
    va_end(values);
}

static void add_base64(psi_text *html, const uint8_t *bytes, size_t size) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < size; at += 3) {
        const size_t count = size - at < 3 ? size - at : 3;
        uint32_t bits = 0;
        char group[] = "====";
        for (size_t i = 0; i < count; i++) bits |= (uint32_t)bytes[at + i] << (16 - 8 * i);
        for (size_t i = 0; i <= count; i++) group[i] = digits[bits >> (18 - 6 * i) & 63];
        psi_text_append(html, group, 4);
    }
}

void psi_html_picture(psi_text *html, const psi_image *image, const char *class_name,
                      const char *description) {
    size_t size = 0;
    uint8_t *png = psi_encode_png(image, &size, NULL);
    html->failed |= !png;
    psi_html(html, "<img class=\"%s\" alt=\"%s\" width=\"%d\" height=\"%d\"", class_name,
             description, image->w, image->h);
    psi_html(html, " src=\"data:image/png;base64,");
    if (png) add_base64(html, png, size);
    psi_html(html, "\">");
    free(png);
}

static void write_page(FILE *stream, const psi_html_page *page, const char *body) {
    fputs("<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
          "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
          "img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n"
          "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
          "<link rel=\"icon\" href=\"data:,\">\n<title>",
          stream);
    psi_write_escaped(stream, page->title, strlen(page->title));
    fprintf(stream, "</title>\n<style>\n%s%s</style>\n</head>\n<body>\n<h1>", PSI_SHELL_CSS,
            page->style ? page->style : "");
    psi_write_escaped(stream, page->title, strlen(page->title));
    fprintf(stream, "</h1>\n%s", body);
    if (page->script) fprintf(stream, "<script>\n\"use strict\";\n%s</script>\n", page->script);
    fputs("</body>\n</html>\n", stream);
}

bool psi_save_page(psi_html_page *page, const char *folder, ps_error *error) {
    char path[PSI_PATH_SIZE + 16];
    snprintf(path, sizeof path, "%s/index.html", folder);
    char *body = psi_text_finish(&page->body, error);
    psi_output output;
    bool ok = body && psi_make_parents(path, error) && psi_output_open(&output, path, error);
    if (ok) write_page(output.stream, page, body);
    ok = ok && psi_output_commit(&output, error);
    free(body);
    return ok;
}
