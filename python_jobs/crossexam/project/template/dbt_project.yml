name: my_project
profile: crossexam

# Your own models and seeds. crossexam's models come from the installed Python package.
model-paths: [models]
seed-paths: [seeds]
clean-targets: [target, dbt_packages]

flags:
  send_anonymous_usage_stats: false
  # A part of the project is built without the tests that need the rest.
  indirect_selection: buildable
  # Lets you name a model of your own `documents` or `answers`.
  require_ref_searches_node_package_before_root: true
