subdir('page')

report_sources = files(
  'html.c',
)
