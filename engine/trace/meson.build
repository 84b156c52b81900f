trace_sources = files(
  'compare.c',
  'golden.c',
  'match.c',
  'picture.c',
  'read.c',
  'restage.c',
  'saved.c',
  'state.c',
  'world.c',
  'write.c',
)
