# Each fast path of a query against its plain definition.
query_tests = executable(
  'query-tests',
  files(
    '../physics/chance.c',
    '../physics/landscape.c',
    '../physics/support.c',
    '../world/allocator.c',
    'main.c',
    'test_contacts.c',
    'test_nearest.c',
    'test_neighbours.c',
    'test_rays.c',
    'test_steady.c',
    'test_transforms.c',
    'twins.c',
  ),
  c_args: get_option('b_sanitize') == 'none' ? [] : '-DSANITIZED',
  include_directories: test_include,
  dependencies: [core_dep, cmocka],
  link_args: '-Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free',
)

foreach group : ['contacts', 'nearest', 'neighbours', 'rays', 'steady', 'transforms']
  test('fast-' + group, query_tests, args: group, suite: 'queries', timeout: 300)
endforeach
