objects_sources = files(
  'area.c',
  'block.c',
  'body.c',
  'builtins.c',
  'doorway.c',
  'wave.c',
)

subdir('player')
subdir('rolling')
