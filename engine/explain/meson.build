subdir('page')

explain_sources = files(
  'account.c',
  'blocks.c',
  'bounces.c',
  'explained.c',
  'page.c',
  'pixels.c',
  'probe_log.c',
  'pseudocode.c',
  'questions.c',
  'sentences.c',
  'steps.c',
)
