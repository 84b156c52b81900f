lesson_sources = files(
  'flipper.c',
  'leaper.c',
  'normal_arrow.c',
  'rounder.c',
  'slab.c',
  'snagger.c',
  'tracer.c',
  'walk.c',
)
