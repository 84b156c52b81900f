draw_sources = files(
  'affine.c',
  'blit.c',
  'canvas.c',
  'scenery.c',
  'text.c',
)
