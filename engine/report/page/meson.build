# Each file goes into the program as a C string: shell.css as PSI_SHELL_CSS.
report_texts = configuration_data()
foreach name : ['shell.css', 'suite.css', 'film.js']
  text = import('fs').read(name)
  foreach pair : [['\\', '\\\\'], ['"', '\\"'], ['?', '\\?'], ['\n', '\\n']]
    text = text.replace(pair[0], pair[1])
  endforeach
  report_texts.set('PSI_' + name.underscorify().to_upper(), '"' + text + '"')
endforeach
configure_file(output: 'texts.h', configuration: report_texts)
