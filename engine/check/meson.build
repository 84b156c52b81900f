check_sources = files(
  'crash_report.c',
  'failures.c',
  'jobs.c',
  'junit.c',
  'pictures.c',
  'self_check.c',
  'test_run.c',
)
