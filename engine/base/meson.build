base_sources = files(
  'math.c',
  'names.c',
  'number.c',
  'support.c',
  'tally.c',
  'text.c',
  'utf8.c',
)
