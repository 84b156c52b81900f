subdir('page')

report_sources = files(
  'film.c',
  'gif.c',
  'html.c',
  'suite.c',
)
