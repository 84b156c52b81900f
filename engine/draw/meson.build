draw_sources = files(
  'affine.c',
  'blit.c',
  'canvas.c',
  'nine_slice.c',
  'scenery.c',
  'text/built_in.c',
  'text/characters.c',
  'text/font.c',
  'text/glyphs.c',
  'text/layout.c',
)
