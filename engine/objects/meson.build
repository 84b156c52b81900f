objects_sources = files(
  'ball.c',
  'block.c',
  'body.c',
  'builtins.c',
  'ladder.c',
  'player.c',
  'runner.c',
  'wave.c',
)
