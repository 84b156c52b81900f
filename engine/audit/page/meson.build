# Each file goes into the program as a C string: audit.css as PSI_AUDIT_CSS.
audit_texts = configuration_data()
foreach name : ['audit.css', 'audit.js']
  text = import('fs').read(name)
  foreach pair : [['\\', '\\\\'], ['"', '\\"'], ['?', '\\?'], ['\n', '\\n']]
    text = text.replace(pair[0], pair[1])
  endforeach
  audit_texts.set('PSI_' + name.underscorify().to_upper(), '"' + text + '"')
endforeach
configure_file(output: 'texts.h', configuration: audit_texts)
