subdir('base')
subdir('physics')
subdir('draw')
subdir('assets')
subdir('world')
subdir('objects')

public_include = include_directories('include')
private_include = include_directories('.', 'include')
pkgconfig = import('pkgconfig')
libm = cc.find_library('m', required: false)

# A minor release may lengthen a public struct, so each has its own shared library.
version_parts = meson.project_version().split('.')
soversion = version_parts[0] + '.' + version_parts[1]

# Otherwise each scene's process under `test` looks up the same symbols again.
bind_args = cc.get_supported_link_arguments(host_machine.system() == 'linux' ? ['-Wl,-z,now'] : [])
export_args = bind_args + cc.get_supported_link_arguments(
  '-Wl,--version-script=' + meson.current_source_dir() / 'exports.map',
)

# Nothing reads errno after sqrt, and calls between our own functions need no indirection.
engine_args = cc.get_supported_arguments('-fno-math-errno', '-fno-semantic-interposition')
library_options = {
  'c_args': engine_args,
  'include_directories': private_include,
  'gnu_symbol_visibility': 'hidden',
}

# On Windows `.parent = &ps_body_type` would be no constant if it came from a DLL.
installed_options = {'target_type': 'static_library'}
if host_machine.system() != 'windows'
  installed_options = {
    'target_type': 'library',
    'version': meson.project_version(),
    'soversion': soversion,
    'link_args': export_args,
  }
endif

# The program and the tests link these parts directly; the installed libraries wrap them.
core_part = static_library(
  'core',
  base_sources + physics_sources + draw_sources + assets_sources + world_sources + objects_sources,
  kwargs: library_options,
)
core_dep = declare_dependency(link_with: core_part, include_directories: public_include, dependencies: libm)

# A library's include_directories reach the pkg-config file for a build that is not installed.
core_library = build_target(
  'pixelstep-core',
  link_whole: core_part,
  dependencies: libm,
  include_directories: public_include,
  install: true,
  kwargs: installed_options,
)
pkgconfig.generate(
  core_library,
  description: 'Pixel-exact 2D physics and objects, with no dependencies',
  extra_cflags: exact_args,
)
meson.override_dependency(
  'pixelstep-core',
  declare_dependency(link_with: core_library, include_directories: public_include, compile_args: exact_args, dependencies: libm),
)
install_subdir('include/pixelstep', install_dir: get_option('includedir'))

if not get_option('app')
  subdir_done()
endif

subdir('os')
subdir('level')
subdir('scene')
subdir('trace')
subdir('check')
subdir('report')
subdir('replay')
subdir('solve')
subdir('audit')
subdir('explain')
subdir('app')

system_deps = [libm]
foreach name : ['sdl2', 'SDL2_image', 'SDL2_mixer', 'expat', 'jansson']
  system_deps += dependency(name, include_type: 'system')
endforeach

# An export has its layers inflated and its patterns matched already, and a cross compiler may have no zstd.
tools = get_option('tools')
foreach name, macro : tools == 'all' ? {'zlib': 'PSI_HAS_ZLIB', 'libzstd': 'PSI_HAS_ZSTD', 'libpcre2-8': 'PSI_HAS_PCRE2'} : {}
  found = dependency(name, include_type: 'system', required: not meson.is_cross_build())
  system_deps += found
  engine_args += found.found() ? ['-D' + macro] : []
endforeach

# Only `render` writes a GIF. Not every system's giflib has a pkg-config file.
if tools == 'all'
  giflib = cc.find_library('gif', has_headers: 'gif_lib.h', required: not meson.is_cross_build())
  system_deps += giflib
  engine_args += giflib.found() ? ['-DPSI_HAS_GIF'] : []
endif

# An export decodes PNG files with SDL2_image's own decoder.
libpng = dependency('libpng', method: 'pkg-config', include_type: 'system', required: not meson.is_cross_build())
system_deps += libpng
engine_args += libpng.found() ? ['-DPSI_HAS_LIBPNG'] : []

# An export has its fonts rasterised already.
freetype = dependency('freetype2', method: 'pkg-config', include_type: 'system', required: not meson.is_cross_build())
system_deps += freetype
engine_args += freetype.found() ? ['-DPSI_HAS_FREETYPE'] : []
library_options += {'c_args': engine_args}

upper_sources = os_sources + level_sources + scene_sources + replay_sources + app_sources
upper_sources += tools == 'none' ? no_tools_sources : window_tools_sources + explain_sources
if tools == 'all'
  upper_sources += process_sources + trace_sources + check_sources + report_sources + solve_sources + audit_sources + commands_sources
else
  upper_sources += no_commands_sources
endif

app_part = static_library(
  'app',
  upper_sources,
  dependencies: system_deps,
  kwargs: library_options,
)
engine_dep = declare_dependency(
  link_with: [app_part, core_part],
  link_args: bind_args,
  include_directories: public_include,
  dependencies: system_deps,
)

engine_library = build_target(
  'pixelstep',
  link_whole: [app_part, core_part],
  dependencies: system_deps,
  include_directories: public_include,
  install: true,
  kwargs: installed_options,
)
pkgconfig.generate(
  engine_library,
  description: 'Pixel-exact 2D physics, with levels, scenes and a window',
  extra_cflags: exact_args,
  libraries: libm,
)
meson.override_dependency(
  'pixelstep',
  declare_dependency(link_with: engine_library, include_directories: public_include, compile_args: exact_args, dependencies: libm),
)
