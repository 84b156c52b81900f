drawing_paths = executable('drawing-paths', ['images.c', 'layers.c', 'main.c'], include_directories: test_include, dependencies: core_dep)
test('drawing paths', drawing_paths, suite: 'unit', timeout: 300)
