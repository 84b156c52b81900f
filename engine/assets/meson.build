assets_sources = files(
  'animation.c',
  'assets.c',
  'fields.c',
  'materials.c',
  'reserved.c',
  'sprites.c',
  'types.c',
)
