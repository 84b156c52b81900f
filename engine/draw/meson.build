draw_sources = files(
  'blit.c',
  'canvas.c',
  'scenery.c',
  'text.c',
)
