subdir('page')

audit_sources = files(
  'audit.c',
  'findings.c',
  'graph.c',
  'groups.c',
  'page.c',
  'pickups.c',
  'plan.c',
  'replays.c',
  'run.c',
  'spot.c',
  'workers.c',
)
