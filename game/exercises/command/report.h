/* Showing a case outside the course's page. */
#ifndef REPORT_H
#define REPORT_H

#include "../marker/marker.h"

/* Prints both paths as a table and as two pictures, up to the frame in which they part. */
void print_paths(const test_case *it, const path *taken, const path *right, int32_t frame);

/* A scene that replays the case, and expects the right path. */
bool write_scene(const char *file, const test_case *it, const path *right);

#endif
