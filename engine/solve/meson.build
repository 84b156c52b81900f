solve_sources = files(
  'explore.c',
  'guide.c',
  'hero.c',
  'keys.c',
  'observe.c',
  'places.c',
  'random_input.c',
  'route.c',
  'shrink.c',
  'solve.c',
  'step.c',
  'tree.c',
)
