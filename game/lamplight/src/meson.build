lamplight_sources = files(
  'foes.c',
  'hero.c',
  'journey.c',
  'main.c',
  'menu.c',
  'snuffer.c',
  'stage.c',
  'things.c',
  'words.c',
)
