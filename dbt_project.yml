name: crossexam
profile: crossexam
require-dbt-version: [">=1.12.0", "<1.13.0"]

# `generated` is written from the task files before each dbt command.
model-paths: [models, generated]
seed-paths: [seeds]
macro-paths: [macros]
test-paths: [tests/dbt]
clean-targets: [target, generated]

flags:
  send_anonymous_usage_stats: false
  # A part of the project is built without the tests that need the rest.
  indirect_selection: buildable
  require_ref_searches_node_package_before_root: true

on-run-end: "{{ crossexam.publish(results) }}"

models:
  crossexam:
    +materialized: replaced
    +schema: crossexam

seeds:
  crossexam:
    +schema: crossexam
