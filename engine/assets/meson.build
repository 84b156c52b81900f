assets_sources = files(
  'animation.c',
  'assets.c',
  'fields.c',
  'fonts.c',
  'materials.c',
  'objects.c',
  'reserved.c',
  'sprites.c',
  'tiles.c',
  'types.c',
)
