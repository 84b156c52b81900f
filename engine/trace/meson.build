trace_sources = files(
  'compare.c',
  'golden.c',
  'picture.c',
  'read.c',
  'saved.c',
  'state.c',
  'world.c',
  'write.c',
)
