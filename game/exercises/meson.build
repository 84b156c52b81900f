project('exercises', 'c', default_options: ['c_std=c11', 'buildtype=debug', 'warning_level=2'])

# Found by pkg-config, or else built from subprojects/pixelstep or subprojects/pixelstep.wrap.
pixelstep = dependency('pixelstep', allow_fallback: true)

answers = files(
  '01-speed.c',
  '02-wall.c',
  '03-floors.c',
  '04-fractions.c',
  '05-together.c',
  '06-uphill.c',
  '07-downhill.c',
  '08-one-way.c',
  '09-ride.c',
  '10-push.c',
)
marker = files(
  'command/main.c',
  'command/report.c',
  'marker/cases.c',
  'marker/faulty_mover.c',
  'marker/mark.c',
  'marker/mistakes.c',
  'marker/run.c',
)
exercises = executable('exercises', answers, marker, c_args: '-D_DEFAULT_SOURCE', dependencies: pixelstep)

foreach number : range(1, answers.length() + 1)
  test(number.to_string(), exercises, args: ['mark', number.to_string()])
endforeach
