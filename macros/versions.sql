{#
    Makes a model remake only the rows whose inputs have changed. `name` is a model with one row per
    document, whose `version` is a hash of all that the document's rows depend on. The versions that
    the table holds are kept beside it, each in one state: `stale` (no rows yet), `built`, or
    `published` (its rows passed their tests, and any copy in the snapshot is the same). A Python
    model names its versions in its YAML. Outside dbt there is no `this`, and the whole table is made.
#}
{% macro versioned_by(name) -%}
    {%- if this is defined -%}
        {{ config(materialized='versioned', meta={'versions': name}) }}
        {%- do ref('crossexam', name) -%}
    {%- endif -%}
{%- endmacro %}

{% macro kept_versions(relation) -%}
    crossexam_versions.{{ relation.identifier }}
{%- endmacro %}

{# The part of an input that a versioned model has to read now. #}
{% macro stale_rows(input) -%}
    {%- if this is defined -%}
        (
            select * from {{ input }}
            semi join (from {{ crossexam.kept_versions(this) }} where state = 'stale')
                using (task, document_id)
        )
    {%- else -%}
        {{ input }}
    {%- endif -%}
{%- endmacro %}

{# Of a versioned model, a build tests what it has not yet published. `dbt test` tests all. #}
{% macro untested_rows(model) -%}
    {%- set is_build = graph is defined and execute and flags.WHICH == 'build' -%}
    {%- set node = graph.nodes.get('model.crossexam.' ~ model.identifier) if is_build -%}
    (
        select * from {{ model }}
        {%- if node and node.relation_name == model | string and 'versions' in node.config.meta %}
        semi join (from {{ crossexam.kept_versions(model) }} where state != 'published')
            using ({{ node.config.meta.get('per', 'task, document_id') }})
        {%- endif %}
    )
{%- endmacro %}

{# A hash of a group's rows, whatever their order. #}
{% macro digest(columns='*columns(*)') -%}
    sum(hash(hash({{ columns }})))
{%- endmacro %}
